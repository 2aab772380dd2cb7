#include "emit/report/review_list.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace logicov::emit::stored {
namespace {

ItemKind kind_for(const std::string& status) {
  return status == "infeasible" ? ItemKind::infeasible
         : status == "excluded" ? ItemKind::excluded
                                : ItemKind::unknown;
}

/// A goal by itself would read as a claim.
std::string_view lead_for(ItemKind kind) {
  return kind == ItemKind::infeasible  ? "Impossible"
         : kind == ItemKind::defensive ? "Shown only by a direct call"
         : kind == ItemKind::weak_test ? "Shown, but not asserted"
                                       : "Not shown";
}

std::string as_sentence(std::string text) {
  if (!text.empty()) text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  return text.ends_with('.') ? text : text + '.';
}

std::string first_sentence(const std::string& text) {
  return text.substr(0, std::min(text.find(". "), text.size() - 1));
}

std::string defensive_reason(const Requirement& requirement) {
  return fmt::format("No caller in this file can meet it{}. A test calls the static `{}` itself",
                     stored::assumption_text(requirement.json->at("no_caller_meets_it")),
                     requirement.function);
}

/// Dead code rests on the proofs in its function, and so on what they assume.
std::string dead_code_reason(const Unit& unit, const std::string& function) {
  std::set<std::string> absent;
  bool assumes_user = false;
  for (const Requirement& requirement : unit.requirements) {
    if (requirement.function != function || requirement.status != "infeasible") continue;
    for (const std::string& behaviour : words_in(*requirement.json, "assumed_absent"))
      absent.insert(behaviour);
    assumes_user |= requirement.json->value("assumes_user_assumptions", false);
  }
  std::vector<std::string> assumed;
  if (assumes_user) assumed.emplace_back("that your assumptions and contracts hold");
  if (!absent.empty()) assumed.push_back(fmt::format("no undefined behaviour ({})", fmt::join(absent, "; ")));
  return "Each way to it is infeasible, or there is none." +
         (assumed.empty()
              ? ""
              : fmt::format(" The proofs in this function assume {}.", fmt::join(assumed, ", and ")));
}

class ItemList {
 public:
  void add_unit(const Unit& unit) {
    for (const Json* finding : unit.findings)
      items_.push_back({.kind = ItemKind::finding,
                        .unit = &unit,
                        .line = finding->value("line", 0U),
                        .function = finding->value("function", ""),
                        .subject = finding->contains("contract") ? "Broken contract" : "Fault in the code",
                        .reasons = {as_sentence(finding->value("what", ""))},
                        .input = fmt::to_string(fmt::join(words_in(*finding, "input"), " "))});
    for (const Requirement& requirement : unit.requirements) add_requirement(unit, requirement);
    add_statements(unit);
    for (const auto& [name, test] : unit.tests) {
      if (test->contains("no_longer_holds"))
        add_note(ItemKind::failing_test, &unit,
                 fmt::format("The behaviour that `{}` checks has changed", name),
                 words_in(*test, "no_longer_holds"));
    }
    if (unit.json->contains("verified_with")) {
      for (const std::string failure : list_in(unit.json->at("verified_with"), "failures"))
        add_note(ItemKind::failing_test, &unit, "A test failed", {failure});
    }
    for (const Json& contract : list_in(*unit.json, "contracts")) {
      if (contract.at("status") == "unknown")
        add_note(ItemKind::unknown, &unit,
                 fmt::format("The promise `{}` of `{}`", contract.value("condition", ""),
                             contract.value("function", "")),
                 {"It was not proved, though no input was found that breaks it"});
    }
  }

  void add_run(const Json& report) {
    for (const std::string test : list_in(report, "tests_that_kill_nothing"))
      add_note(ItemKind::weak_test, nullptr, fmt::format("`{}`", test),
               {"It covers code, but kills no mutant"});
    for (const Json& exclusion : list_in(report, "exclusions")) {
      if (exclusion.value("matches", 0) == 0)
        add_note(ItemKind::stale_note, nullptr,
                 fmt::format("The exclusion at `{}`", exclusion.value("origin", "")),
                 {"It matches nothing that is unknown", exclusion.value("justification", "")});
    }
    for (const Json& review : list_in(report, "stale_reviews"))
      add_note(ItemKind::stale_note, nullptr, fmt::format("The review at `{}`", review.value("origin", "")),
               {"What it is about has changed, or is no longer infeasible", review.value("note", "")});
  }

  std::vector<ReviewItem> sorted() && {
    std::multimap<std::tuple<ItemKind, std::size_t, std::uint32_t>, ReviewItem*> order;
    for (ReviewItem& item : items_)
      order.emplace(std::tuple(item.kind, item.unit != nullptr ? item.unit->index : 0, item.line), &item);
    std::vector<ReviewItem> items;
    for (const auto& [key, item] : order) items.push_back(std::move(*item));
    return items;
  }

 private:
  void add_note(ItemKind kind, const Unit* unit, std::string subject, std::vector<std::string> reasons) {
    for (std::string& reason : reasons) reason = as_sentence(reason);
    items_.push_back(
        {.kind = kind, .unit = unit, .subject = std::move(subject), .reasons = std::move(reasons)});
  }

  void add_requirement(const Unit& unit, const Requirement& requirement) {
    const Json& json = *requirement.json;
    if (!requirement.is_covered())
      return join(kind_for(requirement.status), unit, requirement,
                  requirement.text(requirement.status == "excluded" ? "exclusion" : "reason"));
    if (json.contains("no_caller_meets_it"))
      join(ItemKind::defensive, unit, requirement, defensive_reason(requirement));
    if (json.contains("pair_asserts_the_same"))
      join(ItemKind::weak_test, unit, requirement,
           "The two tests of its pair assert the same values, and no similar inputs tell them apart");
  }

  void join(ItemKind kind, const Unit& unit, const Requirement& requirement, const std::string& reason) {
    const Json& json = *requirement.json;
    const std::string about = json.contains("clause")
                                  ? fmt::format("{} {}", json.value("column", 0), requirement.text("clause"))
                                  : requirement.text("id");
    const auto [entry, is_new] = positions_.try_emplace(
        {kind, &unit, requirement.line, requirement.function + ' ' + about}, items_.size());
    if (is_new)
      items_.push_back({kind, &unit, requirement.line, requirement.function,
                        fmt::format("{}: {}", lead_for(kind), requirement.text("goal"))});
    ReviewItem& item = items_[entry->second];
    item.requirements.push_back(&requirement);
    if (kind == ItemKind::infeasible || kind == ItemKind::defensive) item.signables.push_back(&json);
    const std::string sentence = as_sentence(reason);
    if (std::ranges::count(item.reasons, first_sentence(sentence), first_sentence) == 0)
      item.reasons.push_back(sentence);
  }

  /// One item for each function and status.
  void add_statements(const Unit& unit) {
    std::map<std::pair<std::string, std::string>, std::vector<const Json*>> missed;
    for (const Json& statement : list_in(*unit.json, "statements")) {
      if (statement.at("status") != "covered")
        missed[{statement.at("function"), statement.at("status")}].push_back(&statement);
    }
    for (const auto& [key, statements] : missed) {
      const ItemKind kind = kind_for(key.second);
      std::set<std::uint32_t> lines;
      for (const Json* statement : statements) lines.insert(statement->value("line", 0U));
      const std::string where =
          fmt::format("line{} {}", lines.size() == 1 ? "" : "s", fmt::join(lines, ", "));
      items_.push_back(
          {kind,
           &unit,
           *lines.begin(),
           key.first,
           kind == ItemKind::infeasible ? "Dead code on " + where : "Code that no test runs, on " + where,
           {kind == ItemKind::infeasible ? dead_code_reason(unit, key.first)
            : kind == ItemKind::excluded ? "An exclusion applies to it."
                                         : "It is not known to be dead code."}});
      if (kind == ItemKind::infeasible) items_.back().signables = statements;
    }
  }

  std::vector<ReviewItem> items_;
  std::map<std::tuple<ItemKind, const Unit*, std::uint32_t, std::string>, std::size_t> positions_;
};

}  // namespace

Term term_for(ItemKind kind) {
  switch (kind) {
    case ItemKind::finding:
      return {
          "Findings",
          "An input causes undefined behaviour, or breaks a contract. Such an input never becomes a test."};
    case ItemKind::failing_test: return {"Tests that fail", "These tests do not pass as they stand."};
    case ItemKind::unknown: return {"Unknown", "No test meets these, and nothing proves that none can."};
    case ItemKind::infeasible:
      return {"Infeasible", "It is proved that no input meets these. Check that the code is meant to be so."};
    case ItemKind::excluded:
      return {"Excluded", "No test meets these, and someone has justified that. Nothing is proved."};
    case ItemKind::defensive:
      return {"Defensive code",
              "These are covered, but only by a test that calls a static function as no caller does."};
    case ItemKind::weak_test: return {"Weak tests", "These tests count for coverage, but may miss a fault."};
    case ItemKind::stale_note: break;
  }
  return {"Stale notes", "These exclusions and reviews apply to nothing, and can be removed."};
}

bool ReviewItem::is_reviewable() const {
  return !signables.empty();
}

bool ReviewItem::is_reviewed() const {
  return is_reviewable() && std::ranges::all_of(signables, [](const Json* entry) {
           return entry->contains("review") && !entry->at("review").contains("has_lapsed");
         });
}

std::vector<ReviewItem> review_list(const Json& report, std::span<const Unit> units, bool all_units) {
  ItemList list;
  for (const Unit& unit : units) list.add_unit(unit);
  if (all_units) list.add_run(report);
  return std::move(list).sorted();
}

}  // namespace logicov::emit::stored
