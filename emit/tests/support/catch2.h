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

#define LOGICOV_ISOLATED(name, body)                                                                   \
  static void body();                                                                                  \
  TEST_CASE(name) {                                                                                    \
    REQUIRE(logicov::run_in_child([] { return logicov::status_of(&body); }) == logicov::kChildPassed); \
  }                                                                                                    \
  static void body()

/// A test that runs in a process of its own, because it changes static objects that nothing can reset.
#define ISOLATED_TEST_CASE(name) LOGICOV_ISOLATED(name, INTERNAL_CATCH_UNIQUE_NAME(isolated_body))
