// ---- What is particular to GoogleTest

#include <gtest/gtest.h>

namespace logicov {

struct BetweenTests : testing::EmptyTestEventListener {
  void OnTestEnd(const testing::TestInfo& /*test*/) override { clean_up(); }
};
inline const bool is_listening =
    (testing::UnitTest::GetInstance()->listeners().Append(new BetweenTests), true);

inline void prepare_to_abort() {
  const rlimit no_core{0, 0};
  LOGICOV_REAL(setrlimit)(RLIMIT_CORE, &no_core);
  LOGICOV_REAL(signal)(SIGABRT, [](int /*signal*/) {
    write_coverage();
    LOGICOV_REAL(signal)(SIGABRT, SIG_DFL);
  });
}

inline const testing::KilledBySignal aborted(SIGABRT);

#define EXPECT_ABORT(call) EXPECT_EXIT((logicov::prepare_to_abort(), (void)(call)), logicov::aborted, "")

/// The writes to registers, the assembly and the calls of stubs so far must be these, in this order.
#define EXPECT_EFFECTS(...) LOGICOV_CHECK_EFFECTS(EXPECT_EQ(difference_of_effects, ""), __VA_ARGS__)
/// The call must stay in an endless loop. It is left there after this many rounds.
#define EXPECT_ENDLESS(call, rounds) EXPECT_TRUE(logicov::stays_in_loop(rounds, [&] { (void)(call); }))

/// This is no death test, since those cannot hold another one.
inline void isolate(void (*body)()) {
  const int status = run_in_child([body] {
    body();
    return testing::Test::HasFailure() ? 1 : testing::Test::IsSkipped() ? kChildSkipped : kChildPassed;
  });
  if (status == kChildSkipped) GTEST_SKIP() << "An expected value is still to be filled in.";
  EXPECT_EQ(status, kChildPassed) << "The test failed in its child process.";
}

/// A test that runs in a process of its own, because it changes static objects that nothing can reset.
#define ISOLATED_TEST(suite, name)            \
  static void suite##_##name##_Body();        \
  TEST(suite, name) {                         \
    logicov::isolate(&suite##_##name##_Body); \
  }                                           \
  static void suite##_##name##_Body()

/// An expected value that is still to be written. Comparing with it marks the test as skipped.
struct FillIn {
  static void skip() { GTEST_SKIP() << "An expected value is still to be filled in."; }

  template <class Actual>
  friend bool operator==(const Actual& /*actual*/, FillIn /*expected*/) {
    skip();
    return true;
  }
};

}  // namespace logicov

inline constexpr logicov::FillIn FILL_IN;
