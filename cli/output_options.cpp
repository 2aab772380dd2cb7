#include "cli/output_options.h"

#include <CLI/CLI.hpp>

#include "cli/patterns.h"

namespace logicov {

void OutputOptions::add_writing_to(CLI::App& command) {
  command.add_option("-o,--output", folder, "Where the files go")->required()->type_name("DIR");
  add_repeatable(command, "--fail-under", fail_under, "PERCENT",
                 "Exit with 1 if a criterion has less of what is neither infeasible nor excluded: 90, or "
                 "90,mcdc=100")
      ->delimiter(',');
  command.add_flag("--force", may_overwrite,
                   "Start afresh; files that you wrote or edited are copied to .logicov-saved first");
  command.add_flag("--verbose", lists_all, "List everything that is not covered");
}

void OutputOptions::add_to(CLI::App& command) {
  constexpr unsigned kMaxWorkers = 256;
  constexpr unsigned kMaxMebibytes = 1U << 24U;
  add_writing_to(command);
  command.add_option("-j,--jobs", workers, "How many workers run at once (default: 1)")
      ->type_name("N")
      ->check(CLI::Range(1U, kMaxWorkers).description(""));
  command
      .add_option("--memory", mebibytes,
                  "What one worker may take (default: " + std::to_string(mebibytes) + ")")
      ->type_name("MIB")
      ->check(CLI::Range(1U, kMaxMebibytes).description(""));
  add_repeatable(command, "--include", includes, "PATTERN",
                 "Take only the files that match, such as 'src/*'");
  add_repeatable(command, "--exclude", excludes, "PATTERN", "Leave out the files that match");
  add_repeatable(command, "--exclusions", exclusion_lists, "FILE", "A list of reviewed exclusions");
}

void OutputOptions::add_keeping_to(CLI::App& command) {
  command.add_flag("--accept", accepts,
                   "Record the new behaviour in tests whose expectations no longer hold");
  command.add_flag("--fail-on-change", fails_on_change, "Exit with 1 if an expectation no longer holds");
}

bool OutputOptions::selects(const std::filesystem::path& file) const {
  return (includes.empty() || matches_file(includes, file)) && !matches_file(excludes, file);
}

}  // namespace logicov
