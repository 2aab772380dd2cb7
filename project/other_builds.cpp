#include "project/other_builds.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "frontend/scan.h"
#include "model/error.h"
#include "project/host_check.h"
#include "project/store/plan_record.h"

namespace logicov::project {
namespace {

bool defines_ndebug(const std::vector<std::string>& flags) {
  bool is_defined = false;
  for (std::size_t index = 0; index < flags.size(); ++index) {
    const bool has_value = index + 1 < flags.size() && (flags[index] == "-D" || flags[index] == "-U");
    const std::string flag = has_value ? flags[index] + flags[index + 1] : flags[index];
    if (flag == "-DNDEBUG" || flag == "-UNDEBUG" || flag.starts_with("-DNDEBUG="))
      is_defined = flag[1] == 'D';
  }
  return is_defined;
}

bool has_proofs(const Report& report) {
  return std::ranges::count(report.verdicts, Status::infeasible, &Verdict::status) != 0;
}

bool differs_for_other_compiler(const frontend::Source& source, const Unit& unit) {
  return unit.depends_on_compiler && (source.reads_as_gcc || frontend::differs_between_compilers(source));
}

frontend::Source for_other_compiler(frontend::Source source) {
  source.reads_as_gcc = !source.reads_as_gcc;
  return source;
}

frontend::Source in_configuration(frontend::Source source, const frontend::Source& configuration) {
  std::tie(source.flags, source.target, source.directory, source.proof_obstacle, source.real_arithmetic) =
      std::tie(configuration.flags, configuration.target, configuration.directory,
               configuration.proof_obstacle, configuration.real_arithmetic);
  if (!configuration.host.empty())
    std::tie(source.host, source.linked) = std::tie(configuration.host, configuration.linked);
  return source;
}

frontend::Source with_other_ndebug(frontend::Source source) {
  const std::vector<std::string> flags{"-UNDEBUG", defines_ndebug(source.flags) ? "-UNDEBUG" : "-DNDEBUG"};
  source.flags.insert(source.flags.end(), flags.begin(), flags.end());
  for (LinkedFile& file : source.linked) {
    if (!file.is_guessed) file.flags.insert(file.flags.end(), flags.begin(), flags.end());
  }
  return source;
}

class BuildComparison {
 public:
  /// `build` is the description of the other build.
  BuildComparison(const OtherBuilds& builds, Report& report, std::string build)
      : builds_(builds), report_(report), build_(std::move(build)) {}

  void compare(const frontend::Source& source, bool checks_tests, bool notes_other_code) {
    try {
      frontend::Compiled compiled = frontend::compile(source);
      Report other{.unit = std::move(compiled.unit)};
      other.unit.abilities = report_.unit.abilities;
      other.requirements = builds_.derive(other.unit);
      if (notes_other_code) note_other_code(other);
      keep_counterparts_of_proofs(other);
      solver::UnitAnalysis unit_analysis(other, *compiled.module);
      check_proofs(other, unit_analysis);
      if (checks_tests) check_tests(other, unit_analysis);
    } catch (const InputError&) {
      for (Verdict& verdict : report_.verdicts) {
        if (verdict.status == Status::infeasible)
          verdict = {.reason = {ReasonKind::other_build_unreadable, build_}};
      }
      if (checks_tests)
        report_.unit.notes.push_back(
            fmt::format("the file could not be read {}, so its tests may fail there", build_));
    }
  }

 private:
  /// Ids will not do, since they count equal predicates, of which a build may lack some.
  using Identity = std::tuple<std::string, std::string, Location, std::string>;

  static Identity identity_of(const Unit& unit, const Requirement& requirement) {
    return {unit.functions[requirement.function].name, requirement.criterion, requirement.location,
            requirement.goal};
  }

  void note_other_code(const Report& other) {
    std::set<Identity> ours;
    for (const Requirement& requirement : report_.requirements)
      ours.insert(identity_of(report_.unit, requirement));
    std::vector<IdleTemplate>& unseen = report_.unit.untested_functions;
    for (const Requirement& requirement : other.requirements) {
      const std::string& name = other.unit.functions[requirement.function].name;
      if (!requirement.is_fallback && !ours.contains(identity_of(other.unit, requirement)) &&
          std::ranges::count(unseen, name, &IdleTemplate::name) == 0)
        unseen.push_back({name, requirement.location});
    }
  }

  void keep_counterparts_of_proofs(Report& other) {
    for (std::size_t index = 0; index < report_.verdicts.size(); ++index) {
      if (report_.verdicts[index].status == Status::infeasible)
        proved_.emplace(identity_of(report_.unit, report_.requirements[index]), index);
    }
    std::erase_if(other.requirements,
                  [&](const Requirement& one) { return !proved_.contains(identity_of(other.unit, one)); });
    for (Requirement& requirement : other.requirements) requirement.is_fallback = false;
  }

  void check_proofs(const Report& other, solver::UnitAnalysis& unit_analysis) {
    std::vector<FunctionId> functions = unit_analysis.targets();
    std::erase_if(functions, [&](FunctionId function) {
      const Requirement& first = other.requirements[unit_analysis.requirements_of(function).front()];
      const FunctionId own =
          report_.requirements[proved_.find(identity_of(other.unit, first))->second].function;
      return builds_.unit_analysis != nullptr &&
             builds_.unit_analysis->fingerprint(own) == unit_analysis.fingerprint(function);
    });
    if (functions.empty()) return;

    const solver::SolveOptions options{
        .budget = builds_.budget(), .only_proves = true, .looks_for_faults = false};
    for (const Outcome& outcome : unit_analysis.search(functions, options)) {
      report_.cut_short |= outcome.cut_short;
      for (const std::size_t index : unit_analysis.requirements_of(outcome.function)) {
        const auto there = outcome.leftovers.find(other.requirements[index].id);
        const bool holds = there != outcome.leftovers.end() && there->second.status == Status::infeasible;
        for (auto [own, end] = proved_.equal_range(identity_of(other.unit, other.requirements[index]));
             own != end; ++own) {
          Verdict& verdict = report_.verdicts[own->second];
          if (!holds && verdict.status == Status::infeasible)
            verdict = {.reason = {.kind = ReasonKind::proof_fails_in_other_build,
                                  .name = build_,
                                  .causes = {verdict.reason}},
                       .conflict = verdict.conflict,
                       .assumed_absent = verdict.assumed_absent,
                       .assumes_user = verdict.assumes_user};
        }
      }
    }
  }

  void check_tests(const Report& other, solver::UnitAnalysis& unit_analysis) {
    const PlanRecords from(report_, true);
    const PlanRecords to(other, true);
    const auto holds = [&](const Plan& plan) {
      try {
        const Plan moved = to.plan_in(from.record_of(plan));
        const std::optional<Expectations> there = unit_analysis.observe(moved);
        return there && gist_of(other.unit, moved, *there) ==
                            gist_of(report_.unit, plan, builds_.unit_analysis->observe(plan).value());
      } catch (const Outdated&) {
        return false;
      }
    };
    std::vector<std::optional<Reason>> causes;
    bool keeps_failing_test = false;
    for (const Test& test : report_.tests) {
      const bool fails = !holds(test.plan);
      keeps_failing_test |= fails && !test.name.empty();
      causes.emplace_back();
      if (fails && test.name.empty()) causes.back() = {ReasonKind::test_fails_in_other_build, build_};
    }
    withdraw_tests(report_, causes);
    if (keeps_failing_test) {
      report_.unit.notes.push_back(fmt::format("some of the earlier tests would fail {}", build_));
    } else {
      let_suite_link(other);
    }
  }

  /// The suite must neither name what the other build lacks, nor lack what only that one uses.
  void let_suite_link(const Report& other) {
    Unit& unit = report_.unit;
    const auto has = [](const auto& items, const std::string& symbol) {
      return std::ranges::any_of(items, [&](const auto& item) { return item.symbol == symbol; });
    };
    for (Function& function : unit.functions)
      function.is_portable = has(other.unit.functions, function.symbol);
    for (Global& global : unit.globals) global.is_portable = has(other.unit.globals, global.symbol);
    std::set<std::string> missing(other.unit.unresolved.begin(), other.unit.unresolved.end());
    for (const FunctionId stub : other.stubs) {
      const Function& function = other.unit.functions[stub];
      if (other.unit.stand_in_for(stub) == nullptr && function.hardware == Hardware::none &&
          !has(unit.functions, function.symbol))
        missing.insert(function.symbol);
    }
    for (const Global& global : other.unit.globals) {
      if (!global.is_defined && !has(unit.globals, global.symbol)) missing.insert(global.symbol);
    }
    for (const std::string& symbol : unit.unresolved) missing.erase(symbol);
    unit.unresolved.insert(unit.unresolved.end(), missing.begin(), missing.end());
  }

  const OtherBuilds& builds_;
  Report& report_;
  std::string build_;
  std::multimap<Identity, std::size_t> proved_;
};

}  // namespace

frontend::Compiled compile_as_built(frontend::Source& source) {
  source.reads_as_gcc = source.is_built_by_gcc && frontend::differs_between_compilers(source);
  if (!source.reads_as_gcc) return frontend::compile(source);
  try {
    return frontend::compile(source);
  } catch (const InputError&) {
    source.reads_as_gcc = false;
  }
  frontend::Compiled compiled = frontend::compile(source);
  compiled.unit.notes.emplace_back(
      "Clang cannot read the code that it has for GCC, so the requirements are those of its code for Clang");
  return compiled;
}

bool has_other_code(const frontend::Source& source, const Unit& unit) {
  return !source.other_configurations.empty() || differs_for_other_compiler(source, unit);
}

std::vector<OtherBuild> other_builds_of(const frontend::Source& source, const Unit& unit) {
  using Kind = OtherBuild::Kind;
  std::vector<OtherBuild> others;
  if (differs_for_other_compiler(source, unit))
    others.push_back(
        {Kind::compiler, for_other_compiler(source),
         fmt::format("under {}, for which it has other code", source.reads_as_gcc ? "Clang" : "GCC")});
  for (const frontend::Source& configuration : source.other_configurations) {
    const bool is_command = configuration.host.empty();
    others.push_back({is_command ? Kind::command : Kind::includer, in_configuration(source, configuration),
                      is_command ? "under its other compile command"
                                 : fmt::format("where {} includes it", configuration.host.string())});
  }
  if (unit.depends_on_ndebug)
    others.push_back({Kind::ndebug, with_other_ndebug(source),
                      defines_ndebug(source.flags) ? "without `NDEBUG`" : "with `NDEBUG` defined"});
  return others;
}

void OtherBuilds::check(Report& report) const {
  if (!writes_tests && !names_other_code && !has_proofs(report)) return;
  for (const OtherBuild& other : other_builds_of(source, report.unit)) {
    // The suite's own build fixes the flags, but not the compiler. A derived copy has the text that was
    // analysed, whichever compiler builds it.
    const bool checks_tests =
        other.kind == OtherBuild::Kind::compiler && writes_tests && !report.unit.drives_hardware();
    const bool notes_other_code = other.kind == OtherBuild::Kind::command && names_other_code;
    if (checks_tests || notes_other_code || has_proofs(report))
      BuildComparison(*this, report, other.description).compare(other.source, checks_tests, notes_other_code);
  }
}

}  // namespace logicov::project
