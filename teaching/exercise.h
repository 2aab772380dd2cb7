// A question with its solution, and with all that marking needs.
#pragma once

#include "teaching/page.h"

namespace logicov::teaching {

/// How an answer is read and judged. The first six compare it with the model answer. The rest put it to the
/// engine.
enum class Scheme { letters, numbers, choice, formula, pairs, paths, suite, tours, inputs, kill };

struct AnswerKey {
  Scheme scheme = Scheme::choice;
  std::string answer;   ///< The model answer, as a student would type it.
  std::string subject;  ///< A predicate over Boolean names, an edge list, or a C source.
  std::string function;
  std::string criterion;
  std::string missed;  ///< The criterion that a suite must not meet.
  /// The names of the letters or numbers, the options, the noun for a path, the ids of the requirements to
  /// meet, or the id of the mutant's.
  std::vector<std::string> items;
  std::size_t limit = 0;  ///< The most tests that a suite may have, if that is limited.
  bool short_circuits = false;
  /// Why the answer is what it is: one text for each number, or one for a choice. A key of the first release
  /// has none.
  std::vector<std::string> reasons;
};

struct Exercise {
  std::string id;
  std::string kind;
  unsigned points = 0;
  Page question;
  std::string form;  ///< How to write the answer.
  std::string hint;
  Page solution;
  AnswerKey key;
};

/// What one student gets.
using Sheet = std::vector<Exercise>;

}  // namespace logicov::teaching
