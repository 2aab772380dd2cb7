#include "emit/report/comparison.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>

#include "emit/report/scope.h"

namespace logicov::emit::stored {
namespace {

enum class Topic { lost, new_finding, new_gap, other_verdict, lapsed, scope, test, gained, fixed, file };

constexpr std::array<std::string_view, 10> kTopicTitles{"No longer covered",
                                                        "New findings",
                                                        "New and not covered",
                                                        "Other verdicts that have changed",
                                                        "Reviews that have lapsed",
                                                        "What is looked at, and how",
                                                        "Tests",
                                                        "No longer open",
                                                        "Findings that are gone",
                                                        "Files"};

std::string commas(const std::vector<std::string>& words) {
  return words.empty() ? "none" : fmt::format("`{}`", fmt::join(words, "`, `"));
}

std::vector<std::string> criteria_of(const Json& report) {
  std::vector<std::string> names;
  for (const auto& [name, counts] : report.at("summary").items()) names.push_back(name);
  return names;
}

std::vector<std::string> contracts_of(const Unit& unit) {
  std::vector<std::string> texts;
  for (const Json& contract : list_in(*unit.json, "contracts"))
    texts.push_back(contract.value("function", "") + ": " + contract.value("condition", ""));
  return texts;
}

std::size_t count_of_skipped_lines(const Unit& unit) {
  std::size_t count = 0;
  for (const Json& range : list_in(*unit.json, "skipped_lines"))
    count += std::max(range.at(1).get<int>() - range.at(0).get<int>() - 1, 0);
  return count;
}

/// The statements of one function that have one status.
struct StatementGroup {
  std::set<std::size_t> positions;  ///< Among those of the function.
  std::set<std::uint32_t> lines;
  std::size_t total = 0;  ///< Of the function.
};

/// By function and status.
std::map<std::pair<std::string, std::string>, StatementGroup> statement_groups(const Unit& unit) {
  std::map<std::pair<std::string, std::string>, StatementGroup> groups;
  std::map<std::string, std::size_t> totals;
  for (const Json& statement : list_in(*unit.json, "statements")) {
    StatementGroup& group = groups[{statement.at("function"), statement.at("status")}];
    group.positions.insert(totals[statement.at("function")]++);
    group.lines.insert(statement.value("line", 0U));
  }
  for (auto& [key, group] : groups) group.total = totals[key.first];
  return groups;
}

std::string places_of_runs(const Unit& unit) {
  std::set<std::string> places;
  for (const auto& [name, test] : unit.tests) {
    const std::string ran = test->value("ran", "");
    if (!ran.empty()) places.insert(ran == "interpreted" ? "only in the interpreter" : "on the " + ran);
  }
  return fmt::to_string(fmt::join(places, " and "));
}

class Comparer {
 public:
  Comparer(const Json& baseline, const Json& report) : criteria_(criteria_of(report)) {
    if (const std::vector<std::string> before = criteria_of(baseline); before != criteria_)
      add(Topic::scope,
          {.text = fmt::format("The criteria were {}, and are {}.", commas(before), commas(criteria_))});
  }

  void compare_units(const Unit& before, const Unit& now) {
    if (before.json->contains("checksum") &&
        now.json->value("checksum", "") != before.json->value("checksum", ""))
      add(Topic::file, {now.name, 0, "Its text has changed."});
    compare_settings(before, now);
    compare_requirements(before, now);
    compare_statements(before, now);
    compare_findings(before, now);
    compare_tests(before, now);
  }

  void add_unit(const Unit& unit) {
    add(Topic::file, {unit.name, 0, "It is new in the report."});
    const Unit nothing{.json = unit.json};
    compare_requirements(nothing, unit);
    compare_findings(nothing, unit);
  }

  void remove_unit(const Unit& unit) {
    add(Topic::scope, {unit.name, 0,
                       fmt::format("It is no longer in the report. It had {}.",
                                   counted(unit.requirements.size(), "requirement"))});
  }

  std::vector<ChangeGroup> groups() && {
    std::vector<ChangeGroup> groups;
    for (auto& [topic, changes] : changes_)
      groups.push_back({kTopicTitles.at(static_cast<std::size_t>(topic)), std::move(changes)});
    return groups;
  }

 private:
  void add(Topic topic, Change change) { changes_[topic].push_back(std::move(change)); }

  void compare_settings(const Unit& before, const Unit& now) {
    const auto compare_lists = [&](std::string_view what, const std::vector<std::string>& old,
                                   const std::vector<std::string>& fresh) {
      if (old != fresh)
        add(Topic::scope,
            {now.name, 0, fmt::format("{} were {}, and are {}.", what, commas(old), commas(fresh))});
    };
    compare_lists("Its flags", words_in(*before.json, "flags"), words_in(*now.json, "flags"));
    compare_lists("Its assumptions", words_in(*before.json, "assumptions"),
                  words_in(*now.json, "assumptions"));
    compare_lists("Its contracts", contracts_of(before), contracts_of(now));
    compare_lists("The functions left out", functions_left_out(before), functions_left_out(now));
    if (before.json->contains("statements") && count_of_skipped_lines(before) != count_of_skipped_lines(now))
      add(Topic::scope,
          {now.name, 0,
           fmt::format("The preprocessor skipped {}, and skips {}.",
                       counted(count_of_skipped_lines(before), "line"), count_of_skipped_lines(now))});
    if (target_of(before) != target_of(now))
      add(Topic::scope,
          {now.name, 0,
           fmt::format("Its target has changed. Before: {}. Now: {}.", target_of(before), target_of(now))});
    const std::string old = places_of_runs(before);
    if (const std::string fresh = places_of_runs(now); old != fresh && !old.empty() && !fresh.empty())
      add(Topic::scope, {now.name, 0, fmt::format("Its tests ran {}, and now ran {}.", old, fresh)});
  }

  void compare_requirements(const Unit& before, const Unit& now) {
    std::map<std::string, const Requirement*> earlier;
    for (const Requirement& requirement : before.requirements) earlier[requirement.text("id")] = &requirement;
    for (const Requirement& requirement : now.requirements) {
      const auto old = earlier.extract(requirement.text("id"));
      compare_verdicts(now, old ? old.mapped() : nullptr, requirement);
    }
    // What the run was not about has not gone away.
    const std::vector<std::string> left_out = functions_left_out(now);
    for (const auto& [id, old] : earlier) {
      if (!old->is_covered() && std::ranges::count(criteria_, old->criterion) != 0 &&
          std::ranges::count(left_out, old->function) == 0)
        add(Topic::gained,
            {now.name, 0,
             fmt::format("{} was {}, and its code is gone or has changed.", subject_of(*old), old->status)});
    }
  }

  void compare_statements(const Unit& before, const Unit& now) {
    if (!before.json->contains("statements")) return;
    auto earlier = statement_groups(before);
    for (const auto& [key, group] : statement_groups(now)) {
      const StatementGroup& old = earlier[key];
      const bool has_grown = old.total == group.total ? !std::ranges::includes(old.positions, group.positions)
                                                      : group.positions.size() > old.positions.size();
      if (has_grown && key.second != "covered")
        add(Topic::new_gap, {now.name, *group.lines.begin(),
                             fmt::format("In `{}`, {} is now on line{} {}.", key.first,
                                         key.second == "infeasible" ? "dead code" : "code that no test runs",
                                         group.lines.size() == 1 ? "" : "s", fmt::join(group.lines, ", "))});
    }
  }

  static std::string subject_of(const Requirement& requirement) {
    return fmt::format("In `{}`, {} ({})", requirement.function, requirement.text("goal"),
                       requirement.criterion);
  }

  static bool has_lapsed(const Requirement* requirement) {
    return requirement != nullptr && requirement->json->contains("review") &&
           requirement->json->at("review").contains("has_lapsed");
  }

  void compare_verdicts(const Unit& unit, const Requirement* old, const Requirement& now) {
    if (has_lapsed(&now) && !has_lapsed(old))
      add(Topic::lapsed, {unit.name, now.line, subject_of(now) + " must be reviewed again."});
    if (old != nullptr ? old->status == now.status : now.is_covered()) return;
    const Topic topic = old == nullptr      ? Topic::new_gap
                        : old->is_covered() ? Topic::lost
                        : now.is_covered()  ? Topic::gained
                                            : Topic::other_verdict;
    const std::string why = now.text(now.status == "excluded" ? "exclusion" : "reason");
    add(topic,
        {unit.name, now.line,
         fmt::format("{} {}is {}{}", subject_of(now), old == nullptr ? "" : "was " + old->status + ", and ",
                     now.status, why.empty() ? "." : ": " + why)});
  }

  void compare_findings(const Unit& before, const Unit& now) {
    const auto text_of = [](const Json* finding) {
      return fmt::format("In `{}`: {}.", finding->value("function", ""), finding->value("what", ""));
    };
    std::multiset<std::string> earlier;
    for (const Json* finding : before.findings) earlier.insert(text_of(finding));
    for (const Json* finding : now.findings) {
      if (!earlier.extract(text_of(finding)))
        add(Topic::new_finding, {now.name, finding->value("line", 0U), text_of(finding)});
    }
    const std::vector<std::string> left_out = functions_left_out(now);
    for (const Json* finding : before.findings) {
      if (earlier.extract(text_of(finding)) &&
          std::ranges::count(left_out, finding->value("function", "")) == 0)
        add(Topic::fixed, {now.name, 0, text_of(finding)});
    }
  }

  void compare_tests(const Unit& before, const Unit& now) {
    std::size_t kept = 0;
    for (const auto& [name, test] : now.tests) {
      const auto old = before.tests.find(name);
      if (old == before.tests.end()) continue;
      ++kept;
      const Json& steps = list_in(*test, "steps");
      const Json& old_steps = list_in(*old->second, "steps");
      const auto [fresh, stale] =
          std::mismatch(steps.begin(), steps.end(), old_steps.begin(), old_steps.end());
      if (old_steps.empty() || steps.empty() || steps == old_steps) continue;
      const bool is_same_code =
          fresh != steps.end() && stale != old_steps.end() && fresh->at("code") == stale->at("code");
      add(Topic::test, {now.name, 0,
                        is_same_code ? fmt::format("In `{}`, `{}` gave `{}`, and gives `{}`.", name,
                                                   fresh->value("code", ""), stale->value("expected", ""),
                                                   fresh->value("expected", ""))
                                     : fmt::format("`{}` has other inputs or checks.", name)});
    }
    if (kept != now.tests.size() || kept != before.tests.size())
      add(Topic::test, {now.name, 0,
                        fmt::format("{} added, {} removed.", counted(now.tests.size() - kept, "test"),
                                    before.tests.size() - kept)});
  }

  std::vector<std::string> criteria_;  ///< Of the newer report.
  std::map<Topic, std::vector<Change>> changes_;
};

}  // namespace

Comparison compare(const Json& baseline, const Json& report) {
  const std::vector<Unit> earlier = units_of(baseline);
  std::map<std::string, const Unit*> by_name;
  for (const Unit& unit : earlier) by_name[unit.name] = &unit;
  Comparer comparer(baseline, report);
  for (const Unit& unit : units_of(report)) {
    const auto old = by_name.extract(unit.name);
    old ? comparer.compare_units(*old.mapped(), unit) : comparer.add_unit(unit);
  }
  for (const auto& [name, unit] : by_name) comparer.remove_unit(*unit);
  return {revision_of(baseline), figures_of(earlier), std::move(comparer).groups()};
}

}  // namespace logicov::emit::stored
