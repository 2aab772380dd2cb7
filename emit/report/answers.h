// What `query` prints: for each requirement the calls that meet it and their results, or why none do.
#pragma once

#include <map>
#include <string>
#include <variant>

#include "model/report.h"

namespace logicov::emit {

struct Answers {
  Report report;
  /// For each killed mutant, by its requirement: what its test shows on the mutant, or what ends it there.
  std::map<std::size_t, std::variant<Expectations, FaultDescription>> mutant_runs;
  /// The calls that the user has asked about, each with how it ends. Their rows are the report's `given`.
  std::vector<std::pair<std::string, std::string>> calls;
  std::vector<std::string> notes;
};

/// Whether the user's own calls have all of its rows.
bool is_met_by_calls(const Verdict& verdict);

/// How the original and the mutant of a requirement differ under its test, as a sentence.
std::string difference_text(const Answers& answers, std::size_t requirement);

std::string answers_text(const Answers& answers);

}  // namespace logicov::emit
