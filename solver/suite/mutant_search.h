// Settles the requirements that compare a mutant's run with the original's. The tests that there are come
// first, then changes of them, and then Z3.
#pragma once

#include "solver/proof/equivalence.h"
#include "solver/search/corpus.h"
#include "solver/suite/mutant_runner.h"
#include "solver/suite/selection.h"

namespace logicov::solver {

class MutantSearch {
 public:
  MutantSearch(Corpus& corpus, const FunctionIndex& function_index, Progress& progress, bool writes_scripts);

  [[nodiscard]] bool has_live_mutants() const { return !live_mutant_.empty(); }
  [[nodiscard]] std::size_t open_count() const;

  /// Returns false if the budget ended it. `on_progress` is called now and then.
  bool search(const Budget& budget, const std::function<void()>& on_progress);

  /// The plans that met something, with what they met among their events.
  [[nodiscard]] const std::vector<Candidate>& killing_tests() const { return killing_tests_; }

  /// Says how far each open mutant got.
  void explain(std::vector<Verdict>& verdicts) const;

 private:
  struct LiveMutant {
    MutantId mutant{};
    std::vector<std::size_t> requirements;
    bool is_infected = false;
    bool is_hopeless = false;  ///< Z3 has answered, and higher limits would change nothing.
    std::size_t next_entry = 0;
    unsigned tries = 0;
    std::vector<Plan> leads;  ///< They reach it, and once any infects it, all do.
  };

  [[nodiscard]] bool is_open(const LiveMutant& live_mutant) const;
  std::vector<LiveMutant*> open_in(FunctionId function);
  void settle(LiveMutant& live_mutant, const Verdict& verdict, bool settles_infection);
  /// Tries a plan on all of `live_mutant`, and gives the steps that this took.
  Work try_plan(Plan plan, const std::vector<LiveMutant*>& live_mutant);
  void try_corpus(FunctionId function, const Level& level);
  void try_changes(FunctionId function, const Level& level);
  void prove_unreached(FunctionId function, Equivalence& proofs);
  void pursue(LiveMutant& live_mutant, const Level& level, Equivalence& proofs);
  bool solve_for(LiveMutant& live_mutant, Plan shape, const Level& level);

  Corpus& corpus_;
  const FunctionIndex& function_index_;
  Progress& progress_;
  machine::Machine& machine_;
  const Unit& unit_;
  bool writes_scripts_;
  std::map<FunctionId, std::vector<LiveMutant>> live_mutant_;
  std::vector<Candidate> killing_tests_;
};

}  // namespace logicov::solver
