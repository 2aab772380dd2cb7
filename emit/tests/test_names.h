// What each test is called and what it is said to be for. Neither depends on a line number.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"

namespace logicov::emit {

struct TestName {
  std::string suite;
  std::string name;
  const Purpose* purpose = nullptr;  ///< The one that it is named after, if it has any.

  [[nodiscard]] std::string full() const { return suite + '.' + name; }
};

std::vector<TestName> name_tests(const Report& report);

/// The lines of the comment above test number `index`.
std::vector<std::string> describe_test(const Report& report, const std::vector<TestName>& names,
                                       std::size_t index);

/// What a reader should know of the test's inputs and assertions, if anything.
std::vector<std::string> cautions_about(const Unit& unit, const Test& test);

}  // namespace logicov::emit
