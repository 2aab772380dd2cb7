#include "solver/suite/leftovers.h"

#include <algorithm>

#include "logic/meeting.h"
#include "machine/plan/editing.h"
#include "machine/plan/objects.h"
#include "solver/search/blame.h"
#include "solver/search/fuzzer.h"
#include "solver/suite/shrink.h"

namespace logicov::solver {
namespace {

class Explainer {
 public:
  Explainer(Corpus& corpus, const FunctionIndex& function_index, const Progress& progress,
            const Budget& budget, Report& report)
      : corpus_(corpus),
        function_index_(function_index),
        unit_(corpus.machine().program().unit),
        progress_(progress),
        budget_(budget),
        report_(report) {
    for (const auto& [event, failure] : corpus.spoiled())
      spoiled_[corpus.machine().events()[event].probe].push_back(event);
    for (const auto& [key, failure] : corpus.failures()) {
      if (failure.fault.is_undefined_behaviour()) continue;
      std::set<FunctionId>& entered =
          stopped_.emplace_back(&failure, std::set{*failure.fault.function}).second;
      for (const machine::EventId event : corpus.machine().run(failure.plan).events)
        entered.insert(unit_.probes[corpus.machine().events()[event].probe].function);
    }
  }

  std::size_t add_finding(const Failure& failure) {
    const machine::Fault& fault = failure.fault;
    const FunctionId function = fault.function.value_or(unit_.subject_of(failure.plan.calls.back().function));
    const auto [entry, is_new] =
        findings_.try_emplace({function, fault.line, fault.cause, fault.name}, report_.findings.size());
    if (!is_new) return entry->second;
    const bool was_callers = is_callers_fault(unit_, failure.plan, fault);
    const Acceptance acceptance = [&](const Plan& plan, const machine::Run& run) {
      return run.fault && run.fault->cause == fault.cause && run.fault->name == fault.name &&
             run.fault->line == fault.line && (was_callers || !is_callers_fault(unit_, plan, *run.fault)) &&
             function_index_.rank_of(plan) <= failure.rank;
    };
    Plan plan = failure.plan;
    plan.calls.resize(std::max<std::size_t>(corpus_.machine().run(plan).calls_made, 1));
    machine::tidy(plan);
    report_.findings.push_back({fault.description(), function, fault.line,
                                shrink(corpus_.machine(), std::move(plan), acceptance, budget_)});
    return entry->second;
  }

  void explain(std::size_t index, const Prover& prover) {
    const Requirement& requirement = report_.requirements[index];
    Verdict& verdict = report_.verdicts[index];
    if (const std::optional<Reason> unprobed = reason_if_unprobed(unit_, requirement)) {
      verdict.reason = *unprobed;
    } else if (const Failure* failure = spoiler_of(requirement)) {
      if (failure->fault.is_undefined_behaviour() && !failure->is_callers)
        verdict.finding = add_finding(*failure);
      verdict.reason = reason_for(ReasonKind::fault_after, failure->fault);
    } else if (const auto obstacle = machine::obstacle_to_calling(unit_, requirement.function);
               obstacle && function_index_[requirement.function].reached_by.empty()) {
      verdict.reason = {ReasonKind::uncallable, *obstacle,
                        unit_.functions[requirement.function].location.line};
    } else {
      verdict.reason = end_of_search(requirement);
      verdict.reason.causes.push_back(prover.obstacle(index));
    }
  }

 private:
  static Reason reason_for(ReasonKind kind, const machine::Fault& fault) {
    return {kind, std::string(fault.name), fault.line, fault.cause};
  }

  [[nodiscard]] Reason end_of_search(const Requirement& requirement) const {
    if (const machine::Fault* blocker = blocker_of(requirement))
      return reason_for(ReasonKind::fault_before, *blocker);
    const FunctionId function = requirement.function;
    const bool is_entered = !corpus_.passing(unit_.entry_of(function)).empty();
    if (const std::optional<std::string> parameter =
            is_entered ? std::nullopt : parameter_without_object(function))
      return {ReasonKind::no_object, *parameter};
    if (report_.cut_short) return {ReasonKind::out_of_time};
    return {is_entered ? ReasonKind::search_stalled : ReasonKind::no_call_starts};
  }

  /// The class of a parameter of `function` of which no clean run has made an object.
  [[nodiscard]] std::optional<std::string> parameter_without_object(FunctionId function) const {
    // A maker that the search has not tried by itself may well work.
    const auto may_work = [&](FunctionId maker) {
      return corpus_.calling(maker).empty() ||
             std::ranges::any_of(corpus_.calling(maker), [&](EntryId id) { return corpus_[id].is_clean; });
    };
    for (const FunctionId entry : function_index_[function].reached_by) {
      if (unit_.subject_of(entry) != function) continue;
      for (const Parameter& parameter : unit_.functions[entry].parameters) {
        const TypeId type = parameter.type;
        if (points_to_class(unit_.types, type) &&
            std::ranges::none_of(machine::makers_of(unit_, type), may_work))
          return unit_.types[unit_.types[type].target].name;
      }
    }
    return std::nullopt;
  }

  /// A failing run with a row that would have met the requirement.
  const Failure* spoiler_of(const Requirement& requirement) {
    std::vector<Row> rows = progress_.rows_of(requirement.probe);
    const std::size_t clean = rows.size();
    const std::vector<machine::EventId>& events = spoiled_[requirement.probe];
    for (const machine::EventId event : events) rows.push_back(corpus_.machine().events()[event].row);
    const std::vector<logic::Witness> found = logic::witnesses(requirement, rows, 1);
    if (found.empty()) return nullptr;
    return &corpus_.spoiled().at(events[std::ranges::max(found.front()) - clean]);
  }

  /// Whether a clean run gets further in the requirement's function than where `fault` stops one.
  [[nodiscard]] bool is_passed(const Requirement& requirement, const machine::Fault& fault) const {
    const std::uint32_t line = fault.function == requirement.function ? fault.line : 0;
    return std::ranges::any_of(unit_.probes.ids(), [&](ProbeId id) {
      const Probe& probe = unit_.probes[id];
      return probe.function == requirement.function &&
             (probe.location.line > line || id == requirement.probe) && !progress_.rows_of(id).empty();
    });
  }

  /// The last unsupported construct or limit at which runs stop before they get to the requirement.
  [[nodiscard]] const machine::Fault* blocker_of(const Requirement& requirement) const {
    const machine::Fault* blocker = nullptr;
    for (const auto& [failure, running] : stopped_) {
      const machine::Fault& fault = failure->fault;
      if (!running.contains(requirement.function)) continue;
      if (*fault.function == requirement.function ? fault.line > requirement.location.line
                                                  : blocker != nullptr)
        continue;
      // Runs that are merely long or odd are everywhere, and say little about a line that others get past.
      const bool is_common = fault.kind() != FaultKind::unsupported ||
                             fault.cause == FaultCause::wild_pointer ||
                             fault.cause == FaultCause::fixed_address;
      if (is_common && (blocker != nullptr || is_passed(requirement, fault))) continue;
      blocker = &fault;
    }
    return blocker;
  }

  Corpus& corpus_;
  const FunctionIndex& function_index_;
  const Unit& unit_;
  const Progress& progress_;
  const Budget& budget_;
  Report& report_;
  std::map<ProbeId, std::vector<machine::EventId>> spoiled_;
  /// The runs that we could not finish, each with the functions that it entered.
  std::vector<std::pair<const Failure*, std::set<FunctionId>>> stopped_;
  std::map<Corpus::FailureKey, std::size_t> findings_;
};

}  // namespace

void explain_leftovers(Corpus& corpus, const FunctionIndex& function_index, const Progress& progress,
                       const Prover& prover, const Budget& budget, Report& report) {
  Explainer explainer(corpus, function_index, progress, budget, report);
  // What a plain call can do comes first.
  for (const bool is_contrived : {false, true}) {
    for (const auto& [key, failure] : corpus.failures()) {
      if (failure.fault.is_undefined_behaviour() && (failure.rank >= Rank::forced) == is_contrived)
        explainer.add_finding(failure);
    }
  }
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    if (report.verdicts[index].status == Status::unknown &&
        report.verdicts[index].reason.kind == ReasonKind::none)
      explainer.explain(index, prover);
  }
}

}  // namespace logicov::solver
