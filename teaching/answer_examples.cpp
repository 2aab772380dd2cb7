#include "teaching/answer_examples.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "teaching/rule.h"

namespace logicov::teaching {
namespace {

/// One call for each number, which is its first value.
std::string example_calls(const AnswerKey& key, const std::vector<int>& numbers) {
  const std::size_t open = key.subject.find(' ' + key.function + '(');
  const std::string parameters =
      open == std::string::npos ? "" : key.subject.substr(open, key.subject.find(')', open) - open);
  std::vector<std::string> calls;
  for (const int number : numbers) {
    std::vector<std::string> values;
    for (std::size_t start = parameters.find('('); start != std::string::npos;
         start = parameters.find(',', start + 1)) {
      const std::string parameter = parameters.substr(start, parameters.find(',', start + 1) - start);
      values.push_back(parameter.find("ool ") != std::string::npos
                           ? "false"
                           : fmt::to_string(values.empty() ? number : 0));
    }
    calls.push_back(fmt::format("{}({})", key.function, fmt::join(values, ", ")));
  }
  return fmt::to_string(fmt::join(calls, "; "));
}

std::string example_rows(const AnswerKey& key, std::size_t count) {
  const std::size_t clauses = RowJudge(key.subject, false).names().size();
  std::string text;
  for (std::size_t index = 0; index < count; ++index) {
    // The two tests of a pair are the same, so no example is right.
    Row row(clauses, kFalse);
    row[(key.scheme == Scheme::pairs ? index / 2 : index) % clauses] = kTrue;
    text += (index == 0 ? "" : index == 2 ? "; " : " ") + row;
  }
  return text;
}

std::string example_answer(const AnswerKey& key) {
  switch (key.scheme) {
    case Scheme::letters: return std::string(key.items.size() - 2, kFalse) + "TF";
    case Scheme::numbers: return std::string("12%; 5/9; 98%; 1/7").substr(0, 5 * key.items.size() - 2);
    case Scheme::choice: return "A";
    case Scheme::formula: return "(x || y) && !z";
    case Scheme::pairs: return example_rows(key, 4);
    case Scheme::suite: return example_rows(key, 2);
    case Scheme::paths:
    case Scheme::tours: return key.items.front() == "du-pair" ? "4 1; 3 1" : "4 3 1; 3 2 1";
    case Scheme::inputs: return example_calls(key, {0, 1});
    case Scheme::kill: break;
  }
  return example_calls(key, {0});
}

}  // namespace

std::string example_for(const AnswerKey& key) {
  return fmt::format(" An answer looks like this: `{}`", example_answer(key));
}

}  // namespace logicov::teaching
