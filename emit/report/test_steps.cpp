#include "emit/report/test_steps.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/tests/printers/printer.h"

namespace logicov::emit {
namespace {

std::string expected_value(const tree::Assertion& assertion) {
  switch (assertion.check) {
    case tree::Check::is_true: return "true";
    case tree::Check::is_false: return "false";
    case tree::Check::not_equal: return "not " + assertion.expected;
    case tree::Check::less: return "less than " + assertion.expected;
    case tree::Check::greater: return "more than " + assertion.expected;
    case tree::Check::equal:
    case tree::Check::equal_floats:
    case tree::Check::equal_doubles:
    case tree::Check::equal_strings: break;
  }
  return assertion.expected;
}

std::string expected_ending(const tree::ExpectedEnding& ending) {
  switch (ending.kind) {
    case tree::ExpectedEnding::Kind::exits: return fmt::format("exits with status {}", ending.exit_status);
    case tree::ExpectedEnding::Kind::aborts: return "aborts";
    case tree::ExpectedEnding::Kind::loops: return "does not return";
    case tree::ExpectedEnding::Kind::throws: break;
  }
  return ending.exception.empty() ? "throws" : "throws " + ending.exception;
}

}  // namespace

nlohmann::ordered_json steps_of(const tree::TestCase& test, Framework framework) {
  nlohmann::ordered_json steps = nlohmann::ordered_json::array();
  const auto expect = [&](const std::string& code, const std::string& expected) {
    steps.push_back({{"code", code}, {"expected", expected}});
  };
  for (const tree::Block* block : {&test.set_up, &test.body}) {
    for (const tree::Statement& statement : *block) {
      if (const auto* assertion = std::get_if<tree::Assertion>(&statement)) {
        expect(assertion->actual, expected_value(*assertion));
      } else if (const auto* ending = std::get_if<tree::ExpectedEnding>(&statement)) {
        expect(ending->call, expected_ending(*ending));
      } else if (const auto* effects = std::get_if<tree::ExpectedEffects>(&statement)) {
        expect("effects",
               effects->effects.empty() ? "none" : fmt::to_string(fmt::join(effects->effects, ", ")));
      } else if (!std::holds_alternative<tree::Comment>(statement)) {
        steps.push_back({{"code", printer_for(framework).print(statement)}});
      }
    }
  }
  return steps;
}

}  // namespace logicov::emit
