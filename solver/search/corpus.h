// The plans that showed something new, from which the search goes on and the suite is chosen.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "machine/plan/slot.h"
#include "model/random.h"
#include "solver/search/attempts.h"
#include "solver/search/function_index.h"
#include "solver/search/long_waits.h"
#include "solver/search/progress.h"

namespace logicov::solver {

enum class EntryId : std::uint32_t {};

struct Entry {
  Plan plan;
  Rank rank = Rank::plain;
  bool is_clean = false;
  std::uint64_t steps = 0;
  std::vector<machine::EventId> events;
  std::vector<machine::Slot> slots;  ///< What its run read.
  std::vector<machine::Comparison> comparisons;
  std::vector<machine::TextComparison> texts;
  std::vector<machine::StubUse> stubs;
  std::uint32_t allocations = 0;
  bool ends_abruptly = false;
  std::bitset<32> gives_object;
  bool uses_hardware = false;

  [[nodiscard]] FunctionId focus() const { return plan.calls.back().function; }
};

/// `run` is a traced run of `plan`.
Entry entry_for(const Unit& unit, Plan plan, Rank rank, const machine::Run& run);

/// A run that cannot be a test.
struct Failure {
  machine::Fault fault;
  Plan plan;
  Rank rank = Rank::plain;
  bool is_callers = false;  ///< The plan does what no real caller would, so this is no finding.
};

class Corpus {
 public:
  Corpus(machine::Machine& machine, const FunctionIndex& function_index, Progress& progress);

  enum class Origin {
    mutation,   ///< Kept if it shows something new that may be of use.
    solver,     ///< Kept if it shows anything new.
    seed,       ///< Always kept.
    long_wait,  ///< Like `solver`. No other plan keeps its `wait_steps`.
  };

  /// Runs `plan` and repairs it as needed. Returns whether the last run was clean.
  bool offer(Plan&& plan, Origin origin, std::uint64_t step_limit = machine::RunOptions::kMaxSteps) {
    return offer_in_place(plan, origin, step_limit);
  }
  /// The same, where the caller keeps the plan's memory for its next one.
  bool offer_in_place(Plan& plan, Origin origin, std::uint64_t step_limit);

  /// A run that only counts as work.
  const machine::Run& run(const Plan& plan, const machine::RunOptions& options);

  const Entry& operator[](EntryId id) const { return entries_[index_of(id)]; }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  /// The entries whose runs pass `probe`, and those whose last call is of `function`.
  [[nodiscard]] const std::vector<EntryId>& passing(ProbeId probe) const { return passing_[probe]; }
  [[nodiscard]] const std::vector<EntryId>& calling(FunctionId function) const { return calling_[function]; }
  /// The clean entries that were the first to take an edge or to show an event.
  [[nodiscard]] const std::vector<EntryId>& pioneers() const { return pioneers_; }
  /// Those of them that make an object for a pointer of this type, and could go on with it.
  [[nodiscard]] const std::vector<EntryId>& making(TypeId pointer) { return making_[pointer]; }
  /// Whether a comparison is in the C++ library or in a harness, where it tells little about the unit.
  [[nodiscard]] bool is_incidental(std::uint32_t site) const { return is_incidental_[site / 2]; }
  /// Whether the other result of a comparison that matters is still to be seen.
  [[nodiscard]] bool is_one_sided(const machine::Comparison& comparison) const {
    return comparison.edge ? !has_taken(*comparison.edge)
                           : !has_seen(comparison.site ^ 1U) && !is_incidental(comparison.site);
  }
  /// If clean runs have not yet given a comparison both results, an entry that came near to one.
  [[nodiscard]] std::optional<EntryId> nearest(std::uint32_t comparison);
  [[nodiscard]] bool has_seen(std::uint32_t site) const {
    return site < sites_.size() && sites_[site].is_clean;
  }
  [[nodiscard]] bool has_taken(std::uint32_t edge) const { return std::ranges::min(edges_[edge]) < kFailed; }

  /// For each event that only failing runs have shown, one of them.
  [[nodiscard]] const std::map<machine::EventId, Failure>& spoiled() const { return spoiled_; }
  /// By function, line and cause: the failures for which no repair of the plan was in sight.
  using FailureKey = std::tuple<FunctionId, std::uint32_t, FaultCause, std::string_view>;
  [[nodiscard]] const std::map<FailureKey, Failure>& failures() const { return failures_; }

  /// The steps of all runs so far, and the number of edges and events that they found.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] std::uint64_t discoveries() const { return discoveries_; }

  /// Sample inputs: the user's, and the texts of the project's tests and headers.
  [[nodiscard]] std::span<const std::string> examples() const { return examples_; }
  void set_examples(std::span<const std::string> examples) { examples_ = examples; }

  [[nodiscard]] Attempts& attempts() { return attempts_; }
  [[nodiscard]] machine::Machine& machine() { return machine_; }
  [[nodiscard]] Random& random() { return random_; }

 private:
  /// Twice a rank, and one more for a run that ends abruptly. Above them all is a run that was not clean.
  using Grade = std::uint8_t;
  static constexpr Grade kFailed = 12;
  static constexpr Grade kNever = 13;

  static Grade grade_of(Rank rank, const machine::Run& run) {
    return 2 * static_cast<Grade>(rank) + (run.ends_abruptly() ? 1 : 0);
  }

  struct Site {
    std::uint64_t distance = machine::Run::kFar;
    EntryId entry{};
    bool is_clean = false;
  };

  /// Whether the run has an open event for which no run has been given all its steps.
  bool shows_new_event(const machine::Run& run);
  /// Offers `plan` again with the steps to sit out the wait that has stopped it, if that will end.
  void offer_with_wait(Plan plan);
  bool improves_event(const machine::Run& run, Grade grade);
  bool note_edges(const machine::Run& run, Grade grade);
  bool note_own_edges(const machine::Run& run, FunctionId called);
  bool note_distances(const machine::Run& run);
  bool note_events(const machine::Run& run, Grade grade, bool is_deliberate);
  void note_failure(const Plan& plan, const machine::Run& run, Rank rank, bool is_final);
  /// Removes the calls without which `run`, that of `plan`, still finds all that it is the first to find.
  void drop_idle_calls(Plan& plan, const machine::Run& run, std::uint64_t step_limit);
  [[nodiscard]] bool is_pioneering(const machine::Run& run) const;
  void keep(Plan plan, Rank rank, std::uint64_t step_limit, bool is_pioneer);

  machine::Machine& machine_;
  const FunctionIndex& function_index_;
  Progress& progress_;
  Random random_;
  Attempts attempts_;
  std::span<const std::string> examples_;
  LongWaits long_waits_;

  std::deque<Entry> entries_;
  Table<ProbeId, std::vector<EntryId>> passing_;
  Table<FunctionId, std::vector<EntryId>> calling_;
  std::vector<std::array<Grade, 8>> edges_;  ///< By edge and by how often it was taken.
  std::vector<std::uint8_t>
      own_edges_;                 ///< A bit for each such count, in direct calls of the edge's function.
  std::vector<bool> is_counted_;  ///< By edge: it matters how often a run takes it.
  std::vector<bool> is_incidental_;
  std::vector<EntryId> pioneers_;
  std::map<TypeId, std::vector<EntryId>> making_;
  std::vector<Grade> events_;
  std::vector<Site> sites_;
  std::set<machine::EventId> retried_;
  std::set<std::pair<FunctionId, std::uint32_t>> fault_lines_;
  std::map<machine::EventId, Failure> spoiled_;
  std::map<FailureKey, Failure> failures_;
  std::uint64_t steps_ = 0;
  std::uint64_t endless_steps_ =
      0;  ///< Of runs that got all their steps in vain. They may be a quarter of all.
  std::uint64_t discoveries_ = 0;
};

}  // namespace logicov::solver
