#include "teaching/real_engines.h"

#include "emit/wording/faults.h"
#include "frontend/compile.h"
#include "machine/concrete/machine.h"
#include "machine/concrete/start_up.h"
#include "machine/ir/lower.h"
#include "project/table_request.h"
#include "solver/suite/mutant_runner.h"
#include "solver/unit_analysis.h"

namespace logicov::teaching {
namespace {

constexpr std::chrono::seconds kSolvingTime{5};
constexpr solver::Work kSolvingWork = 20'000'000;
constexpr std::size_t kRememberedSources = 32;

struct Derived {
  frontend::Compiled compiled;
  std::vector<Requirement> requirements;
};

Derived derived_from(const std::string& text, const std::vector<std::string>& names) {
  logic::Criteria criteria;
  for (const std::string& name : names) criteria.push_back(&logic::criterion_named(name));
  // C23 has `bool` with no header. In a folder with no sources, a file's own headers are missed now, and not
  // at marking time.
  frontend::Source source{
      .file = kSpecimenName, .text = text, .flags = {"-std=gnu23"}, .directory = "/", .readings = {}};
  logic::probe_for(criteria, source.readings, source.probings);
  Derived derived{frontend::compile(source)};
  derived.requirements = logic::derive(derived.compiled.unit, criteria);
  return derived;
}

machine::Program started(frontend::Compiled& compiled) {
  machine::Program program = machine::lower(compiled.unit, *compiled.module);
  machine::start_up(program);
  return program;
}

class RealSpecimen : public Specimen {
 public:
  RealSpecimen(std::string text, std::vector<std::string> criteria)
      : text_(std::move(text)),
        criteria_(std::move(criteria)),
        derived_(derived_from(text_, criteria_)),
        program_(started(derived_.compiled)),
        machine_(program_) {}

  [[nodiscard]] const Unit& unit() const override { return derived_.compiled.unit; }
  [[nodiscard]] const std::vector<Requirement>& requirements() const override {
    return derived_.requirements;
  }

  Outcome run(FunctionId function, const Arguments& arguments, Version version) override {
    const machine::Run& run =
        machine_.run(plan_of(function, arguments), {.observes = true, .version = version});
    if (run.fault) return {.fault = emit::fault_text(run.fault->description())};
    if (run.ending != Ending::returns || run.expected.results.front().returned.empty() ||
        run.expected.results.front().returned.front().value.kind != Value::Kind::number)
      return {.fault = "it returns no value"};
    Outcome outcome{
        number_of(unit().result_of(function), run.expected.results.front().returned.front().value)};
    for (const machine::EventId event : run.events) outcome.events.push_back(machine_.events()[event]);
    return outcome;
  }

  Fate fate(FunctionId function, const Arguments& arguments, MutantId mutant) override {
    solver::MutantRunner& runner =
        runners_.try_emplace({function, arguments}, machine_, plan_of(function, arguments)).first->second;
    if (!runner.reaches(mutant)) return Fate::unreached;
    if (const std::optional<Kill> kill = runner.kills(mutant))
      return kill == Kill::assertion ? Fate::killed : Fate::crashed;
    return runner.infects(mutant) ? Fate::unnoticed : Fate::uninfected;
  }

  Solution solve(FunctionId function, const std::vector<std::size_t>& wanted) override {
    // Solving uses a module up.
    const Derived fresh = derived_from(text_, criteria_);
    Report report{.unit = fresh.compiled.unit};
    for (const std::size_t index : wanted) report.requirements.push_back(fresh.requirements[index]);
    solver::solve(
        report, *fresh.compiled.module,
        {.budget = {.deadline = solver::Budget::Clock::now() + kSolvingTime, .expected_work = kSolvingWork},
         .only_entry = function,
         .looks_for_faults = false});
    Solution solution;
    for (const Verdict& verdict : report.verdicts) solution.statuses.push_back(verdict.status);
    for (const Test& test : report.tests) {
      Arguments& arguments = solution.calls.emplace_back();
      for (const Value& value : test.plan.calls.back().arguments)
        arguments.push_back(number_of(unit().functions[function].parameters[arguments.size()].type, value));
    }
    return solution;
  }

 private:
  [[nodiscard]] std::int64_t number_of(TypeId id, const Value& value) const {
    const Type& type = unit().types[id];
    return type.is_signed ? static_cast<std::int64_t>(to_signed(value.bits, type.width))
                          : static_cast<std::int64_t>(value.bits);
  }

  [[nodiscard]] Plan plan_of(FunctionId function, const Arguments& arguments) const {
    Call call{function};
    for (const Parameter& parameter : unit().functions[function].parameters)
      call.arguments.push_back(Value::number(static_cast<Word>(arguments.at(call.arguments.size())) &
                                             mask_of(unit().types[parameter.type].width)));
    return {.calls = {call}};
  }

  std::string text_;
  std::vector<std::string> criteria_;
  Derived derived_;
  machine::Program program_;
  machine::Machine machine_;
  std::map<std::pair<FunctionId, Arguments>, solver::MutantRunner> runners_;
};

}  // namespace

Engines real_engines() {
  using Names = std::vector<std::string>;
  return {[tables = std::map<Names, TruthTable>()](const std::string& expression,
                                                   const std::string& criterion) mutable {
            const Names key{expression, criterion};
            if (!tables.contains(key))
              tables[key] =
                  project::answer(project::TableRequest{.expression = expression, .criterion = criterion});
            return tables[key];
          },
          [specimens = std::map<std::pair<std::string, Names>, std::shared_ptr<Specimen>>()](
              const std::string& source, const Names& criteria) mutable {
            if (specimens.size() > kRememberedSources) specimens.clear();
            std::shared_ptr<Specimen>& specimen = specimens[{source, criteria}];
            if (!specimen) specimen = std::make_shared<RealSpecimen>(source, criteria);
            return specimen;
          }};
}

}  // namespace logicov::teaching
