// Random predicates, and each criterion written out row by row from its definition. Nothing here
// uses decision diagrams, except to choose the DNF, which a test of its own checks.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "logic/implicants.h"
#include "logic/rows.h"

namespace logicov::brute {

/// Bit i stands for row i of `all_rows`, so there are at most six clauses.
using Suite = std::uint64_t;
/// A requirement is met by a suite that includes any one of these. It is infeasible if there is none.
using Options = std::vector<Suite>;

enum class Operators { short_circuit, all };

struct Sample {
  Formula formula;
  std::string text;
  std::size_t clauses = 0;
};

/// The clauses are `a`, `b` and so on, in the order in which they first occur.
inline Sample random_sample(std::mt19937& random, std::size_t leaves, std::size_t most_clauses,
                            Operators operators) {
  std::size_t used = 0;
  const auto build = [&](const auto& self, std::size_t size) -> Sample {
    Sample part;
    if (size == 1) {
      const bool is_new = used == 0 || (used < most_clauses && random() % 4 != 0);
      const auto clause = static_cast<ClauseIndex>(is_new ? used++ : random() % used);
      part = {Formula::leaf(clause), {static_cast<char>('a' + clause)}};
    } else {
      const std::size_t cut = 1 + (random() % (size - 1));
      const Sample left = self(self, cut);
      const Sample right = self(self, size - cut);
      const std::size_t pick = random() % (operators == Operators::all ? 6 : 4);
      const auto [connective, symbol] = pick < 2    ? std::pair(Connective::conjunction, " && ")
                                        : pick < 4  ? std::pair(Connective::disjunction, " || ")
                                        : pick == 4 ? std::pair(Connective::exclusive_or, " xor ")
                                                    : std::pair(Connective::equivalence, " <-> ");
      part = {Formula::binary(connective, left.formula, right.formula, pick < 4),
              '(' + left.text + symbol + right.text + ')'};
    }
    return random() % 4 == 0 ? Sample{Formula::negation(part.formula), '!' + part.text} : part;
  };
  Sample sample = build(build, leaves);
  sample.clauses = used;
  return sample;
}

inline bool value_of(const Formula& formula, const Row& row) {
  const auto operand = [&](std::size_t index) { return value_of(formula.operands[index], row); };
  switch (formula.connective) {
    case Connective::constant: return formula.value;
    case Connective::clause: return row[formula.clause] == kTrue;
    case Connective::negation: return !operand(0);
    case Connective::conjunction: return operand(0) && operand(1);
    case Connective::disjunction: return operand(0) || operand(1);
    case Connective::exclusive_or: return operand(0) != operand(1);
    case Connective::equivalence: break;
  }
  return operand(0) == operand(1);
}

inline Row flipped(Row row, std::size_t clause) {
  row[clause] = letter_of(row[clause] != kTrue);
  return row;
}

inline bool determines(const Formula& formula, const Row& row, std::size_t clause) {
  return value_of(formula, row) != value_of(formula, flipped(row, clause));
}

inline bool completes(const Row& row, const Row& pattern) {
  return std::ranges::equal(row, pattern, [](char a, char b) { return b == kNoValue || a == b; });
}

/// What C's evaluation of `&&`, `||` and `!` does with each occurrence of a clause.
struct Evaluation {
  Row letters;   ///< A dash if it is skipped.
  Row unmasked;  ///< A dash also if a later operand decides the result by itself.

  Evaluation(const Formula& formula, const Row& row) { visit(formula, row, true); }

 private:
  void visit(const Formula& formula, const Row& row, bool is_reached) {
    if (formula.connective == Connective::clause) {
      letters += is_reached ? row[formula.clause] : kNoValue;
      unmasked += letters.back();
      return;
    }
    const std::size_t start = letters.size();
    visit(formula.operands[0], row, is_reached);
    if (formula.connective == Connective::negation) return;
    const bool decisive = formula.connective == Connective::disjunction;
    const bool goes_on = is_reached && value_of(formula.operands[0], row) != decisive;
    if (goes_on && value_of(formula.operands[1], row) == decisive)
      std::fill(unmasked.begin() + start, unmasked.end(), kNoValue);
    visit(formula.operands[1], row, goes_on);
  }
};

/// The requirements of one criterion. Those on evaluated conditions need `Operators::short_circuit`.
class Requirements {
 public:
  Requirements(const Sample& sample, std::string_view criterion)
      : formula_(sample.formula),
        clauses_(sample.clauses),
        rows_(logic::all_rows(clauses_)),
        name_(criterion) {
    if (is({"mcdc", "mcdc-masking", "outcome"})) {
      on_conditions();
      return;
    }
    on_predicate();
    for (std::size_t clause = 0; clause < clauses_; ++clause) on_clause(clause);
    on_implicants();
  }

  [[nodiscard]] const std::vector<Options>& all() const { return all_; }
  [[nodiscard]] std::size_t feasible() const { return all_.size() - std::ranges::count(all_, Options{}); }
  /// The feasible requirements that `suite` does not meet.
  [[nodiscard]] std::size_t unmet(Suite suite) const {
    return std::ranges::count_if(all_, [&](const Options& options) { return is_open(options, suite); });
  }

  /// Whether adding rows to `suite`, up to `size` in all, can meet every feasible requirement.
  [[nodiscard]] bool can_be_met(int size, Suite suite = 0) const {
    if (std::popcount(suite) > size) return false;
    const auto open = std::ranges::find_if(all_, [&](const Options& one) { return is_open(one, suite); });
    return open == all_.end() ||
           std::ranges::any_of(*open, [&](Suite option) { return can_be_met(size, suite | option); });
  }

  [[nodiscard]] Suite suite_of(const std::vector<Row>& tests) const {
    Suite suite = 0;
    for (const Row& test : tests) suite |= Suite{1} << (std::ranges::find(rows_, test) - rows_.begin());
    return suite;
  }

  [[nodiscard]] std::vector<Row> rows_of(Suite suite) const {
    std::vector<Row> tests;
    for (; suite != 0; suite &= suite - 1) tests.push_back(rows_[std::countr_zero(suite)]);
    return tests;
  }

 private:
  static bool is_open(const Options& options, Suite suite) {
    for (const Suite option : options) {
      if ((option & suite) == option) return false;
    }
    return !options.empty();
  }

  [[nodiscard]] bool is(std::initializer_list<std::string_view> names) const {
    return std::ranges::count(names, name_) != 0;
  }
  [[nodiscard]] bool result(const Row& row) const { return value_of(formula_, row); }

  void one_row(const std::function<bool(const Row&)>& fits) {
    Options& options = all_.emplace_back();
    for (const Row& row : rows_) {
      if (fits(row)) options.push_back(suite_of({row}));
    }
  }

  void two_rows(const std::function<bool(const Row&, const Row&)>& fit) {
    Options& options = all_.emplace_back();
    for (const Row& first : rows_) {
      for (const Row& second : rows_) {
        if (fit(first, second)) options.push_back(suite_of({first, second}));
      }
    }
  }

  void on_conditions() {
    for (std::size_t major = 0; major < Evaluation(formula_, rows_[0]).letters.size(); ++major) {
      if (is({"mcdc"})) {
        two_rows(
            [&](const Row& first, const Row& second) { return shows_independence(major, first, second); });
        continue;
      }
      for (const char letter : {kTrue, kFalse}) {
        one_row([&](const Row& row) {
          const Evaluation seen(formula_, row);
          return (is({"outcome"}) ? seen.letters : seen.unmasked)[major] == letter;
        });
      }
    }
  }

  [[nodiscard]] bool shows_independence(std::size_t major, const Row& first, const Row& second) const {
    if (result(first) == result(second)) return false;
    const Row a = Evaluation(formula_, first).letters;
    const Row b = Evaluation(formula_, second).letters;
    for (std::size_t minor = 0; minor < a.size(); ++minor) {
      if (minor != major && a[minor] != kNoValue && b[minor] != kNoValue && a[minor] != b[minor])
        return false;
    }
    return a[major] == kTrue && b[major] == kFalse;
  }

  void on_predicate() {
    for (const bool value : {true, false}) {
      if (is({"pc", "cdc"})) one_row([&](const Row& row) { return result(row) == value; });
    }
    for (const Row& wanted : rows_) {
      if (is({"coc"})) one_row([&](const Row& row) { return row == wanted; });
    }
  }

  void on_clause(std::size_t major) {
    const auto active = [&](const Row& row) { return determines(formula_, row, major); };
    if (is({"gacc", "cacc", "racc"})) {
      two_rows([&](const Row& a, const Row& b) {
        if (a[major] != kTrue || b[major] != kFalse || !active(a) || !active(b)) return false;
        return is({"gacc"}) || (is({"cacc"}) ? result(a) != result(b) : b == flipped(a, major));
      });
    }
    for (const bool value : {true, false}) {
      if (is({"cc", "cdc"})) one_row([&](const Row& row) { return row[major] == letter_of(value); });
      const auto inactive = [&](const Row& row, char letter) {
        return row[major] == letter && result(row) == value && !active(row);
      };
      for (const char letter : {kTrue, kFalse}) {
        if (is({"gicc"})) one_row([&](const Row& row) { return inactive(row, letter); });
      }
      if (is({"ricc"}))
        two_rows([&](const Row& a, const Row& b) { return b == flipped(a, major) && inactive(a, kTrue); });
    }
  }

  [[nodiscard]] std::vector<logic::Implicant> dnf(bool value) const {
    logic::Diagrams diagrams;
    return logic::minimal_dnf(diagrams, diagrams.is(diagrams.of(formula_), value), clauses_, rows_.size())
        .value();
  }

  void with_outside_clauses(const logic::Implicant& implicant, const std::function<bool(const Row&)>& fits) {
    if (implicant.find(kNoValue) == Row::npos) one_row(fits);
    for (std::size_t clause = 0; clause < clauses_; ++clause) {
      if (implicant[clause] != kNoValue) continue;
      for (const char letter : {kTrue, kFalse})
        one_row([&](const Row& row) { return row[clause] == letter && fits(row); });
    }
  }

  void on_implicants() {
    const std::vector<logic::Implicant> sum = dnf(true);
    if (is({"ic"})) {
      for (const bool value : {true, false}) {
        for (const logic::Implicant& each : dnf(value))
          one_row([&](const Row& row) { return completes(row, each); });
      }
    }
    for (const logic::Implicant& implicant : sum) {
      const auto is_unique = [&](const Row& row) {
        return completes(row, implicant) && std::ranges::count_if(sum, [&](const logic::Implicant& each) {
                                              return completes(row, each);
                                            }) == 1;
      };
      if (is({"mutp", "mumcut"})) with_outside_clauses(implicant, is_unique);
      for (std::size_t literal = 0; literal < clauses_; ++literal) {
        if (implicant[literal] == kNoValue) continue;
        const auto is_near = [&](const Row& row) {
          return !result(row) && completes(flipped(row, literal), implicant);
        };
        if (is({"mnfp", "mumcut"})) with_outside_clauses(implicant, is_near);
        if (!is({"cutpnfp", "mumcut"})) continue;
        two_rows([&](const Row& a, const Row& b) {
          return b == flipped(a, literal) && is_unique(a) && is_near(b);
        });
      }
    }
  }

  Formula formula_;
  std::size_t clauses_;
  std::vector<Row> rows_;
  std::string_view name_;
  std::vector<Options> all_;
};

}  // namespace logicov::brute
