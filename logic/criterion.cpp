#include "logic/criterion.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "model/error.h"

namespace logicov::logic {
namespace {

bool same_word(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::vector<Requirement> of_graphs(Unit& unit, const Criterion& criterion, const Derivation& derivation) {
  std::vector<Requirement> all;
  for (const FunctionId id : unit.functions.ids()) {
    const Function& function = unit.functions[id];
    if (function.graph.nodes.empty() || !derivation.wants_function(id)) continue;
    std::map<std::string, unsigned> ordinals;
    const auto add = [&](const Tour& tour, Watch watch, std::string_view label) {
      std::string key = tour.text;
      std::erase(key, ' ');
      watch.probe = unit.probes.add({.kind = ProbeKind::watch,
                                     .function = id,
                                     .location = tour.location,
                                     .text = tour.goal,
                                     .watch = static_cast<std::uint32_t>(unit.watches.size())});
      all.push_back(passing(
          unit, watch.probe,
          requirement_id(function.name, criterion.name, key, ++ordinals[key + std::string(label)], label),
          tour.goal));
      watch.id = all.back().id;
      unit.watches.push_back(std::move(watch));
    };
    try {
      for (Tour& tour : criterion.of_graph(unit, id, derivation.graph)) {
        const NodePath path = tour.paths.size() == 1 ? tour.paths.front() : NodePath{};
        add(tour, {.steps = tour.steps, .path = path}, "direct");
        if (tour.fallback.empty()) continue;
        tour.goal += derivation.graph.touring == Touring::sidetrips ? ", with sidetrips" : ", with detours";
        add(tour, {.steps = tour.fallback, .path = path}, "relaxed");
        all.back().is_fallback = true;
      }
    } catch (const InputError& error) {
      add({.goal = fmt::format("the paths of `{}` are toured", function.name), .location = function.location},
          {.obstacle = error.what()}, "all");
    }
  }
  return all;
}

std::vector<Requirement> of_predicates(const Unit& unit, const Criterion& criterion,
                                       const PredicateFilter& is_wanted) {
  std::vector<Requirement> all;
  for (const Predicate& predicate : unit.predicates) {
    if (predicate.reading != criterion.reading || !is_wanted(predicate)) continue;
    try {
      for (Requirement& requirement : criterion.of_predicate(predicate)) {
        requirement.function = predicate.function;
        requirement.id = requirement_id(unit.functions[predicate.function].name, criterion.name,
                                        predicate.text, predicate.ordinal, requirement.label);
        all.push_back(std::move(requirement));
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}:{}: {}", unit.file.string(), predicate.location.line,
                                   predicate.location.column, error.what()));
    }
  }
  return all;
}

}  // namespace

const Criterion& criterion_named(std::string_view name) {
  std::vector<std::string_view> known;
  for (const Criterion& criterion : all_criteria()) {
    const auto matches = [&](std::string_view word) { return same_word(word, name); };
    if (matches(criterion.name) || std::ranges::any_of(criterion.aliases, matches)) return criterion;
    known.push_back(criterion.name);
  }
  throw InputError(fmt::format("there is no criterion '{}'; choose from {}", name, fmt::join(known, ", ")));
}

Criteria with_companions(std::span<const std::string> names) {
  Criteria criteria;
  const auto add = [&](const Criterion& criterion) {
    if (std::ranges::find(criteria, &criterion) == criteria.end()) criteria.push_back(&criterion);
  };
  for (const std::string& name : names) add(criterion_named(name));
  for (std::size_t index = 0; index < criteria.size(); ++index) {
    for (const std::string_view companion : criteria[index]->companions) add(criterion_named(companion));
  }
  return criteria;
}

std::vector<Requirement> derive(Unit& unit, const Criteria& criteria, const Derivation& derivation) {
  const auto is_wanted = [&](const Predicate& predicate) {
    return derivation.wants_function(predicate.function) && derivation.wants_predicate(predicate);
  };
  std::vector<Requirement> all;
  for (const Criterion* criterion : criteria) {
    for (Requirement& requirement : criterion->of_unit    ? criterion->of_unit(unit)
                                    : criterion->of_graph ? of_graphs(unit, *criterion, derivation)
                                                          : of_predicates(unit, *criterion, is_wanted)) {
      requirement.criterion = criterion->name;
      if (derivation.wants_function(requirement.function)) all.push_back(std::move(requirement));
    }
  }
  return all;
}

Requirement passing(const Unit& unit, ProbeId probe, std::string id, std::string goal) {
  return {.id = std::move(id),
          .goal = std::move(goal),
          .function = unit.probes[probe].function,
          .location = unit.probes[probe].location,
          .probe = probe,
          .ways = {{.sets = {RowSet{}}}}};
}

std::string requirement_id(std::string_view function, std::string_view criterion, std::string_view text,
                           unsigned ordinal, std::string_view label) {
  // FNV-1a, because ids are stored and so must not depend on a library's choice of hash.
  std::uint32_t hash = 2166136261U;
  for (const char letter : text) {
    if (letter != ' ') hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
  }
  return fmt::format("{}:{}:{:08x}.{}:{}", function, criterion, hash, ordinal, label);
}

void probe_for(const Criteria& criteria, std::set<Reading>& readings, std::set<Probing>& probings) {
  readings.clear();
  for (const Criterion* criterion : criteria) {
    readings.insert(criterion->reading);
    if (criterion->probing) probings.insert(*criterion->probing);
  }
}

}  // namespace logicov::logic
