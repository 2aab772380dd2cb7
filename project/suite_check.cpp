#include "project/suite_check.h"

#include <fmt/format.h>

#include "emit/tests/build_file.h"
#include "emit/tests/copy_rules.h"
#include "emit/tests/cpp_bridge.h"
#include "emit/tests/plan_queries.h"
#include "emit/tests/project.h"
#include "emit/tests/relative_paths.h"
#include "emit/tests/test_text.h"
#include "frontend/driver/syntax_check.h"
#include "measure/build_folder.h"

namespace logicov::project {
namespace {

class SuiteCheck {
 public:
  SuiteCheck(const Report& report, const std::string& stem, emit::Style style)
      : report_(report),
        stem_(stem),
        tests_name_(emit::tests_name(stem, style.framework)),
        tests_(emit::test_texts(report, style)) {
    for (const auto& [name, text] : emit::bridge_files(report, stem, style.framework))
      folder_.write(name, emit::with_paths_from(folder_.path(), text));
    for (std::size_t index = 0; index < report.unit.copies.size(); ++index)
      folder_.write(emit::copy_name(stem, index), report.unit.copies[index]);
    for (const auto& [name, text] : emit::common_files(style.framework)) folder_.write(name, text);
    const std::string text = emit::test_file(report.unit, tests_, stem, style);
    folder_.write(tests_name_, text);

    std::uint32_t line = 1;
    for (std::size_t at = 0; const emit::TestText& test : tests_) {
      const std::size_t start = text.find(test.whole(), at);
      line += std::count(text.begin() + static_cast<std::ptrdiff_t>(at),
                         text.begin() + static_cast<std::ptrdiff_t>(start), '\n');
      first_lines_.push_back(line);
      at = start;
    }
  }

  [[nodiscard]] std::vector<frontend::CompileError> errors() const {
    const Unit& unit = report_.unit;
    std::vector<std::string> flags = emit::own_flags(unit, unit.flags);
    std::ranges::copy(emit::added_flags(unit.own_file()), std::back_inserter(flags));
    // A unit for another machine may need that machine's compiler.
    const bool is_compiled_here =
        unit.target.is_host() ||
        (unit.has_copy() && !std::ranges::all_of(report_.tests, &Test::differs_on_host));
    if (unit.tests_see_its_declarations() && !is_compiled_here) return {};
    if (!unit.tests_see_its_declarations() && is_compiled_here) {
      std::vector<frontend::CompileError> errors =
          frontend::errors_in({.file = folder_ / emit::separate_parts(stem_, unit).front().name,
                               .flags = flags,
                               .directory = unit.directory});
      for (frontend::CompileError& error : errors) error = {error.message};
      if (!errors.empty()) return errors;
    }
    if (!unit.tests_see_its_declarations()) flags.clear();
    return frontend::errors_in({.file = folder_ / tests_name_, .flags = flags, .directory = unit.directory});
  }

  /// The tests without which `error` may go away.
  [[nodiscard]] std::vector<std::size_t> culprits_of(const frontend::CompileError& error) const {
    for (const std::uint32_t line : error.lines) {
      const auto after = std::ranges::upper_bound(first_lines_, line);
      if (after != first_lines_.begin()) return {static_cast<std::size_t>(after - first_lines_.begin()) - 1};
    }
    // A mock class is defined only for the tests that make one.
    std::vector<std::size_t> culprits;
    for (std::size_t index = 0; index < tests_.size(); ++index) {
      const auto makes_mock = [&](const Call& call) {
        const Adapter* adapter = emit::adapter_of(report_.unit, call);
        return adapter != nullptr && !adapter->mock.empty();
      };
      if (std::ranges::any_of(report_.tests[index].plan.calls, makes_mock)) culprits.push_back(index);
    }
    return culprits;
  }

 private:
  const Report& report_;
  std::string stem_;
  std::string tests_name_;
  measure::BuildFolder folder_;
  std::vector<emit::TestText> tests_;
  std::vector<std::uint32_t> first_lines_;  ///< Of each test.
};

/// Whether the tests would link with the unit's own object file, and mean the same, if they compile.
bool may_do_with_headers(const Report& report) {
  const Unit& unit = report.unit;
  const auto needs_source = [&](const Call& call) { return emit::adapter_of(unit, call)->needs_source; };
  return unit.tests_see_its_declarations() && !unit.has_copy() &&
         !std::ranges::all_of(unit.inclusions, &Inclusion::is_system) &&
         std::ranges::none_of(unit.globals,
                              [](const Global& one) { return one.is_static && !one.is_const; }) &&
         std::ranges::none_of(report.tests, [&](const Test& test) {
           return std::ranges::any_of(test.plan.calls, needs_source);
         });
}

}  // namespace

bool keep_tests_that_compile(Report& report, const std::string& stem, emit::Style style, bool has_edits) {
  // The user's own tests may name anything in the source.
  report.unit.is_compiled_apart = !has_edits && may_do_with_headers(report);
  if (report.unit.is_compiled_apart && SuiteCheck(report, stem, style).errors().empty()) return true;
  report.unit.is_compiled_apart = false;
  // Unity's header is the user's, and its tests differ from those in plain C only in their macros.
  if (style.framework == emit::Framework::unity) style.framework = emit::Framework::plain_c;
  // Clang reports an error in a template once, however many tests lead to it. So this goes on until there is
  // none.
  for (;;) {
    const SuiteCheck check(report, stem, style);
    const std::vector<frontend::CompileError> errors = check.errors();
    if (errors.empty()) return true;
    if (errors.front().is_missing_header) {
      report.unit.notes.push_back("it was not checked that the tests compile: " + errors.front().message);
      return true;
    }
    std::vector<std::optional<Reason>> causes(report.tests.size());
    for (const frontend::CompileError& error : errors) {
      const std::vector<std::size_t> culprits = check.culprits_of(error);
      if (culprits.empty() && &error == errors.data()) {
        report.unit.notes.push_back("no tests were written, since the suite would not compile: " +
                                    error.message);
        causes.assign(causes.size(), Reason{ReasonKind::suite_does_not_compile, error.message});
        withdraw_tests(report, causes);
        return false;
      }
      for (const std::size_t test : culprits) {
        if (!causes[test]) causes[test] = {ReasonKind::test_does_not_compile, error.message};
      }
    }
    withdraw_tests(report, causes);
  }
}

}  // namespace logicov::project
