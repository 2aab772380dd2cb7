#pragma once

#include "teaching/exercise.h"

namespace logicov::teaching {

/// A sentence, with a space before it, that shows what an answer looks like. It gives nothing of the key
/// away.
std::string example_for(const AnswerKey& key);

}  // namespace logicov::teaching
