// A criterion is a function from a predicate, a flow graph or a whole unit to requirements.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <set>
#include "logic/graph/tour.h"
#include "model/requirement.h"
#include "model/unit.h"

namespace logicov::logic {

struct Criterion {
  std::string_view name;
  std::vector<std::string_view> aliases;
  std::string_view title;  ///< As it stands in prose: "MC/DC".
  std::string_view definition;
  Reading reading = Reading::evaluated;
  /// Criteria that a suite for this one meets too, and that are reported under their own names.
  std::vector<std::string_view> companions;
  /// On a predicate whose clauses can all determine it, a suite that meets every requirement of this
  /// criterion meets every feasible requirement of those. Only the nearest ones are listed.
  std::vector<std::string_view> subsumes;

  /// Exactly one of these is set. The first leaves `id`, `criterion` and `function` to `derive`.
  std::vector<Requirement> (*of_predicate)(const Predicate&) = nullptr;
  std::vector<Requirement> (*of_unit)(Unit&) = nullptr;
  GraphCriterion of_graph = nullptr;

  std::optional<Probing> probing;
  bool has_paths = false;  ///< Each requirement is a path, so a graph with no code can be asked for it.

  /// Whether it needs nothing but a predicate's truth table.
  [[nodiscard]] bool is_logical() const { return of_predicate != nullptr && reading != Reading::boundary; }
};

using Criteria = std::vector<const Criterion*>;

std::span<const Criterion> all_criteria();

/// Looks a name or an alias up, in any letter case. Throws `InputError` if there is none.
const Criterion& criterion_named(std::string_view name);

/// `line` with the further lines that gcov counts. It is for the figures of other tools, and in no run's
/// list.
const Criterion& counted_lines();

/// The named criteria and their companions, each once.
Criteria with_companions(std::span<const std::string> names);

using PredicateFilter = std::function<bool(const Predicate&)>;

struct Derivation {
  GraphOptions graph;
  std::function<bool(FunctionId)> wants_function = [](FunctionId) { return true; };
  PredicateFilter wants_predicate = [](const Predicate&) { return true; };
};

/// The requirements of `unit`, by criterion and then in source order. It gets the watches and probes that
/// they need. Throws `InputError`, naming file and line, for a predicate that is past a criterion's limit. A
/// function with too many paths gets one requirement, whose probe has that as its obstacle.
std::vector<Requirement> derive(Unit& unit, const Criteria& criteria, const Derivation& derivation = {});

/// A requirement that only asks for the probe to be passed.
Requirement passing(const Unit& unit, ProbeId probe, std::string id, std::string goal);

/// An id that no edit elsewhere in the file changes: "heater_on:mcdc:5f3a91c2.1:2". Spaces in `text` count
/// for nothing, so `ordinal` must count the texts that are the same without them.
std::string requirement_id(std::string_view function, std::string_view criterion, std::string_view text,
                           unsigned ordinal, std::string_view label);

/// What must be probed for `criteria`.
void probe_for(const Criteria& criteria, std::set<Reading>& readings, std::set<Probing>& probings);

}  // namespace logicov::logic
