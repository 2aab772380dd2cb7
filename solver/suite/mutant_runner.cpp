#include "solver/suite/mutant_runner.h"

#include "machine/plan/editing.h"
#include "model/error_number.h"
#include "solver/suite/differences.h"
#include "solver/suite/making.h"
#include "solver/suite/suite.h"

namespace logicov::solver {
namespace {

/// A mutant has timed out after this many times the steps of the original, and so many more. Its switches
/// alone make it about ten times as slow.
constexpr std::uint64_t kSlowdown = 40;
constexpr std::uint64_t kSpareSteps = 400'000;

/// A compiler folds `a / a`, so a division by zero may not happen where the mutant has another variable.
bool stops_a_processor(const machine::Fault& fault, const Mutant& mutant) {
  return fault.kind() == FaultKind::null_pointer || fault.cause == FaultCause::write_to_constant ||
         (fault.name.find("division") != std::string_view::npos && mutant.kind != "variable");
}

}  // namespace

MutantRunner::MutantRunner(machine::Machine& machine, Plan plan)
    : machine_(machine), unit_(machine.program().unit), test_{.plan = std::move(plan)} {}

const Test& MutantRunner::test() {
  if (std::exchange(is_made_, true)) return test_;
  test_ = make_test(machine_, std::move(test_.plan));
  step_limit_ = kSlowdown * machine_.last_run().steps + kSpareSteps;
  return test_;
}

const machine::Run& MutantRunner::run(machine::RunOptions options) {
  test();
  options.step_limit = step_limit_;
  options.takes_notes = std::ranges::any_of(test_.expected.results,
                                            [](const CallResult& result) { return !result.notes.empty(); });
  return machine_.run(test_.plan, options);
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
  // To learn which mutants the test reaches costs as much as to run a few.
  constexpr unsigned kFew = 3;
  if ((marks_ || ++kills_tried_ > kFew) && !reaches(mutant)) return std::nullopt;
  const std::optional<Kill> kill = compare_with(mutant);
  return !kill && has_wrapped_ ? Kill::undefined : kill;
}

std::optional<Kill> MutantRunner::compare_with(MutantId mutant) {
  const machine::RunOptions options{
      .observes = true, .version = Version::of(mutant), .other = &test_.expected};
  const machine::Run& first = run(options);
  has_wrapped_ = first.has_wrapped;
  if (first.fault) {
    if (first.fault->is_undefined_behaviour())
      return stops_a_processor(*first.fault, unit_.mutants[mutant]) ? Kill::crash : Kill::undefined;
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
    std::vector<Observation>& contents = test_.expected.contents[object];
    if (const Observation* decisive = mark_difference(unit_, contents, seen.contents[object])) {
      if (decisive - contents.data() >= kAssertedParts) keep_asserting(object, *decisive);
      return true;
    }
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
    keep_asserting(object, *decisive);
    return true;
  }
  return false;
}

void MutantRunner::keep_asserting(std::size_t object, const Observation& decisive) {
  std::vector<Place>& places = test_.plan.objects[object].asserted;
  if (std::ranges::count(places, decisive.place) == 0) places.push_back(decisive.place);
}

bool MutantRunner::reports(ProbeId probe, bool surely) {
  const MutantId mutant = unit_.probes[probe].mutant;
  if (unit_.probes[probe].kind != ProbeKind::kill) return infects(mutant);
  const std::optional<Kill> kill = kills(mutant);
  return kill && (!surely || kill != Kill::undefined);
}

}  // namespace logicov::solver
