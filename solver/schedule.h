// Shares the work among the engines and the functions, so that no hard one starves another.
#pragma once

#include <functional>
#include <vector>

#include "model/id.h"
#include "solver/budget.h"

namespace logicov {

enum class Engine { fuzzer, prover, follower, finder };

/// One engine's efforts on one function.
struct Task {
  FunctionId function{};
  Engine engine = Engine::fuzzer;
  unsigned round = 0;  ///< How often it has been limited in vain.
  unsigned idle_turns = 0;
  Work idle_work = 0;  ///< Since it last found something.
  Work charged = 0;
  bool is_limited = false;
};

/// The task that has had least of its share goes next. Work is counted, not timed, so the order repeats.
class Schedule {
 public:
  /// The fuzzer starts ahead of the other engines by `lead`.
  void add(FunctionId function, Work lead);

  /// Nothing once no function `is_open`, or more work is unlikely to find anything.
  Task* next(const std::function<bool(FunctionId)>& is_open);
  void charge(Task& task, Turn turn, bool was_fruitful);

 private:
  std::vector<Task> tasks_;
  Work work_ = 0;
  Work work_at_last_fruit_ = 0;
};

}  // namespace logicov
