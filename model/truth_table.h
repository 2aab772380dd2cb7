// All that `table` finds out about an expression. In sentences, backticks enclose the user's text.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/row.h"

namespace logicov::inline model {

struct Assignment {
  std::string variable;
  std::string value;  ///< As C would write it.
};

struct TypedName {
  std::string name;
  std::string type;
};

struct TruthTable {
  struct Column {
    std::string clause;
    std::string determines_when;  ///< An expression; "true" and "false" stand for always and never.
  };

  enum class Standing { possible, impossible, assumed_away };

  struct Line {
    Row row;
    bool result = false;
    std::vector<bool> determines;  ///< For each clause.
    Standing standing = Standing::possible;
    std::vector<Assignment> values;  ///< Of the variables in typed clauses.
    bool is_test = false;
  };

  /// One line, or the two of a pair, as indices into `lines`.
  using Candidate = std::vector<std::size_t>;

  struct Entry {
    std::string label;
    std::string goal;
    std::string candidate_count;    ///< In decimal.
    std::vector<Candidate> listed;  ///< The first few candidates.
    Candidate met_by;               ///< In the suite. Empty if the requirement is infeasible.
    std::string reason;             ///< Why it is.
  };

  /// A feasible requirement that a given suite does not meet.
  struct Lack {
    std::string label;
    std::string goal;
    std::vector<Row> remedy;  ///< Adding these rows would meet it.
  };

  struct Score {
    std::string criterion;
    std::size_t feasible = 0;
    std::size_t infeasible = 0;
    std::vector<Lack> lacks;
    std::string refusal;  ///< The limit that kept the criterion from being checked, if one did.

    [[nodiscard]] bool is_met() const { return refusal.empty() && lacks.empty(); }
  };

  struct Check {
    std::vector<Row> suite;
    std::vector<Score> scores;
  };

  struct Comparison {
    std::string other;
    bool is_equal = true;
    std::vector<Assignment> input;  ///< On which they differ.
    /// Of each predicate on that input. One may be undefined, but only if they agree wherever both are
    /// defined.
    std::array<std::optional<bool>, 2> results;
  };

  std::string expression;  ///< With parentheses that show how it was grouped.
  std::vector<std::string> assumptions;
  bool is_typed = false;             ///< Some clause is more than a Boolean variable.
  std::vector<TypedName> variables;  ///< Of those clauses.
  std::string criterion;
  std::string criterion_title;

  std::vector<Column> columns;
  std::vector<Line> lines;
  bool has_all_rows = false;  ///< Otherwise it has those that the entries mention.
  std::vector<Entry> entries;
  bool has_pairs = false;  ///< Some requirement takes two tests.
  std::size_t listing_limit = 0;

  std::vector<std::size_t> suite;  ///< Indices into `lines`.
  std::size_t lower_bound = 0;     ///< No suite is smaller.

  std::optional<Check> check;
  std::optional<Comparison> comparison;

  [[nodiscard]] bool is_proved_smallest() const { return suite.size() == lower_bound; }
};

}  // namespace logicov::inline model
