// One function for each way of marking. Each takes a `bare_answer`, and may throw `Unreadable`.
#pragma once

#include "teaching/marking.h"

namespace logicov::teaching {

// In logic_marking.cpp.
Mark mark_letters(const AnswerKey& key, const std::string& answer);
Mark mark_formula(const AnswerKey& key, const std::string& answer);
Mark mark_pairs(const AnswerKey& key, const std::string& answer);
Mark mark_suite(const AnswerKey& key, const std::string& answer);

// In path_marking.cpp.
Mark mark_paths(const AnswerKey& key, const std::string& answer);
Mark mark_tours(const AnswerKey& key, const std::string& answer);

// In call_marking.cpp.
Mark mark_inputs(const Engines& engines, const AnswerKey& key, const std::string& answer);
Mark mark_kill(const Engines& engines, const AnswerKey& key, const std::string& answer);

}  // namespace logicov::teaching
