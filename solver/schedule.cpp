#include "solver/schedule.h"

#include <algorithm>
#include <array>

namespace logicov::solver {
namespace {

/// What a step of work costs the fuzzer, the prover, the concolic and the bounded search. The fuzzer gets
/// about half of the time.
constexpr std::array<Work, 4> kPrices{1, 4, 6, 7};
/// An engine with nothing to do waits this long for the others to change that, and twice as long each time.
constexpr Work kFirstWait = 200'000;
constexpr unsigned kMaxDoublings = 9;
/// Even a turn that finds nothing to do takes time.
constexpr Work kWorkPerTurn = 2'000;
/// A limit is raised this often before the engine gives up.
constexpr unsigned kMaxRound = 9;
/// What settling one requirement earns an engine.
constexpr Work kReward = 6'000'000;
constexpr Work kMinWorkWithoutProgress = 30'000'000;
/// The lead is the work that the fuzzer may do before Z3 gets a turn. This is about what such a turn costs.
constexpr Work kMaxRenewedLead = 10'000'000;

}  // namespace

Schedule::Schedule(const std::vector<FunctionId>& functions, Work lead, Work expected_work)
    : lead_(lead), longest_delay_(expected_work / 8) {
  hold_back_solvers(std::min(lead / 2, expected_work / 16));
  for (std::size_t engine = 0; engine < kEngines; ++engine) {
    for (const FunctionId function : functions)
      tasks_[engine].push_back({function, static_cast<Engine>(engine)});
  }
}

void Schedule::hold_back_solvers(Work lead) {
  for (std::size_t engine = 1; engine < kEngines; ++engine) {
    // A fuzzer that gets on, but slowly, must not keep them from ever having a turn.
    if (has_worked_[engine] || work_ <= longest_delay_)
      charged_[engine] = std::max(charged_[engine], charged_.front() + lead);
  }
}

Task* Schedule::next(const std::function<bool(FunctionId)>& is_open) {
  bool may_settle_more =
      work_ - work_at_last_progress_ < kMinWorkWithoutProgress + 10 * work_at_last_progress_;
  for (std::vector<Task>& tasks : tasks_) {
    std::erase_if(tasks, [&](const Task& task) { return !is_open(task.function); });
    may_settle_more |= std::ranges::any_of(tasks, [](const Task& task) {
      return task.idle_turns == 0 || (task.is_limited && task.round < kMaxRound);
    });
  }
  std::vector<Task>& tasks = tasks_[std::ranges::min_element(charged_) - charged_.begin()];
  return may_settle_more && !tasks.empty() ? &*std::ranges::min_element(tasks, {}, &Task::charged) : nullptr;
}

void Schedule::charge(Task& task, Turn turn, Yield yield) {
  const auto engine = static_cast<std::size_t>(task.engine);
  const Work price = turn.work * kPrices[engine];
  // A function with much left gets more of the runs.
  const Work shares = task.engine == Engine::fuzzer ? 1 + yield.open / 6 : 1;
  work_ += turn.work + kWorkPerTurn;
  task.is_limited = turn.is_limited;
  has_worked_[engine] = true;
  if (yield.settled != 0) work_at_last_verdict_ = work_;
  if (yield.settled != 0 || yield.went_further) {
    work_at_last_progress_ = work_;
    if (task.engine == Engine::fuzzer && yield.settled != 0)
      hold_back_solvers(std::min(lead_, kMaxRenewedLead));
    // What the prover settles, the other engines would search for in vain.
    charged_[engine] +=
        (price - std::min(price, kReward * yield.settled)) / (task.engine == Engine::prover ? 8 : 2);
    task.charged += price / 4 / shares;
    task.idle_turns = task.idle_work = 0;
    return;
  }
  const Work wait = kFirstWait << std::min(task.idle_turns++, kMaxDoublings);
  const bool never_waits = task.engine == Engine::fuzzer && turn.work != 0;
  charged_[engine] += never_waits ? price : std::max(price, wait / tasks_[engine].size() + 1);
  task.charged += never_waits ? price / shares : std::max(price, wait);
  task.idle_work += turn.work;
  if (turn.is_limited) task.round = std::min(task.round + 1, kMaxRound);
}

}  // namespace logicov::solver
