// The checks that decide a run's exit status. What was not looked at never passes one.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

namespace logicov::project {

/// The figures of `--fail-under`, in percent.
class Thresholds {
 public:
  /// Each word is a figure, or a criterion, `=` and a figure. Throws `InputError`.
  explicit Thresholds(const std::vector<std::string>& words);

  /// Throws `InputError` if a figure is for a criterion that is not among these.
  void require_among(const std::vector<std::string>& criteria) const;

  /// Why the report does not pass. Unless it `may_be_empty`, it needs a requirement to judge.
  [[nodiscard]] std::vector<std::string> shortfalls_of(const nlohmann::ordered_json& report,
                                                       bool may_be_empty) const;

 private:
  std::map<std::string, double> figures_;  ///< That for all other criteria has no name.
};

/// Why `--require-target` fails, if it does. For a unit that is built for the host, the host is the target.
std::vector<std::string> tests_not_run_on_target(const nlohmann::ordered_json& report);

/// A sentence for each test that `--verify` ran as the user has it, and that failed.
std::vector<std::string> failures_on_target(const nlohmann::ordered_json& report);

/// A sentence for each promise of a contract that an input breaks.
std::vector<std::string> broken_promises(const nlohmann::ordered_json& report);

}  // namespace logicov::project
