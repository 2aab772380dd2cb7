#include "project/group_search.h"
#include "emit/report/unit_result.h"
#include "project/examples.h"

#include <fmt/format.h>

namespace logicov::project {
namespace {

using Clock = solver::Budget::Clock;

Clock::duration part_of(Clock::duration whole, double share) {
  return std::chrono::duration_cast<Clock::duration>(whole * share);
}

std::size_t unknown_in(const Outcome& outcome) {
  return static_cast<std::size_t>(std::ranges::count_if(
      outcome.leftovers, [](const auto& entry) { return entry.second.status == Status::unknown; }));
}

class GroupSearch {
 public:
  GroupSearch(const Report& report, solver::UnitAnalysis& unit_analysis, const PlanRecords& plans,
              const SearchSetting& setting)
      : report_(report),
        unit_analysis_(unit_analysis),
        plans_(plans),
        setting_(setting),
        records_(report, plans,
                 [&unit_analysis](FunctionId function) { return unit_analysis.fingerprint(function); }),
        deadline_(std::max(setting.options.budget.deadline, Clock::now() + setting.options.budget.least)) {}

  Searched run() {
    std::vector<FunctionId> open = unit_analysis_.targets();
    std::erase_if(open, [&](FunctionId function) { return recall(function); });
    for (const solver::FunctionGroup& group : unit_analysis_.groups_of(open)) send(group);
    setting_.pool.run(jobs_);
    while (retry()) setting_.pool.run(jobs_);
    for (auto& [function, outcome] : outcomes_) searched_.outcomes.push_back(std::move(outcome));
    return std::move(searched_);
  }

 private:
  struct Attempt {
    solver::FunctionGroup group;
    Clock::duration time;
  };

  [[nodiscard]] std::string slot_of(FunctionId function) const {
    return report_.unit.file.string() + '\n' + plans_.functions()[function];
  }

  [[nodiscard]] nlohmann::json key_of(FunctionId function) const {
    nlohmann::json key{unit_analysis_.fingerprint(function),
                       setting_.options.writes_proofs,
                       report_.unit.abilities.key(),
                       examples_,
                       report_.unit.assumptions,
                       report_.unit.target.flags};
    for (const std::size_t index : unit_analysis_.requirements_of(function))
      key.push_back(report_.requirements[index].id + report_.requirements[index].goal);
    return key;
  }

  bool recall(FunctionId function) {
    const std::optional<nlohmann::json> stored = setting_.cache.load(slot_of(function), key_of(function));
    if (!stored) return false;
    try {
      Outcome outcome = records_.outcome_in(stored->at("outcome"));
      if ((outcome.cut_short && stored->at("seconds") < setting_.seconds) || !unit_analysis_.holds(outcome))
        return false;
      outcomes_[function] = std::move(outcome);
      return true;
    } catch (const Outdated&) {
      return false;
    }
  }

  void send(const solver::FunctionGroup& group) {
    jobs_.push_back({[=, this](const JobContext& context) { return search(group, context); },
                     [=, this](const JobResult& job_result) {
                       job_result.kind == JobResult::Kind::done ? receive(group, job_result.result)
                                                                : recover(group, job_result);
                     },
                     static_cast<double>(group.requirements)});
  }

  /// How work is planned depends on the group's part of the unit alone, and so not on `-j`.
  nlohmann::json search(const solver::FunctionGroup& group, const JobContext& context) {
    const double part =
        static_cast<double>(group.requirements) / static_cast<double>(report_.requirements.size());
    const Clock::duration time = part_of(deadline_ - Clock::now(), context.share);
    solver::SolveOptions options = setting_.options;
    solver::Budget& budget = options.budget;
    budget.deadline = Clock::now() + time;
    budget.least = part_of(budget.least, part / 2);
    budget.grace = std::max<Clock::duration>(part_of(budget.grace, part), std::chrono::milliseconds(20));
    budget.expected_work = static_cast<solver::Work>(static_cast<double>(budget.expected_work) * part);
    options.on_turn = [&](std::optional<FunctionId> function) {
      *context.mark = function ? static_cast<std::int64_t>(index_of(*function)) : -1;
    };
    Statistics statistics;
    if (setting_.counts_work) options.statistics = &statistics;
    nlohmann::json result{{"time", time.count()}};
    for (const Outcome& outcome : unit_analysis_.search(group.functions, options))
      result["outcomes"].push_back(records_.record_of(outcome));
    result["statistics"] = statistics;
    return result;
  }

  void receive(const solver::FunctionGroup& group, const nlohmann::json& result) {
    const bool is_interrupted = setting_.options.budget.is_interrupted();
    for (const auto& [name, counts] : result["statistics"].get<Statistics>())
      searched_.statistics[name] += counts;
    bool is_cut = false;
    for (const nlohmann::json& record : result["outcomes"]) {
      Outcome outcome = records_.outcome_in(record);
      const FunctionId function = outcome.function;
      is_cut |= outcome.cut_short;
      if (outcome.cut_short && outcomes_.contains(function) &&
          unknown_in(outcomes_[function]) < unknown_in(outcome))
        continue;
      if (is_interrupted || !outcome.errors.empty()) {
        searched_.is_complete = false;
      } else {
        setting_.cache.save(slot_of(function), key_of(function),
                            {{"outcome", record}, {"seconds", setting_.seconds}});
      }
      outcomes_[function] = std::move(outcome);
    }
    if (is_cut && !is_interrupted) cut_.push_back({group, Clock::duration(result["time"].get<Clock::rep>())});
  }

  /// The others start again without the function that the worker was on. If it was on none, each goes alone.
  void recover(const solver::FunctionGroup& group, const JobResult& job_result) {
    searched_.is_complete = false;
    std::vector<FunctionId> others = group.functions;
    const FunctionId culprit = others.size() == 1 ? others.front() : static_cast<FunctionId>(job_result.mark);
    if (std::erase(others, culprit) == 0) {
      for (const FunctionId function : others) send(unit_analysis_.groups_of({&function, 1}).front());
      return;
    }
    const bool is_fault = job_result.kind != JobResult::Kind::out_of_memory;
    const auto entry =
        outcomes_
            .try_emplace(culprit, unit_analysis_.lost(culprit, {is_fault ? ReasonKind::internal_error
                                                                         : ReasonKind::out_of_memory,
                                                                job_result.cause}))
            .first;
    if (is_fault)
      entry->second.errors.push_back(
          fmt::format("in {}: {}", report_.unit.functions[culprit].name, job_result.cause));
    for (const solver::FunctionGroup& rest : unit_analysis_.groups_of(others)) send(rest);
  }

  /// Groups that were cut short start again if those after them have left them twice the time.
  bool retry() {
    Clock::duration left = deadline_ - Clock::now();
    for (const Attempt& attempt : std::exchange(cut_, {})) {
      const Clock::duration wanted =
          2 * std::max<Clock::duration>(attempt.time, std::chrono::milliseconds(20));
      if (wanted > left) continue;
      left -= wanted;
      send(attempt.group);
    }
    return !jobs_.empty();
  }

  const Report& report_;
  solver::UnitAnalysis& unit_analysis_;
  const PlanRecords& plans_;
  const SearchSetting& setting_;
  OutcomeRecords records_;
  Clock::time_point deadline_;
  std::string examples_ = digest_of_examples(setting_.options.examples);
  std::deque<Job> jobs_;
  std::vector<Attempt> cut_;
  std::map<FunctionId, Outcome> outcomes_;
  Searched searched_;
};

}  // namespace

Searched search_in_groups(const Report& report, solver::UnitAnalysis& unit_analysis, const PlanRecords& plans,
                          const SearchSetting& setting) {
  return GroupSearch(report, unit_analysis, plans, setting).run();
}

}  // namespace logicov::project
