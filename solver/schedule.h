// Shares the work among the engines, and each engine's among the functions, so that no hard one starves
// another.
#pragma once

#include <array>
#include <functional>
#include <string_view>
#include <vector>

#include "model/id.h"
#include "solver/smt/budget.h"

namespace logicov::solver {

enum class Engine { fuzzer, prover, concolic_search, bounded_search };

constexpr std::string_view name_of(Engine engine) {
  constexpr std::array kNames{"fuzzer", "prover", "concolic search", "bounded search"};
  return kNames[static_cast<std::size_t>(engine)];
}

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

/// What a turn found.
struct Yield {
  std::size_t settled = 0;  ///< Requirements.
  bool went_further = false;
  std::size_t open = 0;  ///< What is left in its function.
};

/// Whoever has had least of their share goes next. Work is counted, not timed, so the order repeats.
class Schedule {
 public:
  /// The fuzzer starts ahead of the other engines by a part of `lead`, and again whenever it settles
  /// something.
  Schedule(const std::vector<FunctionId>& functions, Work lead, Work expected_work);

  /// Nothing once no function `is_open`, or more work is unlikely to find anything.
  Task* next(const std::function<bool(FunctionId)>& is_open);
  void charge(Task& task, Turn turn, Yield yield);

  [[nodiscard]] bool has_long_settled_nothing() const { return work_ > 3 * work_at_last_verdict_; }

 private:
  static constexpr std::size_t kEngines = 4;

  void hold_back_solvers(Work lead);

  Work lead_;
  Work longest_delay_;
  std::array<bool, kEngines> has_worked_{};
  std::array<std::vector<Task>, kEngines> tasks_;
  std::array<Work, kEngines> charged_{};
  Work work_ = 0;
  Work work_at_last_progress_ = 0;
  Work work_at_last_verdict_ = 0;
};

}  // namespace logicov::solver
