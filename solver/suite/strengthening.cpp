#include "solver/suite/strengthening.h"

#include "machine/plan/editing.h"
#include "solver/suite/making.h"
#include "solver/suite/mutant_runner.h"
#include "solver/suite/mutant_search.h"
#include "solver/suite/telling_values.h"

#include <algorithm>
#include <functional>
#include <list>
#include <map>
#include <ranges>

namespace logicov::solver {
namespace {

/// The most that the search may take for each mutant.
constexpr Work kWorkPerMutant = 500'000;
/// A longer test would take the work of many short ones.
constexpr std::uint64_t kMaxStepsOfTest = 200'000;

class Strengthener {
 public:
  Strengthener(machine::Machine& machine, const FunctionIndex& function_index, const StrengthTask& task)
      : machine_(machine),
        function_index_(function_index),
        unit_(function_index.unit()),
        task_(task),
        progress_(unit_, task.kills),
        corpus_(machine, function_index, progress_),
        search_(corpus_, function_index, progress_, false) {}

  std::vector<StoredTest> run(const Budget& budget) {
    const Budget searching = budget.first_part(2, 3);
    search_.set_budget(searching);
    start(searching);
    const Work work = std::min(kWorkPerMutant * (task_.kills.size() + 20), budget.expected_work / 2);
    search_.search(searching, {.settles_all = false, .work = work}, [] {});
    for (const Candidate& killing_test : search_.killing_tests()) {
      Member& member = add(killing_test, {});
      std::ranges::copy_if(killing_test.events, std::inserter(member.duties, member.duties.end()),
                           [&](machine::EventId event) { return compares_runs(machine_, event); });
    }
    concentrate_duties(budget.first_part(1, 2));
    drop_weakest();
    return finish(budget);
  }

 private:
  struct Member {
    Candidate candidate;
    Duties duties;
    bool is_shrunk = false;
    std::optional<MutantRunner> runner;
  };

  Member& add(const Candidate& candidate, Duties duties) {
    Member& member = members_.emplace_back(Member{candidate, std::move(duties)});
    member.runner.emplace(machine_, candidate.plan);
    return member;
  }

  bool is_short(const Plan& plan) {
    return plan.wait_steps == 0 && machine_.run(plan).steps <= kMaxStepsOfTest;
  }

  /// Each test is tried as it is, and then with values that say more.
  void start(const Budget& budget) {
    for (const Plan& plan : task_.earlier) {
      if (!budget.is_spent() && is_short(plan)) search_.try_on_all(plan);
    }
    for (std::size_t index = 0; index < task_.tests.size(); ++index) {
      Member& member = add(task_.tests[index], task_.duties[index]);
      member.is_shrunk = true;
      if (budget.is_spent() || !is_short(member.candidate.plan)) continue;
      for (const machine::EventId kill : search_.try_on_all(member.candidate.plan))
        member.duties.insert(kill);
    }
    for (const Candidate& test : task_.tests) {
      if (budget.is_spent() || !is_short(test.plan)) continue;
      const Entry parent = entry_for(unit_, test.plan, test.rank, machine_.last_run());
      Plan plan = with_telling_values(corpus_, function_index_, parent, 0);
      machine::tidy(plan);
      if (machine_.run(plan).fault) continue;
      search_.try_plan(plan);
      corpus_.offer(std::move(plan), Corpus::Origin::seed);
      corpus_.offer(Plan(test.plan), Corpus::Origin::seed);
    }
  }

  /// Whether `other` can do this duty of `owner` as well.
  bool can_take(Member& other, const Member& owner, machine::EventId duty, bool is_sure) {
    if (compares_runs(machine_, duty)) return other.runner->reports(machine_.events()[duty].probe, is_sure);
    const Candidate& own = owner.candidate;
    return other.candidate.rank <= own.rank && (own.ends_abruptly || !other.candidate.ends_abruptly) &&
           other.candidate.plan.calls.back().function == own.plan.calls.back().function &&
           std::ranges::count(other.candidate.events, duty) != 0;
  }

  /// From the member with the fewest duties on, each hands to the others what they can do too.
  void concentrate_duties(const Budget& budget) {
    std::vector<Member*> order;
    for (Member& member : members_) order.push_back(&member);
    // The first tests have the plainest values, and so are the likeliest to be outdone.
    std::ranges::sort(order, {}, [](const Member* member) {
      return std::tuple<bool, std::size_t, const Plan&>(!member->is_shrunk, member->duties.size(),
                                                        member->candidate.plan);
    });
    for (Member* owner : order) {
      std::vector<Member*> others;
      std::ranges::copy_if(order | std::views::reverse, std::back_inserter(others),
                           [&](const Member* other) { return other != owner && !other->duties.empty(); });
      std::map<machine::EventId, Member*> takers;
      const auto find_taker = [&](machine::EventId duty) {
        if (budget.is_spent()) return false;
        const bool is_sure =
            compares_runs(machine_, duty) && owner->runner->reports(machine_.events()[duty].probe, true);
        const auto taker = std::ranges::find_if(
            others, [&](Member* other) { return can_take(*other, *owner, duty, is_sure); });
        if (taker == others.end()) return false;
        takers[duty] = *taker;
        // The same one mostly takes the next duty too.
        std::rotate(others.begin(), taker, taker + 1);
        return true;
      };
      const auto is_row = [&](machine::EventId duty) { return !compares_runs(machine_, duty); };
      if (!std::ranges::all_of(owner->duties | std::views::filter(is_row), find_taker)) continue;
      for (const machine::EventId duty : owner->duties | std::views::filter(std::not_fn(is_row)))
        find_taker(duty);
      // A first test that stays is shrunk already, and had better stay as it is.
      if (owner->is_shrunk && takers.size() < owner->duties.size()) continue;
      for (const auto& [duty, taker] : takers) {
        owner->duties.erase(duty);
        taker->duties.insert(duty);
      }
    }
    std::erase_if(members_, [](const Member& member) { return member.duties.empty(); });
  }

  void drop_weakest() {
    const std::size_t most = task_.tests.size() + std::max<std::size_t>(task_.tests.size(), 2);
    const auto worth = [&](const Member& member) {
      std::size_t sum = 0;
      for (const machine::EventId duty : member.duties)
        sum += compares_runs(machine_, duty) ? 1 : task_.kills.size() + 1;
      return sum;
    };
    members_.sort([&](const Member& a, const Member& b) { return worth(a) > worth(b); });
    while (members_.size() > most && worth(members_.back()) <= task_.kills.size()) members_.pop_back();
  }

  std::vector<StoredTest> finish(const Budget& budget) {
    std::vector<StoredTest> tests;
    for (Member& member : members_) {
      if (!member.is_shrunk) {
        shrink_candidate(machine_, function_index_, member.candidate, member.duties, budget);
        member.candidate.plan =
            with_more_in_view(machine_, function_index_, std::move(member.candidate.plan));
      }
      if (is_short(member.candidate.plan) && !budget.is_spent())
        member.candidate.plan = without_vanishing_terms(
            machine_, member.candidate.plan,
            DutyCheck(machine_, function_index_, member.candidate, member.duties), budget);
      // The runner makes the test assert what tells each mutant apart.
      MutantRunner runner(machine_, member.candidate.plan);
      std::optional<DetectedChange> detects;
      unsigned best = 0;
      for (const machine::EventId duty : member.duties) {
        if (!compares_runs(machine_, duty)) continue;
        const MutantId id = unit_.probes[machine_.events()[duty].probe].mutant;
        const std::optional<Kill> kill = runner.kills(id);
        const Mutant& mutant = unit_.mutants[id];
        // A lone constant or variable says little of where it stands.
        const unsigned clarity = !kill                                            ? 0
                                 : kill != Kill::assertion                        ? 1
                                 : mutant.kind == "relational"                    ? 4
                                 : mutant.original.find(' ') != std::string::npos ? 3
                                                                                  : 2;
        if (clarity > best)
          std::tie(best, detects) = std::pair(clarity, DetectedChange{mutant.original, mutant.replacement});
      }
      const Test& test = runner.test();
      StoredTest& stored = tests.emplace_back(StoredTest{.plan = test.plan, .detects = detects});
      stored.plan.calls.resize(test.plan.calls.size() - test.checks);
      if (std::ranges::count(tests, stored.plan, &StoredTest::plan) > 1) tests.pop_back();
    }
    return tests;
  }

  machine::Machine& machine_;
  const FunctionIndex& function_index_;
  const Unit& unit_;
  const StrengthTask& task_;
  Progress progress_;
  Corpus corpus_;
  MutantSearch search_;
  std::list<Member> members_;
};

}  // namespace

std::vector<StoredTest> strengthen(machine::Machine& machine, const FunctionIndex& function_index,
                                   const StrengthTask& task, const Budget& budget) {
  return Strengthener(machine, function_index, task).run(budget);
}

}  // namespace logicov::solver
