#include "project/self_test/self_test.h"

#include <fmt/format.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/FileSystem.h>

#include <algorithm>

#include "emit/report/markup.h"
#include "measure/trace.h"
#include "project/files.h"
#include "project/output_folder.h"
#include "project/self_test/trial.h"

namespace logicov::project {
namespace {

constexpr const char* kRecordName = "self-test.md";

std::string check_text(const CheckResult& check) {
  return (check.has_passed ? "" : "FAILED: ") + check.detail;
}

std::string section_for(const TrialResult& trial) {
  std::string text = fmt::format(
      "\n## {}\n\n- Compiler: {}\n- Its version: {}\n- Target: {}\n\n| Case | Shows | Verdicts | Tests | "
      "Seeded fault |\n|---|---|---|---|---|\n",
      trial.cases.front().subject.is_cpp() ? "C++" : "C", emit::markdown_prose('`' + trial.compiler + '`'),
      emit::markdown_prose(trial.version), emit::markdown_prose(trial.target));
  for (const CaseResult& one : trial.cases)
    text +=
        fmt::format("| [{0}](cases/{0}) | {1} | {2} | {3} | {4} |\n", one.subject.file, one.subject.purpose,
                    check_text(one.verdicts), check_text(one.tests), check_text(one.fault));
  return text;
}

std::string record_for(std::span<const TrialResult> trials, bool has_passed) {
  std::string text = fmt::format(
      "# logicov self-test: {}\n\n- Tool: logicov " LOGICOV_VERSION ", with Clang " LLVM_VERSION_STRING
      "\n- SHA-256 of the program: `{}`\n\n"
      "Each case has three checks. Its MC/DC verdicts and findings must be the answers that stand in its "
      "source. Its generated\n"
      "tests must pass, built by the compiler below. They must fail once a fault is seeded into the "
      "source.\n\n"
      "This record shows that logicov gave the right results on these cases. It is no certification.\n",
      has_passed ? "passed" : "FAILED",
      measure::checksum_of(read_file(llvm::sys::fs::getMainExecutable(nullptr, nullptr))));
  for (const TrialResult& trial : trials) text += section_for(trial);
  return text;
}

}  // namespace

ExitStatus run_self_test(const SelfTestRequest& request) {
  OutputFolder folder(request.folder, request.may_overwrite);
  std::map<bool, std::vector<SelfTestCase>> by_language;
  for (const SelfTestCase& subject : self_test_cases()) {
    if (!subject.is_cpp() || !request.cpp_compiler.empty()) by_language[subject.is_cpp()].push_back(subject);
  }
  std::vector<TrialResult> trials;
  std::map<std::string, std::string> files;
  std::string log;
  bool has_passed = true;
  for (const auto& [is_cpp, cases] : by_language) {
    const TrialResult& trial = trials.emplace_back(try_cases(cases, request));
    log += trial.log;
    for (const CaseResult& one : trial.cases) {
      has_passed &= one.has_passed();
      files["cases/" + one.subject.file] = one.subject.source;
      fmt::print("{:<15}verdicts: {}; tests: {}; fault: {}\n", one.subject.file, check_text(one.verdicts),
                 check_text(one.tests), check_text(one.fault));
    }
  }
  has_passed &= log.empty();
  files[kRecordName] = record_for(trials, has_passed);
  if (!log.empty()) files["failures.log"] = log;
  folder.write(files);
  folder.remove_stale(".log", files);
  fmt::print("\nThe self-test {}. Wrote {}{} to {}\n", has_passed ? "passed" : "FAILED", kRecordName,
             log.empty() ? "" : " and failures.log", request.folder);
  return has_passed ? ExitStatus::done : ExitStatus::check_failed;
}

}  // namespace logicov::project
