#include "solver/suite/variants.h"

#include <algorithm>

#include "solver/goals/finder.h"
#include "solver/plan/editing.h"
#include "solver/search/mutator.h"
#include "solver/suite/shrink.h"
#include "solver/suite/suite.h"
#include "solver/symbolic/explore.h"

namespace logicov {
namespace {

constexpr unsigned kMutations = 400;

/// Plans that report one event, and differ in what their runs read.
class Variants {
 public:
  Variants(Corpus& corpus, const Survey& survey, Event event, Plan first, const Budget& budget)
      : corpus_(corpus),
        survey_(survey),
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
        machine_, *std::move(found), [&](const Plan& plan, const Run& run) { return is_new(plan, run); },
        budget_));
    return plans_.back();
  }

 private:
  /// The values that a run read, with pointers told only from null.
  using Inputs = std::vector<std::pair<Value::Kind, Word>>;

  [[nodiscard]] Inputs inputs_of(const Plan& plan, const Run& run) const {
    Inputs inputs;
    for (const Slot& slot : slots_read(machine_.program().unit, plan, run)) {
      const Value value = value_in(machine_.program(), plan, slot);
      inputs.emplace_back(value.kind, value.bits);
    }
    return inputs;
  }

  void remember(Plan plan) {
    known_.insert(inputs_of(plan, machine_.run(plan)));
    plans_.push_back(std::move(plan));
  }

  [[nodiscard]] bool is_new(const Plan& plan, const Run& run) const {
    const auto is_wanted = [&](EventId id) { return machine_.events()[id] == event_; };
    return !run.fault && run.calls_made == plan.calls.size() && std::ranges::any_of(run.events, is_wanted) &&
           !known_.contains(inputs_of(plan, run));
  }

  std::optional<Plan> by_mutation() {
    const Run& run = machine_.run(plans_.back());
    const Entry parent{.plan = plans_.back(),
                       .slots = slots_read(machine_.program().unit, plans_.back(), run)};
    Mutator mutator(corpus_, survey_, parent, true);
    for (unsigned tries = 0; tries < kMutations && !budget_.is_spent(); ++tries) {
      Plan plan = mutator.next();
      tidy(plan);
      if (is_new(plan, machine_.run(plan, {.step_limit = 100'000}))) return plan;
    }
    return std::nullopt;
  }

  std::optional<Plan> by_solving() {
    const Program& program = machine_.program();
    const Level level{3, true, budget_};
    Terms terms;
    Holes holes(program, terms, plans_.front());
    const Trace trace = explore_plan(program, terms, holes, level.bounds());
    std::vector<Term> conditions{trace.is_clean,
                                 Goals(program.unit, terms, trace).reports(event_.probe, event_.row)};
    for (const Plan& plan : plans_) {
      Term differs = Term::no;
      for (const auto& [slot, hole] : holes.all()) {
        const bool is_comparable = plan.objects.size() == plans_.front().objects.size() &&
                                   plan.calls.size() == plans_.front().calls.size();
        if (is_comparable && slot.kind != Slot::Kind::write)
          differs =
              terms.either(differs, terms.negate(terms.equals(hole, value_in(program, plan, slot).bits)));
      }
      if (differs != Term::no) conditions.push_back(differs);
    }
    Solver solver(terms);
    if (solver.check(conditions, level.query()) != Satisfiable::yes) return std::nullopt;
    Plan plan = plan_from_model(terms, holes, solver, conditions);
    return is_new(plan, machine_.run(plan)) ? std::optional(plan) : std::nullopt;
  }

  Corpus& corpus_;
  const Survey& survey_;
  Machine& machine_;
  Event event_;
  const Budget& budget_;
  std::vector<Plan> plans_;
  std::set<Inputs> known_;
};

}  // namespace

void add_variants(Corpus& corpus, const Survey& survey, unsigned count, const Budget& budget,
                  Report& report) {
  std::map<Event, std::vector<std::size_t>> done;
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    for (Evidence& evidence : report.verdicts[index].evidence) {
      const Event event{report.requirements[index].probe, evidence.row};
      const auto [entry, is_first] = done.try_emplace(event);
      Variants variants(corpus, survey, event, report.tests[evidence.test].plan, budget);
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

}  // namespace logicov
