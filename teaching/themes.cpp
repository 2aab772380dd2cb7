#include "teaching/themes.h"

#include <fmt/format.h>

namespace logicov::teaching {
namespace {

struct Theme {
  std::string story;
  std::vector<std::string> reasons;
  std::vector<std::string> obstacles;
  std::string quantity;
  int usual = 0;
};

Theme theme_at(std::size_t turn) {
  const std::vector<Theme> themes{
      {"A thermostat starts the heater when",
       {"enabled", "cold", "boost", "scheduled"},
       {"window_open", "away"},
       "demand",
       10},
      {"A railway sells the cheap fare when",
       {"student", "senior", "off_peak", "railcard"},
       {"holiday", "express"},
       "days_ahead",
       7},
      {"A bank grants a loan when",
       {"employed", "homeowner", "guarantor", "saver"},
       {"in_debt", "new_client"},
       "income",
       30},
      {"A shop ships for free when",
       {"member", "voucher", "large_order", "local"},
       {"bulky", "urgent"},
       "total",
       40},
      {"A garden's pump runs when",
       {"dry", "morning", "tank_full", "manual"},
       {"raining", "frost"},
       "dry_hours",
       12},
      {"An alarm sounds when",
       {"armed", "motion", "door_open", "night"},
       {"code_entered", "muted"},
       "noise",
       60},
      {"A lift closes its doors when",
       {"called", "timed_out", "button", "level"},
       {"blocked", "overloaded"},
       "seconds",
       5},
      {"A laptop starts its backup when",
       {"charging", "idle", "overdue", "on_wifi"},
       {"in_call", "disk_full"},
       "battery",
       50},
  };
  return themes[turn % themes.size()];
}

/// A random tree of `&&` and `||`, in which neighbouring operators mostly differ.
std::string tree_of(Random& random, std::span<const std::string> leaves, bool is_and) {
  if (leaves.size() == 1) return leaves.front();
  const std::size_t cut = 1 + random.below(leaves.size() - 1);
  const auto side = [&](std::span<const std::string> part) {
    const std::string text = tree_of(random, part, !is_and);
    return part.size() == 1 ? text : "(" + text + ")";
  };
  const std::string left = side(leaves.first(cut));
  return left + (is_and ? " && " : " || ") + side(leaves.subspan(cut));
}

Rule rule_with(Random& random, const Theme& theme, std::vector<std::string> leaves, unsigned level) {
  if (level > 1) leaves.push_back("!" + random.pick(theme.obstacles));
  for (const std::string& reason : random.shuffled(theme.reasons)) {
    if (leaves.size() < (level < 3 ? 3 : 4)) leaves.push_back(reason);
  }
  leaves = random.shuffled(leaves);
  const std::string text = tree_of(random, leaves, random.below(2) == 0);
  const logic::Question question = logic::pose({logic::parse_expression(text)}, {});
  Rule rule = rule_of(theme.story, question.predicate.formula, question.clauses);
  if (!question.groups.empty()) rule.typed = text;
  return rule;
}

}  // namespace

Rule invent_rule(Random& random, unsigned level, std::size_t turn) {
  return rule_with(random, theme_at(turn), {}, level);
}

Rule invent_typed_rule(Random& random, unsigned level, std::size_t turn) {
  const Theme theme = theme_at(turn);
  const int low = theme.usual + static_cast<int>(random.below(5));
  std::vector<std::string> leaves;
  for (const int limit : {low, low + 3 + static_cast<int>(random.below(8))})
    leaves.push_back(fmt::format("{} {} {}", theme.quantity, random.below(2) == 0 ? ">" : ">=", limit));
  return rule_with(random, theme, leaves, level);
}

}  // namespace logicov::teaching
