// Decides terms with Z3. Work is bounded by Z3's own count of steps, so that answers repeat.
//
//   Solver solver(terms);
//   if (solver.check(std::array{small}, effort) == Satisfiable::yes) use(solver.value(x));
#pragma once

#include <chrono>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "solver/smt/budget.h"
#include "solver/smt/terms.h"

namespace logicov::solver {

enum class Satisfiable { yes, no, unknown };

struct Effort {
  std::uint64_t steps = 10'000'000;
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
  const std::atomic<bool>* interrupted = nullptr;
  /// A larger question is not asked, since Z3 cannot be stopped while it takes one in.
  std::uint64_t gates = std::numeric_limits<std::uint64_t>::max();
  Work work = std::numeric_limits<Work>::max();  ///< Lowers `steps` for a large question.
};

class Solver {
 public:
  explicit Solver(const Terms& terms);
  ~Solver();
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  [[nodiscard]] const Terms& terms() const { return terms_; }

  /// Whether all of `conditions` can hold. What is learnt is kept for later questions.
  Satisfiable check(std::span<const Term> conditions, Effort effort);
  /// The same, but it starts afresh and simplifies the whole question first.
  Satisfiable check_alone(std::span<const Term> conditions, Effort effort);

  /// After `yes`.
  Word value(Term term);
  /// After `no`: some of the conditions that already cannot hold together.
  [[nodiscard]] const std::vector<Term>& conflict() const;
  /// What all checks so far have taken.
  [[nodiscard]] Work work() const;

  /// The question as a stand-alone SMT-LIB script.
  std::string script(std::span<const Term> conditions);

 private:
  struct Session;
  Session& session();

  const Terms& terms_;
  std::unique_ptr<Session> session_;  ///< Made for the first question.
};

}  // namespace logicov::solver
