#include "project/gates.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringRef.h>

#include <nlohmann/json.hpp>

#include "emit/report/stored.h"
#include "emit/report/whole.h"
#include "logic/criterion.h"
#include "model/error.h"

namespace logicov::project {

Thresholds::Thresholds(const std::vector<std::string>& words) {
  for (const llvm::StringRef word : words) {
    if (word.trim().empty() && words.size() > 1) continue;
    const std::size_t sign = word.find_first_of("=:");
    const std::string criterion =
        sign == llvm::StringRef::npos
            ? ""
            : std::string(logic::criterion_named(word.take_front(sign).trim()).name);
    double figure = 0;
    if (word.substr(sign + 1).trim().rtrim("% ").getAsDouble(figure) || !(figure >= 0 && figure <= 100))
      throw InputError(
          fmt::format("--fail-under {}: write a figure from 0 to 100, as in 90 or mcdc=99.5", word.str()));
    if (!figures_.emplace(criterion, figure).second)
      throw InputError(
          fmt::format("--fail-under has two figures for {}; write a fraction with a point, as in 99.5",
                      criterion.empty() ? "all criteria" : criterion));
  }
}

void Thresholds::require_among(const std::vector<std::string>& criteria) const {
  for (const auto& [criterion, figure] : figures_) {
    if (!criterion.empty() && std::ranges::count(criteria, criterion) == 0)
      throw InputError(fmt::format("--fail-under has a figure for `{}`, but this run has only {}", criterion,
                                   fmt::join(criteria, ", ")));
  }
}

std::vector<std::string> Thresholds::shortfalls_of(const nlohmann::ordered_json& report,
                                                   bool may_be_empty) const {
  std::vector<std::string> shortfalls;
  std::size_t judged = 0;
  std::size_t untested = 0;
  for (const nlohmann::ordered_json& unit : report.at("units")) {
    for (const char* list : {"templates_without_instance", "functions_of_other_commands"})
      untested += emit::stored::list_in(unit, list).size();
  }
  for (emit::Tally counts : emit::tallies_in(report)) {
    const bool has_untested = counts.criterion == "function" && untested != 0 && !may_be_empty;
    if (has_untested) counts.unknown += untested;
    auto figure = figures_.find(std::string(counts.criterion));
    if (figure == figures_.end()) figure = figures_.find("");
    if (figure == figures_.end()) continue;
    judged += counts.total();
    // Such a test skips itself on this machine, so nothing has shown that it passes.
    counts.covered -= counts.only_on_target;
    counts.unknown += counts.only_on_target;
    if (counts.owed() != 0 &&
        100.0 * static_cast<double>(counts.covered) / static_cast<double>(counts.owed()) < figure->second)
      shortfalls.push_back(
          fmt::format("{} is at {}, under the {}% of --fail-under{}{}", counts.criterion,
                      emit::percentage(counts.covered, counts.owed()), figure->second,
                      has_untested ? ", counting the functions that are listed as not tested" : "",
                      counts.only_on_target != 0 ? ", leaving out what is covered only on the target" : ""));
  }
  if (!figures_.empty() && judged == 0 && !may_be_empty)
    shortfalls.emplace_back("--fail-under has nothing to judge, since the run has no requirement for it");
  if (!figures_.empty() && report.contains("not_measured"))
    shortfalls.push_back("--fail-under cannot judge what was not measured: " +
                         report["not_measured"].front().get<std::string>());
  return shortfalls;
}

std::vector<std::string> failures_on_target(const nlohmann::ordered_json& report) {
  std::vector<std::string> failures;
  for (const nlohmann::ordered_json& unit : report.at("units")) {
    for (const std::string& failure :
         unit.value("/verified_with/failures"_json_pointer, std::vector<std::string>()))
      failures.push_back(fmt::format("{}: {}", unit.value("tests_file", ""), failure));
  }
  return failures;
}

std::vector<std::string> broken_promises(const nlohmann::ordered_json& report) {
  std::vector<std::string> failures;
  for (const nlohmann::ordered_json& unit : report.at("units")) {
    for (const nlohmann::ordered_json& contract : emit::stored::list_in(unit, "contracts")) {
      if (contract.at("status") == "broken")
        failures.push_back(fmt::format("{}: `{}` breaks `{}`", contract.value("origin", ""),
                                       contract.value("function", ""), contract.value("condition", "")));
    }
  }
  return failures;
}

std::vector<std::string> tests_not_run_on_target(const nlohmann::ordered_json& report) {
  if (report.at("tests").empty()) return {"--require-target has nothing to judge, since the run has no test"};
  std::vector<std::string> failures;
  for (const nlohmann::ordered_json& unit : report.at("units")) {
    const auto count = std::ranges::count_if(report["tests"], [&](const nlohmann::ordered_json& test) {
      return test.at("file") == unit.value("tests_file", "") &&
             test.at("ran") != (unit.contains("target") ? "target" : "host");
    });
    if (count != 0)
      failures.push_back(fmt::format(
          "{}: {} of its tests have not run on the target; --require-target needs --verify, which runs "
          "edited or outdated tests only with --framework c on another target",
          unit.at("file").get<std::string>(), count));
  }
  return failures;
}

}  // namespace logicov::project
