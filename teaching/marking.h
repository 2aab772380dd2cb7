// Marks an answer by its meaning.
#pragma once

#include "teaching/engine.h"
#include "teaching/exercise.h"
#include "teaching/mark.h"

namespace logicov::teaching {

inline constexpr std::size_t kMaxAnswerLength = 2000;

/// Throws `InputError` only if the key is damaged.
Mark mark_answer(const Engines& engines, const AnswerKey& key, const std::string& answer);

}  // namespace logicov::teaching
