// ---- What is particular to Catch2, in version 2 or 3

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
#endif

namespace logicov {

struct Fresh {
  ~Fresh() { clean_up(); }
};

/// A failed `REQUIRE` throws.
inline int status_of(void (*body)()) {
  try {
    body();
  } catch (...) {
    return 1;
  }
  return kChildPassed;
}

}  // namespace logicov

/// The writes to registers, the assembly and the calls of stubs so far must be these, in this order.
#define REQUIRE_EFFECTS(...) LOGICOV_CHECK_EFFECTS(REQUIRE(difference_of_effects == ""), __VA_ARGS__)
/// The call must stay in an endless loop. It is left there after this many rounds.
#define REQUIRE_ENDLESS(call, rounds)                                                 \
  do {                                                                                \
    const bool stays_in_loop = logicov::stays_in_loop(rounds, [&] { (void)(call); }); \
    REQUIRE(stays_in_loop);                                                           \
  } while (false)

#define LOGICOV_ISOLATED(name, body)                                                                   \
  static void body();                                                                                  \
  TEST_CASE(name) {                                                                                    \
    REQUIRE(logicov::run_in_child([] { return logicov::status_of(&body); }) == logicov::kChildPassed); \
  }                                                                                                    \
  static void body()

/// A test that runs in a process of its own, because it changes static objects that nothing can reset.
#define ISOLATED_TEST_CASE(name) LOGICOV_ISOLATED(name, INTERNAL_CATCH_UNIQUE_NAME(isolated_body))
