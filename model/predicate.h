#pragma once

#include <string>
#include <vector>

#include "model/formula.h"
#include "model/id.h"
#include "model/location.h"

namespace logicov {

/// The most clauses that a predicate may have.
inline constexpr std::size_t kMaxClauses = 512;

/// The two ways to split an expression into clauses and to give them values.
enum class Reading {
  /// As a compiler's coverage sees it: each occurrence is a clause, and a skipped one has no value.
  evaluated,
  /// As Ammann and Offutt see it: repeats are one clause, and a skipped one has the value that it
  /// would have had.
  textbook,
};

struct Clause {
  std::string text;
  std::string macro;  ///< The macro call in whose body `text` stands, if it does.
  Location location;
  ProbeId probe{};  ///< Reports a row of one letter whenever the clause is really evaluated.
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
};

}  // namespace logicov
