#include "solver/solve.h"

#include <algorithm>
#include <set>

#include "solver/goals/finder.h"
#include "solver/goals/follower.h"
#include "solver/goals/prover.h"
#include "solver/ir/calls.h"
#include "solver/ir/lower.h"
#include "solver/search/fuzzer.h"
#include "solver/suite/leftovers.h"
#include "solver/suite/suite.h"
#include "solver/suite/variants.h"

namespace logicov {
namespace {

/// The search ends once this many rounds in a row, each twice as long as the last, have found nothing.
constexpr unsigned kIdleRounds = 6;
constexpr unsigned kMaxRounds = 20;
constexpr std::uint64_t kSearchSteps = 400'000;

/// Cheap work first, and Z3 for the rest, in rounds that give every function the same effort.
class Rounds {
 public:
  Rounds(const Program& program, std::span<const Requirement> requirements, const SolveOptions& options)
      : unit_(program.unit),
        options_(options),
        machine_(program),
        survey_(machine_, options.only_entry),
        progress_(unit_, requirements),
        corpus_(machine_, survey_, progress_),
        fuzzer_(corpus_, survey_, progress_),
        prover_(program, progress_, options.writes_proofs),
        follower_(corpus_, progress_) {
    for (const Requirement& requirement : requirements) targets_.insert(requirement.function);
  }

  /// Returns false if the budget ended it.
  bool search(const Budget& budget) {
    unsigned idle = 0;
    for (Level level{0, budget}; progress_.open_count() > 0 && idle < kIdleRounds && level.round < kMaxRounds;
         ++level.round) {
      const auto before = std::pair(corpus_.discoveries(), progress_.open_count());
      run_round(level);
      if (budget.is_spent()) return progress_.open_count() == 0;
      idle = before == std::pair(corpus_.discoveries(), progress_.open_count()) ? idle + 1 : 0;
    }
    if (options_.looks_for_faults) look_for_faults({0, budget});
    return !budget.is_spent();
  }

  void finish(const Budget& budget, Report& report) {
    report.verdicts = progress_.verdicts();
    build_suite(corpus_, survey_, budget, report);
    if (options_.tests_per_row > 1) add_variants(corpus_, survey_, options_.tests_per_row, budget, report);
    explain_leftovers(corpus_, survey_, progress_, prover_, budget, report);
  }

 private:
  [[nodiscard]] bool reaches_open(FunctionId entry) const {
    return std::ranges::any_of(survey_[entry].reaches,
                               [&](FunctionId function) { return !progress_.open_in(function).empty(); });
  }

  template <class Work>
  void for_each_target(const Level& level, Work work) {
    for (const FunctionId function : targets_) {
      if (level.budget.is_spent()) return;
      if (!progress_.open_in(function).empty()) work(function);
      if (options_.on_progress) options_.on_progress(progress_.open_count());
    }
  }

  void run_round(const Level& level) {
    for (const FunctionId entry : survey_.entries()) {
      // A static function is called directly only for what its callers have not reached.
      const bool is_public = !unit_.functions[entry].is_static || options_.only_entry;
      const bool is_due =
          is_public ? reaches_open(entry) : level.allows_forcing() && !progress_.open_in(entry).empty();
      if (is_due && !level.budget.is_spent() && seeded_.insert(entry).second) fuzzer_.seed(entry);
    }
    for_each_target(
        level, [&](FunctionId function) { fuzzer_.search(function, level.scaled(kSearchSteps), level); });
    for_each_target(level, [&](FunctionId function) { prover_.prove(function, level); });
    std::set<Plan> shapes;
    for_each_target(level, [&](FunctionId function) {
      const std::optional<EntryId> shape = shape_for(function);
      if (!shape || !shapes.insert(corpus_[*shape].plan).second) return;
      Finder(corpus_, survey_, progress_, corpus_[*shape].plan, level).meet_requirements();
    });
    for_each_target(level, [&](FunctionId function) { follower_.follow_into(function, level); });
  }

  /// A short clean test that gets near to something open in `function`.
  std::optional<EntryId> shape_for(FunctionId function) {
    Random& random = corpus_.random();
    const ProbeId probe = progress_.requirements()[random.pick(progress_.open_in(function))].probe;
    std::vector<EntryId> near = corpus_.passing(approach_to(unit_, probe));
    if (near.empty()) near = corpus_.passing(unit_.entry_of(function));
    if (near.empty() && !survey_[function].reached_by.empty())
      near = corpus_.calling(random.pick(survey_[function].reached_by));
    if (near.empty()) return std::nullopt;
    const std::array drawn{random.pick(near), random.pick(near), random.pick_late(near),
                           random.pick_late(near)};
    return std::ranges::min(drawn, {}, [&](EntryId id) {
      return std::tuple(corpus_[id].plan.calls.size(), corpus_[id].focus() != function,
                        !corpus_[id].is_clean);
    });
  }

  void look_for_faults(const Level& level) {
    for (const FunctionId function : targets_) {
      if (level.budget.is_spent() || corpus_.calling(function).empty()) continue;
      Finder(corpus_, survey_, progress_, corpus_[corpus_.calling(function).front()].plan, level)
          .find_faults();
    }
  }

  const Unit& unit_;
  const SolveOptions& options_;
  Machine machine_;
  Survey survey_;
  Progress progress_;
  Corpus corpus_;
  Fuzzer fuzzer_;
  Prover prover_;
  Follower follower_;
  std::set<FunctionId> targets_;
  std::set<FunctionId> seeded_;
};

}  // namespace

void solve(Report& report, llvm::Module& module, const SolveOptions& options) {
  const Program program = lower(report.unit, module);
  report.stubs = stubs_of(program);
  Rounds rounds(program, report.requirements, options);

  // The last part of the time is kept for choosing and shrinking the tests.
  Budget searching = options.budget;
  const Budget::Clock::time_point now = Budget::Clock::now();
  searching.deadline -= (searching.deadline - now) / 8;
  report.cut_short = !rounds.search(searching);

  Budget finishing{options.budget.deadline};
  if (options.budget.is_spent()) finishing.deadline = Budget::Clock::now() + std::chrono::seconds(1);
  rounds.finish(finishing, report);
  report.cut_short |= finishing.is_spent();
}

}  // namespace logicov
