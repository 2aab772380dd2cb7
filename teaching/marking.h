// Marks an answer by its meaning.
#pragma once

#include "teaching/engine.h"
#include "teaching/exercise.h"

namespace logicov::teaching {

inline constexpr std::size_t kMaxAnswerLength = 2000;

struct Mark {
  double share = 0;  ///< Of the points. It is 1 only for a right answer.
  std::vector<std::string> remarks;
  bool is_unreadable = false;

  /// Rounded down to hundredths.
  [[nodiscard]] double score(unsigned points) const;
  [[nodiscard]] std::string feedback() const;
};

/// Throws `InputError` only if the key is damaged.
Mark mark_answer(const Engines& engines, const AnswerKey& key, const std::string& answer);

}  // namespace logicov::teaching
