#pragma once

#include <string>
#include <vector>

#include <algorithm>
#include <optional>
#include "model/formula.h"
#include "model/id.h"
#include "model/location.h"

namespace logicov::inline model {

/// The most clauses that a predicate may have.
inline constexpr std::size_t kMaxClauses = 512;

/// How to split an expression into clauses and to give them values.
enum class Reading {
  /// As a compiler's coverage sees it: each occurrence is a clause, and a skipped one has no value.
  evaluated,
  /// As Ammann and Offutt see it: repeats are one clause, and a skipped one has the value that it
  /// would have had.
  textbook,
  /// The same, with three more clauses for each comparison of numbers. They are in no formula, and say
  /// whether its left side is just below, at, or just above its right side.
  boundary,
};

/// What is probed besides predicates.
enum class Probing {
  flow,
  data_flow,
  mutants,
  further_mutants,  ///< No criterion counts these. They only guide the choice of inputs.
};

/// An assignment, an initialiser, a `switch` or a function, which bears on a value that a clause reads.
struct ValueSource {
  std::string text;
  std::uint32_t line = 0;
  bool is_name = false;  ///< `text` only names a function or a table.

  friend auto operator<=>(const ValueSource&, const ValueSource&) = default;
};

/// The type of an operand, which gives a comparison with a constant the same result for all of its values.
struct DecidingType {
  std::string operand;
  std::string name;
  unsigned bits = 0;  ///< Of a bit-field.
  std::string least;
  std::string greatest;
  bool is_about_sign = false;  ///< Any unsigned type would decide it.
};

struct Clause {
  std::string text;
  std::string
      macro;  ///< The macro call in whose body it stands, if it does. `text` has the arguments filled in.
  Location location;
  ProbeId probe{};  ///< Reports a row of one letter whenever the clause is really evaluated.
  std::optional<ClauseIndex> boundary_of;  ///< The comparison, if this is one of its three clauses.
  bool is_harmless = false;                ///< A real machine can evaluate it where it is skipped.

  /// If it stands in a macro: its text there. Stored traces know its probe by this.
  std::string text_in_macro;

  // What explains a proof about it.

  std::vector<ValueSource> sources;
  std::optional<DecidingType> deciding_type;
};

struct Predicate {
  Reading reading = Reading::evaluated;
  FunctionId function{};
  std::string text;
  std::string macro;
  Location location;
  unsigned ordinal = 1;  ///< Tells apart the predicates of one function that have the same text.
  Formula formula;
  std::vector<Clause> clauses;
  ProbeId probe{};       ///< Reports a row of all clauses whenever the predicate has been decided.
  std::string obstacle;  ///< Why its rows cannot be observed, if they cannot.
  /// It stands in a default initialiser or a default argument, so other functions than `function` evaluate
  /// it.
  bool is_shared = false;

  /// How many clauses stand in the source. They come first.
  [[nodiscard]] std::size_t written_clauses() const {
    return std::ranges::count_if(clauses, [](const Clause& clause) { return !clause.boundary_of; });
  }
};

}  // namespace logicov::inline model
