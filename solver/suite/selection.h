// Which of some candidate tests are needed, and for what.
#pragma once

#include <map>

#include "model/outcome.h"
#include "solver/search/corpus.h"

namespace logicov::solver {

struct Candidate {
  Plan plan;
  Rank rank = Rank::plain;
  std::vector<machine::EventId> events;
  bool ends_abruptly = false;
  const StoredTest* earlier = nullptr;    ///< Set if it is a test that the user has already.
  std::optional<DetectedChange> detects;  ///< With one, it stays though no requirement needs it.
  bool is_reserve = false;                ///< It serves only where no other can.
  std::string outcome;                    ///< As `outcome_of` gives it, once that is known.

  [[nodiscard]] unsigned generation() const {
    return is_given() ? 0 : earlier != nullptr ? earlier->generation : StoredTest::kNewest;
  }

  /// It stands for all the user's own tests, and so costs nothing.
  [[nodiscard]] bool is_given() const { return plan.calls.empty(); }
};

class Selection {
 public:
  /// `wanted` are the indices of the requirements that the candidates together meet.
  Selection(const machine::Events& events, const FunctionIndex& function_index,
            std::span<const Requirement> requirements, std::vector<std::size_t> wanted)
      : events_(events),
        function_index_(function_index),
        requirements_(requirements),
        wanted_(std::move(wanted)) {}

  /// Few candidates that meet each requirement in the least contrived way that any does.
  [[nodiscard]] std::vector<Candidate> choose(std::vector<Candidate> candidates) const;

  /// Drops new candidates, the most contrived first, until each one is needed.
  [[nodiscard]] std::vector<Candidate> prune(std::vector<Candidate> candidates) const;

  /// For each wanted requirement, its rows and the candidates that show them.
  struct Use {
    std::size_t candidate = 0;
    machine::EventId event{};
  };
  [[nodiscard]] std::map<std::size_t, std::vector<Use>> assign(
      const std::vector<Candidate>& candidates) const;

 private:
  /// The rows of one probe, each with the candidates that report it.
  struct Shown {
    std::vector<Row> rows;
    std::vector<machine::EventId> events;
    std::vector<std::vector<std::size_t>> by;
  };
  /// Lower is better: the rank, and then whether the last call has anything to do with `function`.
  [[nodiscard]] unsigned cost_of(const Candidate& candidate, FunctionId function) const;
  [[nodiscard]] std::map<ProbeId, Shown> index(const std::vector<Candidate>& candidates) const;

  const machine::Events& events_;
  const FunctionIndex& function_index_;
  std::span<const Requirement> requirements_;
  std::vector<std::size_t> wanted_;
};

}  // namespace logicov::solver
