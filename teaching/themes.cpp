#include "teaching/themes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <regex>

namespace logicov::teaching {
namespace embedded {
std::string_view exercise_programs();
}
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

Excerpt invent_program(Random& random, unsigned level, std::size_t turn) {
  const std::string all(embedded::exercise_programs());
  std::vector<std::string> parts;
  boost::iter_split(parts, all, boost::first_finder("\n== "));
  std::erase_if(parts, [&](const std::string& part) { return !part.starts_with(fmt::format("{} ", level)); });
  const std::string part = boost::trim_copy(parts[turn % parts.size()]) + '\n';
  Excerpt excerpt{.function = part.substr(2, part.find('\n') - 2)};

  const std::regex slot(R"(@(\w*)(?:\[(.*?)\])?)");
  std::map<std::string, std::string> chosen;
  std::string rest = part.substr(part.find('\n') + 1);
  for (std::smatch match; std::regex_search(rest, match, slot); rest = match.suffix().str()) {
    if (match[2].matched) {
      std::vector<std::string> options;
      boost::split(options, match[2].str(), boost::is_space());
      chosen[match[1]] = random.pick(options);
    }
    excerpt.source += match.prefix().str() + chosen.at(match[1]);
  }
  excerpt.source += rest;
  return excerpt;
}

std::string invent_graph(Random& random, unsigned level) {
  // Each part goes from its node 0 to its highest one.
  using Part = std::vector<std::pair<unsigned, unsigned>>;
  const std::vector<Part> branches{{{0, 1}, {0, 2}, {1, 2}}, {{0, 1}, {0, 2}, {1, 3}, {2, 3}}};
  const std::vector<Part> nested{{{0, 1}, {0, 3}, {1, 2}, {1, 3}, {2, 3}},
                                 {{0, 1}, {0, 2}, {1, 4}, {2, 3}, {2, 4}, {3, 4}}};
  const std::vector<Part> loops{{{0, 1}, {1, 2}, {2, 1}, {1, 3}},
                                {{0, 1}, {1, 2}, {2, 1}, {2, 3}},
                                {{0, 1}, {1, 2}, {2, 3}, {3, 1}, {1, 4}}};
  const std::vector<Part> busy_loops{{{0, 1}, {1, 2}, {2, 3}, {2, 1}, {3, 1}, {1, 4}},
                                     {{0, 1}, {1, 2}, {2, 3}, {2, 4}, {3, 1}, {1, 4}},
                                     {{0, 1}, {1, 2}, {1, 3}, {2, 3}, {3, 1}, {3, 4}}};
  std::vector<Part> parts{random.pick(branches)};
  parts.push_back(random.pick(level == 1   ? (random.below(2) == 0 ? branches : nested)
                              : level == 2 ? loops
                                           : busy_loops));
  if (random.below(3) == 0) parts.push_back({{0, 1}});

  std::string text;
  unsigned last = 1;
  for (const Part& part : random.shuffled(parts)) {
    const unsigned first = last;
    for (const auto& [from, to] : part) {
      text += fmt::format("{} {}\n", first + from, first + to);
      last = std::max(last, first + to);
    }
  }
  std::vector<unsigned> inner;
  for (unsigned node = 2; node < last; ++node) inner.push_back(node);
  const auto some = [&](std::size_t count) {
    const std::vector<unsigned> mixed = random.shuffled(inner);
    return std::set(mixed.begin(), mixed.begin() + static_cast<std::ptrdiff_t>(count));
  };
  const std::string name = random.pick<std::string>({"total", "speed", "count", "level", "fee"});
  text += fmt::format("def {} 1 {}\n", name, fmt::join(some(level < 3 ? 1 : 2), " "));
  return text + fmt::format("use {} {} {}\n", name, fmt::join(some(2), " "), last);
}

}  // namespace logicov::teaching
