#include "solver/proof/callers.h"

#include <algorithm>

#include "machine/ir/twins.h"
#include "solver/proof/refuter.h"
#include "solver/search/goals.h"
#include "solver/symbolic/explore.h"

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxChain = 4;
/// Each holds a solver of its own.
constexpr std::size_t kMaxFormulas = 24;

}  // namespace

struct CallerProofs::Formula {
  Formula(const machine::Program& program, const Level& level, const Chain& chain)
      : refuter(level, false, false),
        open(explore_calls_along(program, refuter.terms, refuter.premises, chain,
                                 {0, level.bounds().steps / 8})),
        goals(program.unit, refuter.terms, open.trace) {}

  Refuter refuter;
  OpenTrace open;
  Goals goals;
  std::map<Term, std::optional<Verdict>> answers;
};

CallerProofs::CallerProofs(const machine::Program& program, const Budget& budget)
    : program_(program), level_{1, false, budget} {
  std::map<const machine::Routine*, std::size_t> calls;
  for (const machine::Routine& caller : program.routines) {
    for (const machine::Instruction& instruction : caller.code) {
      if (instruction.code != machine::Code::call || instruction.a >= caller.constants.size()) continue;
      const std::optional<machine::RoutineId> callee =
          program.routine_at(caller.constants[instruction.a].bits);
      if (!callee) continue;
      ++calls[&program.routines[*callee]];
      Chain& callers = callers_[&program.routines[*callee]];
      if (caller.name.find(machine::kTwinSuffix) == std::string::npos &&
          std::ranges::count(callers, &caller) == 0)
        callers.push_back(&caller);
    }
  }
  std::erase_if(callers_, [&](const auto& entry) {
    const machine::Routine& routine = *entry.first;
    return !routine.is_subject || !program.unit.functions[*routine.function].is_static ||
           program.unit.functions[*routine.function].is_handler || routine.is_addressed ||
           routine.call_sites != calls[&routine];
  });
}

CallerProofs::~CallerProofs() = default;

bool CallerProofs::rules_out(const Chain& chain, const Requirement& requirement, const RowSet& set) {
  if (level_.budget.is_spent() || (formulas_.size() == kMaxFormulas && !formulas_.contains(chain)))
    return false;
  std::unique_ptr<Formula>& formula = formulas_[chain];
  if (!formula) formula = std::make_unique<Formula>(program_, level_, chain);
  if (!formula->open.trace.is_whole) return false;
  const auto [answer, is_new] = formula->answers.try_emplace(formula->goals.fits(requirement, set));
  if (is_new) answer->second = formula->refuter.refute(answer->first, formula->open.facts, ReasonKind::none);
  if (const std::optional<Verdict>& proof = answer->second)
    assumed_absent_.insert(proof->assumed_absent.begin(), proof->assumed_absent.end());
  return answer->second.has_value();
}

bool CallerProofs::callers_rule_out(const Chain& chain, const Requirement& requirement, const RowSet& set) {
  const auto callers = callers_.find(chain.front());
  return callers != callers_.end() && chain.size() < kMaxChain &&
         std::ranges::all_of(
             callers->second,
             [&](const machine::Routine* caller) {
               Chain longer = chain;
               longer.insert(longer.begin(), caller);
               return rules_out(longer, requirement, set) || callers_rule_out(longer, requirement, set);
             });
}

std::optional<std::set<Undefined>> CallerProofs::prove(const Requirement& requirement) {
  const Unit& unit = program_.unit;
  const Probe& probe = unit.probes[requirement.probe];
  if (probe.kind == ProbeKind::watch || probe.compares_runs() || !unit.obstacle_at(requirement.probe).empty())
    return std::nullopt;
  assumed_absent_.clear();
  const Chain alone{&program_.routines[*program_.routine_of[requirement.function]]};
  std::erase_if(formulas_, [&](const auto& entry) { return entry.first.back() != alone.back(); });
  const bool is_proved = std::ranges::all_of(requirement.ways, [&](const Way& way) {
    return std::ranges::any_of(way.sets,
                               [&](const RowSet& set) { return callers_rule_out(alone, requirement, set); });
  });
  return is_proved ? std::optional(assumed_absent_) : std::nullopt;
}

}  // namespace logicov::solver
