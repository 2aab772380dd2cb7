#include "solver/solve.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "solver/proof/prover.h"
#include "solver/schedule.h"
#include "solver/search/bounded_search.h"
#include "solver/search/concolic_search.h"
#include "solver/search/fuzzer.h"
#include "solver/suite/leftovers.h"
#include "solver/suite/mutant_search.h"
#include "solver/suite/suite.h"
#include "solver/suite/variants.h"

namespace logicov::solver {
namespace {

/// What the fuzzer does in one turn, and for each instruction of a function before other means are tried.
constexpr Work kFuzzerTurn = 300'000;
constexpr Work kLeadPerInstruction = 10'000;

/// The same for a single C++ function, whose instructions leave out the library's and its object's set-up.
constexpr Work kLeadForAdapters = 20'000'000;
constexpr Work kPatiencePerInstruction = 100'000;

/// Cheap work first, and Z3 for the rest.
class Search {
 public:
  Search(const machine::Program& program, const FunctionIndex& function_index, Report& report,
         const SolveOptions& options)
      : program_(program),
        unit_(program.unit),
        report_(report),
        options_(options),
        machine_(program),
        function_index_(function_index),
        progress_(unit_, report.requirements),
        corpus_(machine_, function_index_, progress_),
        fuzzer_(corpus_, function_index_, progress_),
        prover_(program, progress_, options.writes_proofs),
        concolic_search_(corpus_, progress_),
        mutant_search_(corpus_, function_index_, progress_, options.writes_proofs) {
    for (const Requirement& requirement : report.requirements) targets_.insert(requirement.function);
    for (const auto& [event, tests] : report.given) progress_.add(event);
    corpus_.set_examples(options.examples);
  }

  /// Returns false if the budget ended it.
  bool run(const Budget& budget) {
    if (!report_.given.empty()) check_proofs_against_traces(budget.first_part(1, 4));
    if (!mutant_search_.has_live_mutants()) return options_.only_proves ? prove(budget) : seek(budget);
    const bool has_sought = seek(budget.first_part(1, 4));
    for (const FunctionId function : targets_) seed(function, true);
    bool has_searched = false;
    counted("mutant search", [&] {
      guarded(*targets_.begin(), [&] {
        has_searched = mutant_search_.search(budget.first_part(6, 7), {}, [&] { show_progress(); });
      });
      return Turn{};
    });
    return has_sought && has_searched;
  }

  void finish(const Budget& budget) {
    if (options_.on_turn) options_.on_turn(std::nullopt);
    report_.verdicts = progress_.verdicts();
    for (const std::size_t index : progress_.contradicted())
      report_.errors.push_back("a test meets " + report_.requirements[index].id + ", against a proof");
    mutant_search_.explain(report_.verdicts);
    settle_fallbacks(report_);
    for (std::size_t index = 0; options_.reports_only_mutants && index < report_.verdicts.size(); ++index) {
      if (!unit_.probes[report_.requirements[index].probe].compares_runs())
        report_.verdicts[index] = {Status::spare};
    }
    counted("choosing and shrinking", [&] {
      build_suite(corpus_, function_index_, mutant_search_.killing_tests(), budget, report_);
      return Turn{};
    });
    if (options_.statistics != nullptr) fuzzer_.add_statistics(*options_.statistics);
    if (options_.tests_per_row > 1)
      add_variants(corpus_, function_index_, options_.tests_per_row, budget, report_);
    if (options_.ends_tests_at_rows) end_tests_at_their_rows(machine_, budget, report_);
    explain_leftovers(corpus_, function_index_, progress_, prover_, budget, report_);
    for (std::size_t index = 0; index < report_.verdicts.size(); ++index) {
      const auto error = broken_.find(report_.requirements[index].function);
      if (error != broken_.end() && report_.verdicts[index].status == Status::unknown)
        report_.verdicts[index].reason = {ReasonKind::internal_error, error->second};
    }
  }

 private:
  void show_progress() const {
    if (options_.on_progress) options_.on_progress(progress_.open_count() + mutant_search_.open_count());
  }

  /// What the user's tests have met needs no proof. If there is one all the same, it is wrong.
  void check_proofs_against_traces(const Budget& budget) {
    Progress unmet(unit_, report_.requirements);
    for (std::size_t index = 0; index < report_.requirements.size(); ++index) {
      if (progress_.is_open(index)) unmet.settle(index, {.status = Status::covered});
    }
    Prover prover(program_, unmet, false);
    for (const FunctionId function : targets_)
      guarded(function, [&] { prover.prove(function, {1, false, budget}); });
    for (std::size_t index = 0; index < report_.requirements.size(); ++index) {
      const Verdict& verdict = unmet.verdicts()[index];
      if (verdict.status != Status::infeasible || verdict.assumes_user) continue;
      report_.errors.push_back(
          fmt::format("line {}: a trace meets {}, which was proved infeasible{}",
                      report_.requirements[index].location.line, report_.requirements[index].id,
                      verdict.assumed_absent.empty()
                          ? ""
                          : ". Either the proof is wrong, or the test has that undefined behaviour"));
    }
  }

  bool prove(const Budget& budget) {
    constexpr unsigned kRounds = 5;
    for (unsigned round = 0; round < kRounds; ++round) {
      for (const FunctionId function : targets_)
        guarded(function, [&] { prover_.prove(function, {round, false, budget}); });
    }
    return !budget.is_spent();
  }

  /// Looks for single runs. Returns false if the budget ended that.
  bool seek(const Budget& budget) {
    Work lead = options_.only_entry && unit_.is_called_through_adapters() ? kLeadForAdapters : 0;
    for (const FunctionId function : targets_) lead += kLeadPerInstruction * size_of(function);
    Schedule schedule({targets_.begin(), targets_.end()}, lead, budget.expected_work);
    const auto is_open = [&](FunctionId function) {
      return progress_.has_open_in(function) && !broken_.contains(function);
    };
    const Budget first_half = budget.first_part(1, 2);
    while (Task* task = schedule.next(is_open)) {
      if (budget.is_spent() || ((options_.leaves_time || mutant_search_.has_live_mutants()) &&
                                first_half.is_spent() && schedule.has_long_settled_nothing()))
        return false;
      const auto before = std::pair(corpus_.discoveries(), progress_.open_count());
      Turn turn;
      guarded(task->function,
              [&] { turn = counted(name_of(task->engine), [&] { return take_turn(*task, budget); }); });
      schedule.charge(*task, turn,
                      {before.second - progress_.open_count(), before.first != corpus_.discoveries(),
                       progress_.open_in(task->function).size()});
      settle_broken_promises(task->function);
      show_progress();
    }
    if (options_.looks_for_faults)
      counted("search for undefined behaviour", [&] {
        look_for_faults({0, true, budget});
        return Turn{};
      });
    return !budget.is_spent();
  }

  /// No clean run meets such a requirement, so it is done with once a run has broken the promise.
  void settle_broken_promises(FunctionId function) {
    if (unit_.contracts.empty()) return;
    for (const std::size_t index : progress_.open_in(function)) {
      const Probe& probe = unit_.probes[report_.requirements[index].probe];
      const Corpus::FailureKey key{function, probe.location.line, FaultCause::broken_promise, probe.text};
      if (probe.kind == ProbeKind::broken_promise && corpus_.failures().contains(key))
        progress_.settle(index, {Status::spare});
    }
  }

  [[nodiscard]] Work size_of(FunctionId function) const {
    return program_.routines[*program_.routine_of[function]].code.size();
  }

  /// Adds what `action` takes and yields to the statistics of `engine`.
  template <class Action>
  Turn counted(std::string_view engine, Action action) {
    if (options_.statistics == nullptr) return action();
    const auto open_count = [&] { return progress_.open_count() + mutant_search_.open_count(); };
    const std::size_t open = open_count();
    const std::size_t kept = corpus_.size();
    const Budget::Clock::time_point start = Budget::Clock::now();
    const Turn turn = action();
    const auto time = std::chrono::duration_cast<std::chrono::microseconds>(Budget::Clock::now() - start);
    (*options_.statistics)[std::string(engine)] +=
        {1, turn.work, static_cast<std::uint64_t>(time.count()), corpus_.size() - kept, open - open_count()};
    return turn;
  }

  /// A fault of ours costs only the function that we were working on.
  template <class Action>
  void guarded(FunctionId function, Action action) {
    if (options_.on_turn) options_.on_turn(function);
    try {
      action();
    } catch (const std::exception& error) {
      broken_[function] = error.what();
      report_.errors.push_back("in " + unit_.functions[function].name + ": " + error.what());
    }
  }

  Turn take_turn(const Task& task, const Budget& budget) {
    const FunctionId function = task.function;
    const Level level{task.round, forced_.contains(function), budget};
    switch (task.engine) {
      case Engine::fuzzer: return fuzz(task, level);
      case Engine::prover: return prover_.prove(function, level);
      case Engine::concolic_search: return concolic_search_.follow_into(function, level);
      case Engine::bounded_search: break;
    }
    const std::optional<EntryId> shape = shape_for(function);
    return shape ? BoundedSearch(corpus_, function_index_, progress_, corpus_[*shape].plan, level)
                       .meet_requirements()
                 : Turn{};
  }

  void seed(FunctionId function, bool may_force) {
    for (const FunctionId entry : function_index_[function].reached_by) {
      if ((may_force || !unit_.functions[entry].is_static) && seeded_.insert(entry).second)
        fuzzer_.seed(entry);
    }
  }

  /// Hidden state is set, and a static function is called, only for what public calls have long failed at.
  Turn fuzz(const Task& task, Level level) {
    const FunctionId function = task.function;
    const Work before = corpus_.steps();
    const Work patience = std::min(kPatiencePerInstruction * size_of(function),
                                   level.budget.expected_work / 16 / targets_.size());
    const auto is_static = [&](FunctionId entry) { return unit_.functions[entry].is_static; };
    const std::vector<FunctionId>& entries = function_index_[function].reached_by;
    if (options_.only_entry || task.idle_work >= patience || std::ranges::all_of(entries, is_static)) {
      forced_.insert(function);
      level.may_force = true;
    }
    seed(function, level.may_force);
    fuzzer_.search(function, kFuzzerTurn, level);
    return {corpus_.steps() - before};
  }

  /// A short clean test that gets near to something open in `function`.
  std::optional<EntryId> shape_for(FunctionId function) {
    Random& random = corpus_.random();
    const ProbeId probe = progress_.requirements()[random.pick(progress_.open_in(function))].probe;
    std::vector<EntryId> near = corpus_.passing(approach_to(unit_, probe));
    if (near.empty()) near = corpus_.passing(unit_.entry_of(function));
    if (near.empty() && !function_index_[function].reached_by.empty())
      near = corpus_.calling(random.pick(function_index_[function].reached_by));
    if (near.empty()) return std::nullopt;
    const std::array drawn{random.pick(near), random.pick(near), random.pick_late(near),
                           random.pick_late(near)};
    return std::ranges::min(drawn, {}, [&](EntryId id) {
      return std::tuple(corpus_[id].plan.calls.size(), unit_.subject_of(corpus_[id].focus()) != function,
                        !corpus_[id].is_clean);
    });
  }

  void look_for_faults(const Level& level) {
    for (const FunctionId entry : function_index_.entries()) {
      const FunctionId function = unit_.subject_of(entry);
      if (level.budget.is_spent() || !targets_.contains(function) || corpus_.calling(entry).empty()) continue;
      const Plan& shape = corpus_[corpus_.calling(entry).front()].plan;
      guarded(function,
              [&] { BoundedSearch(corpus_, function_index_, progress_, shape, level).find_faults(); });
    }
  }

  const machine::Program& program_;
  const Unit& unit_;
  Report& report_;
  const SolveOptions& options_;
  machine::Machine machine_;
  const FunctionIndex& function_index_;
  Progress progress_;
  Corpus corpus_;
  Fuzzer fuzzer_;
  Prover prover_;
  ConcolicSearch concolic_search_;
  MutantSearch mutant_search_;
  std::set<FunctionId> targets_;
  std::set<FunctionId> seeded_;
  std::set<FunctionId> forced_;
  std::map<FunctionId, std::string> broken_;
};

}  // namespace

void search(const machine::Program& program, const FunctionIndex& function_index, Report& report,
            const SolveOptions& options) {
  Search search(program, function_index, report, options);
  Budget budget = options.budget;
  budget.deadline = std::max(budget.deadline, Budget::Clock::now() + budget.least);

  // The last part of the time is kept for choosing and shrinking the tests.
  report.cut_short = !search.run(budget.first_part(7, 8));
  Budget finishing{budget.deadline};
  if (budget.is_spent()) finishing.deadline = Budget::Clock::now() + budget.grace;
  search.finish(finishing);
  report.cut_short |= finishing.is_spent();
}

}  // namespace logicov::solver
