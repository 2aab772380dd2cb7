#include "project/analysis_options.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/trim.hpp>

#include "frontend/driver/database.h"
#include "frontend/driver/flags.h"
#include "model/error.h"
#include "project/work.h"

namespace logicov::project {
namespace {

constexpr double kWorkPerSecond = 1e8;

/// A C++ name may be given without its outer scopes, its template arguments or its parameters.
bool is_called(const std::string& full, const std::string& name) {
  std::string bare;
  for (int depth = 0; const char letter : full) {
    const bool is_sign = bare.find("operator") != std::string::npos;
    if (letter == '(' && !bare.ends_with("operator")) break;
    depth += !is_sign && letter == '<' ? 1 : 0;
    if (depth == 0) bare += letter;
    depth -= !is_sign && letter == '>' ? 1 : 0;
  }
  return std::ranges::any_of(
      std::array{full, full.substr(0, full.rfind('(')), bare},
      [&](const std::string& one) { return one == name || one.ends_with("::" + name); });
}

/// The items of lists as people type them: with spaces, and with a comma too many.
std::vector<std::string> items_of(const std::vector<std::string>& words) {
  std::vector<std::string> items;
  for (const std::string& word : words) {
    if (std::string item = boost::trim_copy(word); !item.empty()) items.push_back(std::move(item));
  }
  return items;
}

}  // namespace

std::vector<std::string> AnalysisOptions::criterion_names() const {
  const std::vector<std::string> names = items_of(criteria);
  return names.empty() ? std::vector<std::string>{"mcdc"} : names;
}

const frontend::BuildDatabase& AnalysisOptions::project() const {
  if (!database) database = std::make_shared<frontend::BuildDatabase>(build);
  return *database;
}

frontend::Source AnalysisOptions::source_for(const std::filesystem::path& file,
                                             const logic::Criteria& wanted) const {
  frontend::Source source = build.empty() ? frontend::Source{.file = file} : project().source_of(file);
  source.flags.insert(source.flags.end(), flags.begin(), flags.end());
  frontend::settle_flags(source);
  for (frontend::Source& other : source.other_configurations) {
    other.flags.insert(other.flags.end(), flags.begin(), flags.end());
    frontend::settle_flags(other);
  }
  source.assumptions = assumptions;
  source.instantiations = instantiations;
  source.stubbed = stubbed;
  source.builders = builders;
  source.contracts = contracts;
  for (const std::string& other : linked) {
    std::error_code missing;  // The frontend says which one is.
    if (std::filesystem::equivalent(other, file, missing)) continue;
    LinkedFile& linked_file = source.linked.emplace_back(LinkedFile{other, source.directory, source.flags});
    if (!database || !database->has(other)) continue;
    frontend::Source own = database->source_of(other);
    own.flags.insert(own.flags.end(), flags.begin(), flags.end());
    frontend::settle_flags(own);
    linked_file.directory = own.directory;
    linked_file.flags = own.flags;
    linked_file.proof_obstacle = own.proof_obstacle;
  }
  logic::probe_for(wanted, source.readings, source.probings);
  return source;
}

solver::Budget AnalysisOptions::budget(solver::Budget::Clock::duration spent) const {
  const auto length =
      std::chrono::duration_cast<solver::Budget::Clock::duration>(std::chrono::duration<double>(seconds));

  return {solver::Budget::Clock::now() + length - spent, &catch_interrupt(),
          static_cast<solver::Work>(seconds * kWorkPerSecond), length / 4};
}

bool AnalysisOptions::selects(const Function& function) const {
  return functions.empty() || std::ranges::any_of(items_of(functions), [&](const std::string& name) {
           return is_called(function.name, name);
         });
}

std::vector<std::string> subjects_in(const Unit& unit) {
  std::vector<std::string> names;
  for (const Function& function : unit.functions) {
    if (function.is_subject) names.push_back(function.name);
  }
  return names;
}

void AnalysisOptions::check_functions(const std::string& file, std::vector<std::string> defined) const {
  constexpr std::size_t kMaxNamed = 50;
  for (const std::string& name : items_of(functions)) {
    if (std::ranges::any_of(defined, [&](const std::string& full) { return is_called(full, name); }))
      continue;
    if (defined.size() > kMaxNamed) {
      defined.resize(kMaxNamed);
      defined.emplace_back("and more");
    }
    throw InputError(fmt::format("{} no function `{}`{}{}",
                                 file.empty() ? "the files define" : file + ": defines", name,
                                 defined.empty() ? "" : "; the functions are ", fmt::join(defined, ", ")));
  }
}

logic::Derivation AnalysisOptions::derivation(const Unit& unit) const {
  return {.graph = graph,
          .wants_function = [this, &unit](FunctionId function) { return selects(unit.functions[function]); }};
}

}  // namespace logicov::project
