#include "teaching/marking.h"

#include <fmt/format.h>

#include <cmath>

#include "teaching/reading.h"
#include "teaching/schemes.h"

namespace logicov::teaching {
namespace {

std::string reason_at(const AnswerKey& key, std::size_t index) {
  return index < key.reasons.size() ? key.reasons[index] : "";
}

Mark mark_numbers(const AnswerKey& key, const std::string& answer) {
  const std::vector<std::optional<double>> right = read_percentages(key.answer, key.items);
  const std::vector<std::optional<double>> given = read_percentages(answer, key.items);
  Mark mark;
  for (std::size_t index = 0; index < right.size(); ++index) {
    if (!given[index]) {
      mark.add(key.items[index] + " is missing", reason_at(key, index));
    } else if (std::isnan(*given[index])) {
      mark.add(fmt::format("for {}, the fraction and the percentage differ", key.items[index]),
               reason_at(key, index));
    } else if (std::abs(*given[index] - right[index].value_or(0)) > 0.99) {  // Rounding either way is fine.
      mark.add(fmt::format("{} is {} than {:.4g}%", key.items[index],
                           right[index] > given[index] ? "more" : "less", *given[index]),
               reason_at(key, index));
    }
  }
  mark.share = 1 - share_of(mark.remarks.size(), right.size());
  return mark;
}

Mark mark_choice(const AnswerKey& key, const std::string& answer) {
  const std::size_t given = read_choice(answer, key.items);
  if (given == read_choice(key.answer, key.items)) return {1};
  return {.remarks = {fmt::format("it is not ({})", static_cast<char>('A' + given))},
          .reasons = {reason_at(key, 0)}};
}

Mark mark_readable(const Engines& engines, const AnswerKey& key, const std::string& answer) {
  switch (key.scheme) {
    case Scheme::letters: return mark_letters(key, answer);
    case Scheme::numbers: return mark_numbers(key, answer);
    case Scheme::choice: return mark_choice(key, answer);
    case Scheme::formula: return mark_formula(key, answer);
    case Scheme::pairs: return mark_pairs(key, answer);
    case Scheme::paths: return mark_paths(key, answer);
    case Scheme::suite: return mark_suite(key, answer);
    case Scheme::tours: return mark_tours(key, answer);
    case Scheme::inputs: return mark_inputs(engines, key, answer);
    case Scheme::kill: return mark_kill(engines, key, answer);
  }
  throw std::logic_error("unknown scheme");
}

}  // namespace

Mark mark_answer(const Engines& engines, const AnswerKey& key, const std::string& answer) {
  try {
    if (answer.size() > kMaxAnswerLength)
      throw Unreadable(fmt::format("it is longer than {} characters", kMaxAnswerLength));
    const std::string bare = bare_answer(answer);
    return bare.empty() ? Mark{0, {"no answer"}} : mark_readable(engines, key, bare);
  } catch (const Unreadable& cause) {
    return {0, {fmt::format("unreadable: {}", cause.what())}, true};
  }
}

}  // namespace logicov::teaching
