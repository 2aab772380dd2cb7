#include "cli/analysis.h"

#include <algorithm>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "cli/work.h"
#include "frontend/database.h"
#include "frontend/flags.h"
#include "model/error.h"

namespace logicov {
namespace {

constexpr double kMaxSeconds = 1e6;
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
    if (std::string item = CLI::detail::trim_copy(word); !item.empty()) items.push_back(std::move(item));
  }
  return items;
}

}  // namespace

void AnalysisOptions::add_selection_to(CLI::App& command, const char* usual_criteria) {
  if (usual_criteria != nullptr)
    add_repeatable(
        command, "--criterion", criteria, "LIST",
        fmt::format("Those that `logicov criteria` lists, with commas (default: {})", usual_criteria))
        ->delimiter(',');
  add_repeatable(command, "--function", functions, "NAME", "Take only this function's requirements")
      ->delimiter(',');
}

void AnalysisOptions::add_budget_to(CLI::App& command) {
  command
      .add_option("--budget", seconds,
                  fmt::format("Wall time of the search and the proofs, for each file (default: {})", seconds))
      ->type_name("SECONDS")
      ->check(CLI::Range(0.01, kMaxSeconds).description(""));
}

void AnalysisOptions::add_build_to(CLI::App& command, const std::string& help) {
  command.add_option("-p,--build", build, help)->type_name("BUILD_DIR");
}

void AnalysisOptions::add_unit_options_to(CLI::App& command) {
  add_budget_to(command);
  add_repeatable(command, "--assume", assumptions, "EXPR",
                 "A condition on the parameters that every call must meet");
  add_repeatable(command, "--link", linked, "FILE", "Use this file's real code in place of stubs");
  add_repeatable(command, "--instantiate", instantiations, "NAME",
                 "Add an instance of a template, such as 'Gauge<int, 4>'");
}

void AnalysisOptions::add_project_options_to(CLI::App& command) {
  add_repeatable(command, "--real", real, "PATTERN",
                 "Use the project's real code for the functions and variables that match")
      ->delimiter(',');
  add_repeatable(command, "--stub", stubbed, "PATTERN",
                 "Stub the functions that match, whatever --real and --link say")
      ->delimiter(',');
}

void AnalysisOptions::add_to(CLI::App& command) {
  add_selection_to(command, "mcdc");
  add_unit_options_to(command);
  add_build_to(command, "Take each file's flags from compile_commands.json in this folder");
  add_graph_options(command, graph, true);
  command.footer("Compiler flags go last, after --: -- -Iinclude -DNDEBUG");
}

std::vector<std::string> AnalysisOptions::criterion_names() const {
  const std::vector<std::string> names = items_of(criteria);
  return names.empty() ? std::vector<std::string>{"mcdc"} : names;
}

const BuildDatabase& AnalysisOptions::project() const {
  if (!database) database = std::make_shared<BuildDatabase>(build);
  return *database;
}

Source AnalysisOptions::source_for(const std::filesystem::path& file, const Criteria& wanted) const {
  Source source = build.empty() ? Source{.file = file} : project().source_of(file);
  source.flags.insert(source.flags.end(), flags.begin(), flags.end());
  settle_flags(source);
  for (Source& other : source.other_configurations) {
    other.flags.insert(other.flags.end(), flags.begin(), flags.end());
    settle_flags(other);
  }
  source.assumptions = assumptions;
  source.instantiations = instantiations;
  for (const std::string& other : linked) {
    std::error_code missing;  // The frontend says which one is.
    if (std::filesystem::equivalent(other, file, missing)) continue;
    LinkedFile& linked_file = source.linked.emplace_back(LinkedFile{other, source.directory, source.flags});
    if (!database || !database->has(other)) continue;
    Source own = database->source_of(other);
    own.flags.insert(own.flags.end(), flags.begin(), flags.end());
    settle_flags(own);
    linked_file.directory = own.directory;
    linked_file.flags = own.flags;
    linked_file.proof_obstacle = own.proof_obstacle;
  }
  probe_for(wanted, source.readings, source.probings);
  return source;
}

Budget AnalysisOptions::budget(Budget::Clock::duration spent) const {
  const auto length =
      std::chrono::duration_cast<Budget::Clock::duration>(std::chrono::duration<double>(seconds));

  return {Budget::Clock::now() + length - spent, &catch_interrupt(),
          static_cast<Work>(seconds * kWorkPerSecond), length / 4};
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
                                 defined.empty() ? "" : "; there are ", fmt::join(defined, ", ")));
  }
}

Derivation AnalysisOptions::derivation(const Unit& unit) const {
  return {.graph = graph,
          .wants_function = [this, &unit](FunctionId function) { return selects(unit.functions[function]); }};
}

void add_graph_options(CLI::App& command, GraphOptions& options, bool can_relax) {
  constexpr unsigned kMaxLoopBound = 100;
  command
      .add_option("--loop-bound", options.loop_bound, "Under cpc, how often a path may come back to a node")
      ->type_name("N")
      ->check(CLI::Range(0U, kMaxLoopBound).description(""));
  const std::map<std::string, Touring> tourings{
      {"direct", Touring::direct}, {"sidetrips", Touring::sidetrips}, {"detours", Touring::detours}};
  if (can_relax)
    command
        .add_option("--tour", options.touring,
                    "direct (the default), or allow sidetrips or detours where that is infeasible")
        ->type_name("HOW")
        ->transform(CLI::CheckedTransformer(tourings, CLI::ignore_case).description(""));
}

}  // namespace logicov
