#include "emit/report/proofs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "emit/tests/literals.h"
#include "emit/wording/reasons.h"

namespace logicov::emit {

std::string code_checksum(const Unit& unit, FunctionId function, bool assumes_user) {
  const bool is_defined = index_of(function) < unit.definitions.size();
  std::string code = fmt::format("{:016x}", is_defined ? unit.definitions[function].code_digest : 0);
  if (!assumes_user) return code;
  std::set<std::string> assumed(unit.assumptions.begin(), unit.assumptions.end());
  for (const ContractCheck& check : unit.contracts) {
    if (!check.is_promise()) assumed.insert(check.function_name + ": " + check.contract.condition);
  }
  return fmt::format("{}-{:016x}", code, llvm::xxh3_64bits(fmt::to_string(fmt::join(assumed, "\n"))));
}

std::string proof_file_name(const std::string& stem, const Requirement& requirement) {
  constexpr std::size_t kMaxLength = 200;
  std::string name = stem + '-' + requirement.id;
  const auto is_unsafe = [](unsigned char letter) {
    return letter >= 0x80 || (std::isalnum(letter) == 0 && letter != '_' && letter != '.');
  };
  std::ranges::replace_if(name, is_unsafe, '-');
  // The end of an id is what tells it from its neighbours.
  return name.substr(name.size() - std::min(name.size(), kMaxLength)) + ".smt2";
}

std::map<std::string, std::string> proof_files(const Report& report, const std::string& stem) {
  std::map<std::string, std::string> files;
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Requirement& requirement = report.requirements[index];
    const Verdict& verdict = report.verdicts[index];
    if (verdict.proof.empty()) continue;
    const std::string place =
        fmt::format("{}:{}:{}: {}: {}", report.unit.file.string(), requirement.location.line,
                    requirement.location.column, requirement.criterion, requirement.goal);
    files[proof_file_name(stem, requirement)] = fmt::format(
        "; {}\n; Infeasible: {}\n; Every run that meets the requirement is a model of this script, and the "
        "answer is unsat.\n{}",
        comment_text(place), comment_text(reason_text(report, index)), verdict.proof);
  }
  return files;
}

}  // namespace logicov::emit
