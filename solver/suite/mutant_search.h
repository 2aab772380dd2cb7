// Settles the requirements that compare a mutant's run with the original's. The tests that there are come
// first, then changes of them, and then Z3.
#pragma once

#include "solver/proof/equivalence.h"
#include "solver/search/corpus.h"
#include "solver/search/fuzzer.h"
#include "solver/search/level.h"
#include "solver/suite/selection.h"

#include <functional>
#include <limits>
#include <map>
#include <set>
#include <vector>

namespace logicov::solver {

struct MutantEffort {
  /// Each mutant is owed a verdict. Otherwise the aim is only better tests: nothing is proved, and no plan
  /// brings in what the suite was free of, such as an unusual input or the end of the process.
  bool settles_all = true;
  Work work = std::numeric_limits<Work>::max();  ///< For trying plans, and as much again for Z3.
};

class MutantSearch {
 public:
  MutantSearch(Corpus& corpus, const FunctionIndex& function_index, Progress& progress, bool writes_scripts);

  [[nodiscard]] bool has_live_mutants() const { return !live_.empty(); }
  [[nodiscard]] std::size_t open_count() const;

  /// No mutant is run once it is spent. `search` sets it too.
  void set_budget(const Budget& budget) { budget_ = budget; }

  /// Tries a clean plan on all open mutants, and gives the events of those that it settles.
  std::vector<machine::EventId> try_on_all(const Plan& plan);

  /// The same, where the plan is kept among the killing tests.
  void try_plan(const Plan& plan);

  /// Returns false if the budget ended it. `on_progress` is called now and then.
  bool search(const Budget& budget, MutantEffort effort, const std::function<void()>& on_progress);

  /// The plans that met something, with what they met among their events.
  [[nodiscard]] const std::vector<Candidate>& killing_tests() const { return killing_tests_; }

  /// Says how far each open mutant got.
  void explain(std::vector<Verdict>& verdicts) const;

 private:
  /// What Z3 has done for a mutant in one of its two roles.
  struct Turns {
    unsigned count = 0;
    bool is_hopeless = false;  ///< It has answered, and higher limits would change nothing.
  };

  struct LiveMutant {
    MutantId mutant{};
    std::vector<std::size_t> requirements;
    bool is_infected = false;
    Turns proving;
    Turns solving;
    std::vector<Plan> leads;  ///< They reach it, and once any infects it, all do.
    /// With this plan it has undefined behaviour. That kills it if nothing else does.
    std::optional<Plan> undefined_with;
    /// For the comparisons on its line: how near a lead has come to the other result.
    std::map<std::uint32_t, std::uint64_t> distances;
    std::set<std::pair<std::uint32_t, std::uint64_t>> long_runs;  ///< The distances that have had one.
  };
  using LiveMutants = std::vector<LiveMutant*>;

  [[nodiscard]] bool is_open(const LiveMutant& live) const;
  [[nodiscard]] bool is_spent(const Level& level) const;
  LiveMutants open_in(FunctionId function);
  void settle(LiveMutant& live, const Verdict& verdict, bool settles_infection);
  void add_lead(LiveMutant& live, const Plan& plan, bool infects);
  std::vector<machine::EventId> events_met_by(const Plan& plan, const LiveMutants& all);
  void keep(Plan plan, std::vector<machine::EventId> met);
  /// Tries the plan on `first` and, since what kills one mutant often kills others, then on all.
  void try_plan(const Plan& plan, const LiveMutants& first);
  /// Repairs a changed plan, and says whether it can be a test beside `lead`, whose run that was.
  /// Its run may be somewhat longer than the lead's, or of any length if it `may_be_long`.
  bool can_follow(Plan& plan, const Entry& lead, bool may_be_long = false);
  bool comes_nearer(LiveMutant& live, const machine::Run& run);
  static bool is_on_new_boundary(LiveMutant& live, const machine::Run& run);

  void explore(FunctionId function, const Level& level);
  void try_corpus(FunctionId function, const Level& level);
  void try_changes(FunctionId function, const Level& level);
  void try_changes_of(LiveMutant& live, const LiveMutants& open, const Level& level);
  void prove_unreached(FunctionId function, Equivalence& proofs);
  /// These return whether higher limits might find more.
  bool try_proofs(LiveMutant& live, const Level& level);
  bool try_solving(LiveMutant& live, const Level& level);
  /// Gives each open mutant a turn, until `part` of the level's budget is spent, or `allowance` is in vain.
  void give_turns(Turns LiveMutant::* turns, bool (MutantSearch::*method)(LiveMutant&, const Level&),
                  const Level& level, const Budget& part, Work allowance);
  bool solve_for(LiveMutant& live, const Plan& shape, const Level& level);
  void run_round(const Level& level, const std::function<void()>& on_progress);

  Corpus& corpus_;
  const FunctionIndex& function_index_;
  Progress& progress_;
  machine::Machine& machine_;
  const Unit& unit_;
  bool writes_scripts_;
  Fuzzer fuzzer_{corpus_, function_index_, progress_};
  std::set<FunctionId> seeded_;
  std::map<FunctionId, std::set<EntryId>> tried_;
  MutantEffort effort_;
  Budget budget_;
  Work work_before_ = 0;
  Work solver_work_ = 0;
  std::map<FunctionId, std::vector<LiveMutant>> live_;
  std::vector<Candidate> killing_tests_;
};

}  // namespace logicov::solver
