// Which requirements the rows seen so far meet, and which are settled in another way.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "model/report.h"

namespace logicov::solver {

class Progress {
 public:
  Progress(const Unit& unit, std::span<const Requirement> requirements);

  /// Whether a test with this event, which is new, would be worth keeping.
  [[nodiscard]] bool wants(const Event& event) const;
  /// Adds an event of a clean run.
  void add(const Event& event);
  void settle(std::size_t requirement, Verdict verdict);

  [[nodiscard]] std::span<const Requirement> requirements() const { return requirements_; }
  [[nodiscard]] const std::vector<Verdict>& verdicts() const { return verdicts_; }
  [[nodiscard]] bool is_open(std::size_t requirement) const {
    return verdicts_[requirement].status == Status::unknown;
  }
  [[nodiscard]] std::size_t open_count() const { return open_count_; }
  [[nodiscard]] std::vector<std::size_t> open_in(FunctionId function) const;
  [[nodiscard]] bool has_open_in(FunctionId function) const { return open_counts_[function] != 0; }
  /// The requirements that a test met after they had been proved infeasible, which is a fault of ours.
  [[nodiscard]] const std::vector<std::size_t>& contradicted() const { return contradicted_; }
  /// Whether anything is open at `probe` or, for a predicate's, at one of its clauses.
  [[nodiscard]] bool has_open_at(ProbeId probe) const;

  [[nodiscard]] const std::vector<Row>& rows_of(ProbeId probe) const { return rows_[probe]; }
  /// The rows that fit one set of a way, as indices into `rows_of`.
  [[nodiscard]] const std::vector<std::size_t>& fitting(std::size_t requirement, std::size_t way,
                                                        std::size_t set) const {
    return fitting_[requirement][way][set];
  }

 private:
  /// Whether single runs can meet it. No other counts among the open ones of its function.
  [[nodiscard]] bool is_sought(std::size_t requirement) const;
  [[nodiscard]] bool completes(std::size_t requirement, std::size_t way, std::size_t set,
                               const Row& row) const;

  const Unit& unit_;
  std::span<const Requirement> requirements_;
  std::vector<Verdict> verdicts_;
  std::size_t open_count_ = 0;
  Table<ProbeId, std::vector<Row>> rows_;
  Table<ProbeId, std::vector<std::size_t>> at_probe_;
  Table<FunctionId, std::vector<std::size_t>> in_function_;
  Table<FunctionId, std::size_t> open_counts_;
  std::vector<std::size_t> contradicted_;
  std::vector<std::vector<std::array<std::vector<std::size_t>, 2>>> fitting_;
};

}  // namespace logicov::solver
