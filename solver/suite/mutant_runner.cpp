#include "solver/suite/mutant_runner.h"

#include "machine/plan/editing.h"
#include "model/error_number.h"
#include "solver/suite/differences.h"
#include "solver/suite/suite.h"

namespace logicov::solver {
namespace {

/// A mutant has timed out after this many times the steps of the original, and so many more. Its switches
/// alone make it about ten times as slow.
constexpr std::uint64_t kSlowdown = 40;
constexpr std::uint64_t kSpareSteps = 400'000;

}  // namespace

MutantRunner::MutantRunner(machine::Machine& machine, Plan plan)
    : machine_(machine), unit_(machine.program().unit), test_(make_test(machine, std::move(plan))) {
  const std::uint64_t steps = machine.run(test_.plan).steps;
  step_limit_ = kSlowdown * steps + kSpareSteps;
  steps_ = 4 * steps;
}

const machine::Run& MutantRunner::run(machine::RunOptions options) {
  options.step_limit = step_limit_;
  options.takes_notes = std::ranges::any_of(test_.expected.results,
                                            [](const CallResult& result) { return !result.notes.empty(); });
  const machine::Run& run = machine_.run(test_.plan, options);
  steps_ += run.steps + 200;
  return run;
}

bool MutantRunner::passes(ProbeId mark) {
  if (!marks_) {
    marks_.emplace();
    for (const machine::EventId event : run({.version = {.checks = true}}).events)
      marks_->insert(machine_.events()[event].probe);
  }
  return marks_->contains(mark);
}

bool MutantRunner::reaches(MutantId mutant) {
  return passes(unit_.mutants[mutant].site.reached);
}

bool MutantRunner::infects(MutantId mutant) {
  const MutationSite& site = unit_.mutants[mutant].site;
  if (!reaches(mutant) || (site.checks_original && passes(site.infected))) return reaches(mutant);
  const machine::EventId infected = machine_.event_at(site.infected);
  // The two runs are the same until the first infection, so a fault is one.
  const machine::Run& checked = run({.version = Version::of(mutant, true)});
  return std::ranges::count(checked.events, infected) != 0 ||
         (checked.fault && (checked.fault->is_undefined_behaviour() || checked.steps > step_limit_)) ||
         (!site.is_complete && kills(mutant));
}

std::optional<Kill> MutantRunner::kills(MutantId mutant) {
  if (!reaches(mutant)) return std::nullopt;
  const machine::RunOptions options{
      .observes = true, .version = Version::of(mutant), .other = &test_.expected};
  const machine::Run& first = run(options);
  if (first.fault) {
    if (first.fault->is_undefined_behaviour()) return Kill::crash;
    const bool is_endless = first.steps > step_limit_ || first.fault->cause == FaultCause::depth_limit;
    return is_endless ? std::optional(Kill::timeout) : std::nullopt;
  }
  // A test program that exits with 0 in the middle of a test passes for a success.
  const bool ends_early = first.calls_made < test_.plan.calls.size();
  if (first.ending != test_.expected.ending || ends_early) {
    if (first.ending == Ending::exits && first.expected.exit_status == 0 &&
        (ends_early || test_.expected.ending != Ending::aborts))
      return std::nullopt;
    return first.ending == Ending::aborts || first.ending == Ending::exits ? Kill::crash : Kill::assertion;
  }

  // The globals that only the mutant writes join the plan, so that they can be asserted.
  const std::size_t objects = test_.plan.objects.size();
  for (const GlobalId global : first.written_globals) machine::object_for(test_.plan, unit_, global);
  test_.expected.contents.resize(test_.plan.objects.size());
  test_.over_aligned.resize(test_.plan.objects.size());
  const Expectations seen = objects == test_.plan.objects.size() ? first.expected : run(options).expected;
  return tells_calls_apart(unit_, test_, seen) || tells_contents_apart(seen) ? std::optional(Kill::assertion)
                                                                             : std::nullopt;
}

bool MutantRunner::tells_contents_apart(const Expectations& seen) {
  const auto is_asserted = [&](std::size_t object) {
    const Object& planned = test_.plan.objects[object];
    return !unit_.types[planned.element].is_mirror &&
           !(planned.global && is_error_number(unit_.globals[*planned.global]));
  };
  bool has_more = false;
  for (std::size_t object = 0; object < seen.contents.size(); ++object) {
    if (!is_asserted(object)) continue;
    if (mark_difference(unit_, test_.expected.contents[object], seen.contents[object]) != nullptr)
      return true;
    has_more |= seen.contents[object].size() > test_.expected.contents[object].size();
  }
  if (!has_more) return false;

  // The mutant writes where the original does not, so the test must say what stays there.
  Expectations wider = run({.observes = true, .other = &seen}).expected;
  for (std::size_t object = 0; object < seen.contents.size(); ++object) {
    const Observation* decisive =
        is_asserted(object) ? mark_difference(unit_, wider.contents[object], seen.contents[object]) : nullptr;
    if (decisive == nullptr) continue;
    std::vector<Observation>& asserted = test_.expected.contents[object];
    asserted.insert(std::ranges::lower_bound(asserted, decisive->place, {}, &Observation::place), *decisive);
    return true;
  }
  return false;
}

bool MutantRunner::reports(ProbeId probe) {
  const MutantId mutant = unit_.probes[probe].mutant;
  return unit_.probes[probe].kind == ProbeKind::kill ? kills(mutant).has_value() : infects(mutant);
}

}  // namespace logicov::solver
