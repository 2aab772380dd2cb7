#include "solver/suite/variants.h"

#include <algorithm>

#include "machine/plan/editing.h"
#include "model/outcome.h"
#include "solver/search/bounded_search.h"
#include "solver/search/mutator.h"
#include "solver/suite/making.h"
#include "solver/suite/shrink.h"
#include "solver/suite/suite.h"
#include "solver/symbolic/explore.h"

namespace logicov::solver {
namespace {

constexpr unsigned kMutations = 400;

bool reports(machine::Machine& machine, const Plan& plan, machine::EventId event) {
  const machine::Run& run = machine.run(plan);
  return !run.fault && std::ranges::count(run.events, event) != 0;
}

/// The shortest start of `plan` that reports `event`, which the whole plan does.
Plan up_to_first(machine::Machine& machine, Plan plan, machine::EventId event) {
  for (Plan shorter = plan; shorter.calls.size() > 1; plan = shorter) {
    shorter.calls.pop_back();
    if (!reports(machine, shorter, event)) break;
  }
  std::uint32_t& repeats = plan.calls.back().repeats;
  repeats = *std::ranges::partition_point(std::views::iota(1U, repeats + 1),
                                          [&, most = repeats](std::uint32_t count) {
                                            repeats = count;
                                            return count < most && !reports(machine, plan, event);
                                          });
  return plan;
}

/// Plans that report one event, and differ in what their runs read.
class Variants {
 public:
  enum class Aim { other_inputs, no_sign_shifts };

  Variants(Corpus& corpus, const FunctionIndex& function_index, Event event, Plan first, Aim aim,
           const Budget& budget)
      : aim_(aim),
        corpus_(corpus),
        function_index_(function_index),
        machine_(corpus.machine()),
        event_(std::move(event)),
        budget_(budget) {
    remember(std::move(first));
  }

  std::optional<Plan> next() {
    std::optional<Plan> found = by_mutation();
    if (!found) found = by_solving();
    if (!found) return std::nullopt;
    remember(shrink(
        machine_, *std::move(found),
        [&](const Plan& plan, const machine::Run& run) { return is_new(plan, run); }, budget_));
    return plans_.back();
  }

 private:
  /// The values that a run read, with pointers told only from null.
  using Inputs = std::vector<std::pair<Value::Kind, Word>>;

  [[nodiscard]] Inputs inputs_of(const Plan& plan, const machine::Run& run) const {
    Inputs inputs;
    for (const machine::Slot& slot : machine::slots_read(machine_.program().unit, plan, run)) {
      const Value value = machine::value_in(machine_.program(), plan, slot);
      inputs.emplace_back(value.kind, value.bits);
    }
    return inputs;
  }

  void remember(Plan plan) {
    known_.insert(inputs_of(plan, machine_.run(plan)));
    plans_.push_back(std::move(plan));
  }

  [[nodiscard]] bool is_new(const Plan& plan, const machine::Run& run) const {
    if (aim_ == Aim::no_sign_shifts &&
        (run.shifts_into_sign || function_index_.rank_of(plan) > function_index_.rank_of(plans_.front())))
      return false;
    const auto is_wanted = [&](machine::EventId id) { return machine_.events()[id] == event_; };
    // One more call before the same one is no new answer.
    const bool is_longer = plan.calls.size() > plans_.front().calls.size() ||
                           plan.calls.back().repeats > plans_.front().calls.back().repeats;
    return !run.fault && !is_longer && run.calls_made == plan.calls.size() &&
           std::ranges::any_of(run.events, is_wanted) && !known_.contains(inputs_of(plan, run));
  }

  std::optional<Plan> by_mutation() {
    const machine::Run& run = machine_.run(plans_.back());
    const Entry parent{.plan = plans_.back(),
                       .slots = machine::slots_read(machine_.program().unit, plans_.back(), run)};
    Mutator mutator(corpus_, function_index_, parent, true);
    for (unsigned tries = 0; tries < kMutations && !budget_.is_spent(); ++tries) {
      Plan plan = mutator.next();
      machine::tidy(plan);
      if (is_new(plan, machine_.run(plan, {.step_limit = 100'000}))) return plan;
    }
    return std::nullopt;
  }

  std::optional<Plan> by_solving() {
    const machine::Program& program = machine_.program();
    const Level level{aim_ == Aim::other_inputs ? 3U : 1U, true, budget_};
    Terms terms;
    Holes holes(program, terms, plans_.front());
    const Trace trace = explore_plan(program, terms, holes, level.bounds());
    std::vector<Term> conditions{trace.is_clean,
                                 Goals(program.unit, terms, trace).reports(event_.probe, event_.row)};
    if (aim_ == Aim::no_sign_shifts) conditions.push_back(trace.is_portable);
    for (const Plan& plan : plans_) {
      Term differs = Term::no;
      for (const auto& [slot, hole] : holes.all()) {
        const bool is_comparable = plan.objects.size() == plans_.front().objects.size() &&
                                   plan.calls.size() == plans_.front().calls.size();
        if (is_comparable && slot.kind != machine::Slot::Kind::write)
          differs = terms.either(
              differs, terms.negate(terms.equals(hole, machine::value_in(program, plan, slot).bits)));
      }
      if (differs != Term::no) conditions.push_back(differs);
    }
    Solver solver(terms);
    if (solver.check(conditions, level.query()) != Satisfiable::yes) return std::nullopt;
    Plan plan = plan_from_model(terms, holes, solver, conditions);
    return is_new(plan, machine_.run(plan)) ? std::optional(plan) : std::nullopt;
  }

  Aim aim_;
  Corpus& corpus_;
  const FunctionIndex& function_index_;
  machine::Machine& machine_;
  Event event_;
  const Budget& budget_;
  std::vector<Plan> plans_;
  std::set<Inputs> known_;
};

}  // namespace

std::optional<Plan> without_sign_shifts(Corpus& corpus, const FunctionIndex& function_index,
                                        const Event& event, Plan plan, const Budget& budget) {
  return Variants(corpus, function_index, event, std::move(plan), Variants::Aim::no_sign_shifts, budget)
      .next();
}

void end_tests_at_their_rows(machine::Machine& machine, const Budget& budget, Report& report) {
  // The single calls of a pair stay alike. Any other test loses all that its row does not need.
  const auto end_at = [&](std::size_t& test, machine::EventId event, bool has_variants, bool is_alone) {
    const Plan whole = stored_test_of(report, report.tests[test]).plan;
    const Plan start = up_to_first(machine, whole, event);
    if (start == whole && (has_variants || (!is_alone && whole.calls.size() == 1))) return;
    const Acceptance acceptance = [&](const Plan& /*plan*/, const machine::Run& run) {
      return !run.fault && std::ranges::count(run.events, event) != 0;
    };
    Plan plan = up_to_first(machine, shrink(machine, start, acceptance, budget), event);
    machine::tidy(plan);
    test = report.tests.size();
    report.tests.push_back(make_test(machine, std::move(plan)));
  };
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    const ProbeId probe = report.requirements[index].probe;
    if (report.unit.probes[probe].compares_runs()) continue;
    for (Evidence& evidence : report.verdicts[index].evidence) {
      if (!evidence.given.empty()) continue;
      const machine::EventId event = machine.id_of({probe, evidence.row});
      // Variants would all shrink to one.
      const bool has_variants = !evidence.others.empty();
      end_at(evidence.test, event, has_variants, report.verdicts[index].evidence.size() == 1);
      for (std::size_t& other : evidence.others) end_at(other, event, has_variants, false);
    }
  }
}

void add_variants(Corpus& corpus, const FunctionIndex& function_index, unsigned count, const Budget& budget,
                  Report& report) {
  std::map<Event, std::vector<std::size_t>> done;
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    for (Evidence& evidence : report.verdicts[index].evidence) {
      const Event event{report.requirements[index].probe, evidence.row};
      const auto [entry, is_first] = done.try_emplace(event);
      Variants variants(corpus, function_index, event, report.tests[evidence.test].plan,
                        Variants::Aim::other_inputs, budget);
      while (is_first && entry->second.size() + 1 < count) {
        std::optional<Plan> plan = variants.next();
        if (!plan) break;
        entry->second.push_back(report.tests.size());
        report.tests.push_back(make_test(corpus.machine(), *std::move(plan)));
      }
      evidence.others = entry->second;
    }
  }
}

}  // namespace logicov::solver
