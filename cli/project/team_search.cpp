#include "cli/project/team_search.h"

#include <fmt/format.h>

namespace logicov {
namespace {

using Clock = Budget::Clock;

Clock::duration part_of(Clock::duration whole, double share) {
  return std::chrono::duration_cast<Clock::duration>(whole * share);
}

std::size_t unknown_in(const Outcome& outcome) {
  return static_cast<std::size_t>(std::ranges::count_if(
      outcome.leftovers, [](const auto& entry) { return entry.second.status == Status::unknown; }));
}

class TeamSearch {
 public:
  TeamSearch(const Report& report, Laboratory& laboratory, const PlanRecords& plans,
             const SearchSetting& setting)
      : report_(report),
        laboratory_(laboratory),
        plans_(plans),
        setting_(setting),
        records_(report, plans,
                 [&laboratory](FunctionId function) { return laboratory.fingerprint(function); }),
        deadline_(std::max(setting.options.budget.deadline, Clock::now() + setting.options.budget.least)) {}

  Searched run() {
    std::vector<FunctionId> open = laboratory_.targets();
    std::erase_if(open, [&](FunctionId function) { return recall(function); });
    for (const Team& team : laboratory_.teams_of(open)) send(team);
    setting_.crew.run(errands_);
    while (retry()) setting_.crew.run(errands_);
    for (auto& [function, outcome] : outcomes_) searched_.outcomes.push_back(std::move(outcome));
    return std::move(searched_);
  }

 private:
  struct Attempt {
    Team team;
    Clock::duration time;
  };

  [[nodiscard]] std::string slot_of(FunctionId function) const {
    return report_.unit.file.string() + '\n' + plans_.functions()[function];
  }

  [[nodiscard]] nlohmann::json key_of(FunctionId function) const {
    nlohmann::json key{laboratory_.fingerprint(function), setting_.options.writes_proofs,
                       report_.unit.allows_death, report_.unit.assumptions, report_.unit.target};
    for (const std::size_t index : laboratory_.requirements_of(function))
      key.push_back(report_.requirements[index].id + report_.requirements[index].goal);
    return key;
  }

  bool recall(FunctionId function) {
    const std::optional<nlohmann::json> stored = setting_.cache.load(slot_of(function), key_of(function));
    if (!stored) return false;
    try {
      Outcome outcome = records_.outcome_in(stored->at("outcome"));
      if ((outcome.cut_short && stored->at("seconds") < setting_.seconds) || !laboratory_.holds(outcome))
        return false;
      outcomes_[function] = std::move(outcome);
      return true;
    } catch (const Outdated&) {
      return false;
    }
  }

  void send(const Team& team) {
    errands_.push_back({[=, this](const Post& post) { return search(team, post); },
                        [=, this](const Delivery& delivery) {
                          delivery.kind == Delivery::Kind::done ? receive(team, delivery.result)
                                                                : mourn(team, delivery);
                        },
                        static_cast<double>(team.requirements)});
  }

  /// How work is planned depends on the team's part of the unit alone, and so not on `-j`.
  nlohmann::json search(const Team& team, const Post& post) {
    const double part =
        static_cast<double>(team.requirements) / static_cast<double>(report_.requirements.size());
    const Clock::duration time = part_of(deadline_ - Clock::now(), post.share);
    SolveOptions options = setting_.options;
    Budget& budget = options.budget;
    budget.deadline = Clock::now() + time;
    budget.least = part_of(budget.least, part / 2);
    budget.grace = std::max<Clock::duration>(part_of(budget.grace, part), std::chrono::milliseconds(20));
    budget.expected_work = static_cast<Work>(static_cast<double>(budget.expected_work) * part);
    options.on_turn = [&](std::optional<FunctionId> function) {
      *post.mark = function ? static_cast<std::int64_t>(index_of(*function)) : -1;
    };
    nlohmann::json result{{"time", time.count()}};
    for (const Outcome& outcome : laboratory_.search(team.functions, options))
      result["outcomes"].push_back(records_.record_of(outcome));
    return result;
  }

  void receive(const Team& team, const nlohmann::json& result) {
    const bool is_interrupted = setting_.options.budget.is_interrupted();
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
    if (is_cut && !is_interrupted) cut_.push_back({team, Clock::duration(result["time"].get<Clock::rep>())});
  }

  /// The others start again without the function that the worker was on. If it was on none, each goes alone.
  void mourn(const Team& team, const Delivery& delivery) {
    searched_.is_complete = false;
    std::vector<FunctionId> others = team.functions;
    const FunctionId culprit = others.size() == 1 ? others.front() : static_cast<FunctionId>(delivery.mark);
    if (std::erase(others, culprit) == 0) {
      for (const FunctionId function : others) send(laboratory_.teams_of({&function, 1}).front());
      return;
    }
    const bool is_fault = delivery.kind != Delivery::Kind::out_of_memory;
    const auto entry =
        outcomes_
            .try_emplace(culprit,
                         laboratory_.lost(culprit, (is_fault ? "internal error: " : "") + delivery.cause))
            .first;
    if (is_fault)
      entry->second.errors.push_back(
          fmt::format("in {}: {}", report_.unit.functions[culprit].name, delivery.cause));
    for (const Team& rest : laboratory_.teams_of(others)) send(rest);
  }

  /// Teams that were cut short start again if those after them have left them twice the time.
  bool retry() {
    Clock::duration left = deadline_ - Clock::now();
    for (const Attempt& attempt : std::exchange(cut_, {})) {
      const Clock::duration wanted =
          2 * std::max<Clock::duration>(attempt.time, std::chrono::milliseconds(20));
      if (wanted > left) continue;
      left -= wanted;
      send(attempt.team);
    }
    return !errands_.empty();
  }

  const Report& report_;
  Laboratory& laboratory_;
  const PlanRecords& plans_;
  const SearchSetting& setting_;
  OutcomeRecords records_;
  Clock::time_point deadline_;
  std::deque<Errand> errands_;
  std::vector<Attempt> cut_;
  std::map<FunctionId, Outcome> outcomes_;
  Searched searched_;
};

}  // namespace

Searched search_in_teams(const Report& report, Laboratory& laboratory, const PlanRecords& plans,
                         const SearchSetting& setting) {
  return TeamSearch(report, laboratory, plans, setting).run();
}

}  // namespace logicov
