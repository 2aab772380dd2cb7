#include "project/query_place.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <map>

#include "model/error.h"

namespace logicov::project {
namespace {

/// How far `line` is from the lines over which `predicate` is written.
std::uint32_t distance_to(const Predicate& predicate, std::uint32_t line) {
  std::uint32_t last = predicate.location.line;
  for (const Clause& clause : predicate.clauses) last = std::max(last, clause.location.line);
  return line < predicate.location.line ? predicate.location.line - line : line - std::min(line, last);
}

bool is_skipped_in(const Unit& unit, std::uint32_t line) {
  return std::ranges::any_of(unit.skipped_lines,
                             [&](const auto& range) { return range.first < line && line < range.second; });
}

}  // namespace

QueryPlace QueryPlace::named(const std::string& text) {
  QueryPlace place;
  llvm::StringRef name = llvm::StringRef(text).trim();
  while (!std::filesystem::exists(name.str())) {
    const auto [rest, last] = name.rtrim(':').rsplit(':');
    std::uint32_t number = 0;
    if (last.trim().getAsInteger(10, number)) break;
    place.line = number;
    name = rest;
  }
  place.file = name.str();
  return place;
}

bool QueryPlace::has(const Predicate& predicate) const {
  return !line || distance_to(predicate, *line) == 0;
}

std::vector<Requirement> QueryPlace::requirements_to_reach(Unit& unit) const {
  if (is_skipped_in(unit, *line)) return {};
  const auto is_around = [&](FunctionId function) {
    return index_of(function) < unit.definitions.size() && unit.functions[function].location.line <= *line &&
           *line <= unit.definitions[function].end_line;
  };
  std::vector<Requirement> all =
      logic::derive(unit,
                    {&logic::criterion_named("function"), &logic::criterion_named("case"),
                     &logic::criterion_named("statement")},
                    {.wants_function = is_around});
  // A default that is not written has the place of its `switch`.
  std::erase_if(all, [&](const Requirement& one) {
    return one.criterion == "case" && std::ranges::any_of(all, [&](const Requirement& other) {
             return other.criterion == "statement" && other.location.line == one.location.line &&
                    other.goal.starts_with("`switch");
           });
  });
  const auto rank = [&](const Requirement& one) {
    const std::uint32_t first = one.location.line;
    const bool goes_on =
        first < *line && one.location.range.file.empty() && *line <= one.location.range.end_line;
    return first == *line  ? std::pair(0, 0U)
           : goes_on       ? std::pair(1, *line - first)
           : first > *line ? std::pair(2, first)
                           : std::pair(3, *line - first);
  };
  if (all.empty()) return {};
  const auto best = rank(std::ranges::min(all, {}, rank));
  std::erase_if(all, [&](const Requirement& one) { return rank(one) != best; });
  return all;
}

void QueryPlace::refuse(const Unit& unit) const {
  constexpr std::size_t kNearest = 3;
  if (!line) throw InputError(fmt::format("{}: there is no predicate to ask about", unit.file.string()));
  if (is_skipped_in(unit, *line))
    throw InputError(fmt::format("{}:{}: the preprocessor skips this line; give your flags after --",
                                 unit.file.string(), *line));
  std::map<std::pair<std::uint32_t, Location>, const Predicate*> by_distance;
  for (const Predicate& predicate : unit.predicates)
    by_distance[{distance_to(predicate, *line), predicate.location}] = &predicate;
  std::map<Location, const Predicate*> nearest;
  for (const auto& [key, predicate] : by_distance) {
    if (nearest.size() < kNearest) nearest[key.second] = predicate;
  }
  std::string message = fmt::format("{}:{}: there is nothing to ask about on this line{}", unit.file.string(),
                                    *line, nearest.empty() ? "" : "; the nearest conditions are");
  for (const auto& [location, predicate] : nearest) {
    message += fmt::format("\n  {}:{}: in {}: {}", unit.file.string(), location.line,
                           unit.functions[predicate->function].name, predicate->text);
  }
  throw InputError(message);
}

}  // namespace logicov::project
