// Search without a solver: it meets the easy requirements in microseconds each.
#pragma once

#include <map>
#include <unordered_map>

#include "model/statistics.h"
#include "solver/search/comparison_sweep.h"
#include "solver/search/corpus.h"
#include "solver/search/level.h"
#include "solver/search/mutator.h"

namespace logicov::solver {

class Fuzzer {
 public:
  Fuzzer(Corpus& corpus, const FunctionIndex& function_index, const Progress& progress)
      : corpus_(corpus),
        function_index_(function_index),
        progress_(progress),
        unit_(corpus.machine().program().unit) {}

  /// Offers the first plans that call `function`: alone, and after each function that builds its records.
  void seed(FunctionId function);

  /// Spends about `steps` on plans that run `function`, or less once nothing in it is open.
  void search(FunctionId function, std::uint64_t steps, const Level& level);

  /// The same whether or not anything is open, for the sake of more varied runs.
  void explore(FunctionId function, std::uint64_t steps, const Level& level);

  /// Adds a line for each rule of the mutator.
  void add_statistics(Statistics& statistics) const;

 private:
  void seed_with_objects(const Plan& alone);
  /// For a rule whose plans are dear: its share of the work follows its share of the plans that were kept,
  /// once it has had `free_work`.
  [[nodiscard]] bool has_room(MutationRule rule, Work free_work = 0) const;
  void breed(EntryId id, const Level& level);
  void seed_with_console(const Plan& alone);
  /// Puts each example into each text of a few plans that lead to `function`, until the corpus has done
  /// `end`.
  void try_examples(FunctionId function, std::uint64_t end);
  void give_examples_by_stubs(FunctionId entry, const Plan& shape, std::uint64_t end);
  std::optional<EntryId> draw_parent(FunctionId function, const std::vector<std::size_t>& open);
  /// Of a few draws, the one that is quickest to run and has been a parent least often.
  std::optional<EntryId> pick_parent(FunctionId function, const std::vector<std::size_t>& open);

  /// Calls a function that leads to `function` on objects that other plans have built.
  void reuse_objects(FunctionId function, const Level& level);
  /// The same for C, where the earlier calls have left state in globals or in records.
  void reuse_state(FunctionId called);
  /// Adds what `action` takes and yields to the statistics of `rule`.
  template <class Action>
  void counted(MutationRule rule, Action action);
  /// It may change `plan`.
  void offer(Plan& plan, MutationRule rule, std::uint64_t step_limit);

  Corpus& corpus_;
  const FunctionIndex& function_index_;
  const Progress& progress_;
  ComparisonSweep sweep_{corpus_, function_index_};
  const Unit& unit_;
  std::unordered_map<EntryId, std::uint64_t> uses_;
  std::map<FunctionId, std::set<const Entry*>>
      separated_;  ///< The entries from which it has got two equal objects.
  /// By the function that is called and the object of its plan: how many examples have been there.
  std::map<std::pair<FunctionId, std::size_t>, std::size_t> examples_tried_;
  std::map<std::pair<FunctionId, FunctionId>, std::size_t> examples_given_;  ///< For a function and a stub.
  std::array<EngineStatistics, kMutationRuleNames.size()> by_rule_;
};

/// The probe that a run passes on its way to reporting at `probe`, whatever it then reports.
ProbeId approach_to(const Unit& unit, ProbeId probe);

}  // namespace logicov::solver
