#include "solver/schedule.h"

#include <algorithm>
#include <array>

namespace logicov {
namespace {

/// What a step of work costs each engine: the fuzzer gets about half of the time.
constexpr std::array<Work, 4> kPrices{1, 2, 4, 3};
/// An engine with nothing to do waits this long for the others to change that, and twice as long each time.
constexpr Work kFirstWait = 200'000;
constexpr unsigned kMaxDoublings = 9;
/// A limit is raised this often before the engine is taken to be at its end.
constexpr unsigned kMaxRound = 9;
constexpr Work kLeastPatience = 30'000'000;

}  // namespace

void Schedule::add(FunctionId function, Work lead) {
  for (const Engine engine : {Engine::fuzzer, Engine::prover, Engine::follower, Engine::finder})
    tasks_.push_back(
        {.function = function, .engine = engine, .charged = engine == Engine::fuzzer ? 0 : lead});
}

Task* Schedule::next(const std::function<bool(FunctionId)>& is_open) {
  std::erase_if(tasks_, [&](const Task& task) { return !is_open(task.function); });
  const Work patience = kLeastPatience + 10 * work_at_last_fruit_;
  const bool has_hope = work_ - work_at_last_fruit_ < patience ||
                        std::ranges::any_of(
                            tasks_,
                            [](const Task& task) {
                              return task.idle_turns == 0 || (task.is_limited && task.round < kMaxRound);
                            });
  return has_hope && !tasks_.empty() ? &*std::ranges::min_element(tasks_, {}, &Task::charged) : nullptr;
}

void Schedule::charge(Task& task, Turn turn, bool was_fruitful) {
  const Work price = turn.work * kPrices[static_cast<std::size_t>(task.engine)];
  work_ += turn.work;
  task.is_limited = turn.is_limited;
  if (was_fruitful) {
    work_at_last_fruit_ = work_;
    task.charged += price / 4;
    task.idle_turns = task.idle_work = 0;
    return;
  }
  const Work wait = kFirstWait << std::min(task.idle_turns++, kMaxDoublings);
  task.charged += task.engine == Engine::fuzzer && turn.work != 0 ? price : std::max(price, wait);
  task.idle_work += turn.work;
  if (turn.is_limited) task.round = std::min(task.round + 1, kMaxRound);
}

}  // namespace logicov
