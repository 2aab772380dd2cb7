#include "solver/table/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "logic/meeting.h"
#include "logic/table/candidates.h"
#include "model/error.h"

namespace logicov::solver {
namespace {

Row read_row(const logic::Question& question, logic::Inputs& inputs, std::string row, std::size_t position) {
  const auto refuse = [&](std::string_view cause) {
    return InputError(fmt::format("test {} of --check {}", position + 1, cause));
  };
  std::erase(row, ' ');
  for (char& letter : row) {
    letter = letter == '1'   ? kTrue
             : letter == '0' ? kFalse
                             : static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    if (letter != kTrue && letter != kFalse && letter != kNoValue) throw refuse("may hold only T, F and -");
  }
  if (row.size() != question.own_clauses) {
    throw refuse(
        fmt::format("needs one letter for each clause: {}, not {}", question.own_clauses, row.size()));
  }
  if (!logic::is_defined(question.predicate.formula, row)) {
    throw refuse(fmt::format("is {}, which has a dash for a clause that is evaluated", row));
  }
  const logic::Diagram points = inputs.completions(row);
  if (inputs.space().both(points, inputs.possible()) == logic::Diagram::never) {
    throw refuse(fmt::format("is {}, which no values give", row));
  }
  if (inputs.space().both(points, inputs.allowed()) == logic::Diagram::never) {
    throw refuse(fmt::format("is {}, which the assumptions rule out", row));
  }
  return row;
}

/// The rows of a candidate that the suite does not have: just one, if a test of the suite has a partner.
std::vector<Row> remedy(logic::Inputs& inputs, const logic::Candidates& candidates,
                        std::span<const Row> suite) {
  logic::Space& space = inputs.space();
  const logic::Point model(space.bits(), kTrue);
  if (!candidates.are_pairs) return {inputs.row_of(space.nearest(candidates.set, model))};
  for (const Row& test : suite) {
    const logic::Point point = inputs.point_of(test);
    if (inputs.row_of(point) != test) continue;
    for (const logic::Side side : {logic::Side::first, logic::Side::second}) {
      const logic::Diagram partners = space.partners(candidates.set, point, side);
      if (partners != logic::Diagram::never) return {inputs.row_of(space.nearest(partners, point))};
    }
  }
  const logic::Point first = space.nearest(space.ends(candidates.set, logic::Side::first), model);
  return {inputs.row_of(first),
          inputs.row_of(space.nearest(space.partners(candidates.set, first, logic::Side::first), first))};
}

/// The points that a typed row may be. A dash is an undefined clause if it can be, and else an untold value.
logic::Diagram points_of(logic::Inputs& inputs, const Row& test) {
  logic::Space& space = inputs.space();
  const logic::Point point = inputs.point_of(test);
  if (inputs.row_of(point) == test && space.has(inputs.allowed(), point)) return space.only(point);
  return space.both(inputs.completions(test), inputs.allowed());
}

/// Whether a test, or a pair of them, is a candidate whatever its untold values are.
bool is_surely_met(logic::Space& space, const logic::Candidates& candidates,
                   std::span<const logic::Diagram> tests) {
  const auto within = [&](logic::Diagram part, logic::Diagram set) {
    return space.without(part, set) == logic::Diagram::never;
  };
  const logic::Diagram firsts = space.ends(candidates.set, logic::Side::first);
  return std::ranges::any_of(tests, [&](logic::Diagram first) {
    if (!within(first, firsts)) return false;
    return !candidates.are_pairs || std::ranges::any_of(tests, [&](logic::Diagram second) {
      return within(space.both(first, space.as_second(second)), candidates.set);
    });
  });
}

TruthTable::Score score(const logic::Question& question, std::span<const logic::GroupRows> rows,
                        const logic::Criterion& criterion, std::span<const Row> suite) {
  // Each criterion gets diagrams of its own, so that one that passes their limit costs no other.
  logic::Inputs inputs(question, rows);
  const logic::Views views(question, criterion.reading);
  logic::CandidateFinder bounded_search(inputs, views);
  std::map<ProbeId, std::vector<Row>> reported;
  // A skipped clause counts under the textbook's criteria, so there a dash may not stand for what suits.
  std::vector<logic::Diagram> loose_suite;
  const auto has_dash = [](const Row& test) { return test.find(kNoValue) != Row::npos; };
  if (criterion.reading == Reading::textbook && std::ranges::any_of(suite, has_dash)) {
    for (const Row& test : suite) loose_suite.push_back(points_of(inputs, test));
  }
  TruthTable::Score result{std::string(criterion.name)};
  for (const Requirement& requirement : views.requirements(criterion)) {
    const auto [seen, is_new] = reported.try_emplace(requirement.probe);
    for (const Row& test : suite.first(is_new ? suite.size() : 0)) {
      if (auto row = views.observe(requirement.probe, test)) seen->second.push_back(std::move(*row));
    }
    const logic::Candidates candidates = bounded_search.candidates(requirement);
    if (candidates.set == logic::Diagram::never) {
      ++result.infeasible;
      continue;
    }
    ++result.feasible;
    if (loose_suite.empty() ? logic::is_met(requirement, seen->second)
                            : is_surely_met(inputs.space(), candidates, loose_suite))
      continue;
    result.lacks.push_back({requirement.label, requirement.goal, remedy(inputs, candidates, suite)});
  }
  return result;
}

}  // namespace

TruthTable::Check check_suite(const logic::Question& question, std::span<const logic::GroupRows> rows,
                              std::span<const std::string> typed) {
  TruthTable::Check check;
  logic::Inputs inputs(question, rows);
  for (const std::string& text : typed)
    check.suite.push_back(read_row(question, inputs, text, check.suite.size()));
  for (const logic::Criterion& criterion : logic::all_criteria()) {
    if (!criterion.is_logical()) continue;
    try {
      check.scores.push_back(score(question, rows, criterion, check.suite));
    } catch (const InputError& limit) {
      check.scores.push_back({.criterion = std::string(criterion.name), .refusal = limit.what()});
    }
  }
  return check;
}

}  // namespace logicov::solver
