#include "teaching/call_reading.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <boost/algorithm/string.hpp>
#include <regex>

namespace logicov::teaching {
namespace {

std::int64_t integer_in(const std::string& word) {
  if (word == "true" || word == "t" || word == "yes") return 1;
  if (word == "false" || word == "f" || word == "no") return 0;
  llvm::StringRef digits = llvm::StringRef(word).rtrim("ul.");
  digits.consume_front("+");
  std::int64_t value = 0;
  if (digits.getAsInteger(digits.contains("0x") ? 0 : 10, value))
    throw Unreadable(quoted_answer(word) + " is no whole number that fits");
  return value;
}

/// Values in order, each of which may follow its parameter's name and `=`.
Arguments arguments_in(const Pieces& words, const Subject& subject) {
  const std::vector<Parameter>& parameters = subject.function().parameters;
  if (words.size() != parameters.size())
    throw Unreadable(fmt::format("{} has not {} value{}", quoted_answer(boost::join(words, ", ")),
                                 parameters.size(), parameters.size() == 1 ? "" : "s"));
  std::map<std::size_t, std::int64_t> values;
  for (const std::string& word : words) {
    const std::size_t sign = word.find('=');
    std::size_t place = values.size();
    if (sign != std::string::npos)
      place = std::ranges::find_if(
                  parameters,
                  [&](const Parameter& one) { return boost::iequals(one.name, word.substr(0, sign)); }) -
              parameters.begin();
    const std::int64_t value = integer_in(word.substr(sign + 1));
    if (place >= parameters.size() || !subject.accepts(place, value) || !values.emplace(place, value).second)
      throw Unreadable(
          fmt::format("{} fits no parameter of `{}`", quoted_answer(word), subject.function().name));
  }
  const auto in_order = std::views::values(values);
  return {in_order.begin(), in_order.end()};
}

Pieces values_in(const std::string& text) {
  Pieces words = pieces_of(replaced(text, R"(\s*(?:==?|:)\s*)", "="), " \t\n,;()[]{}");
  std::erase(words, "and");
  return words;
}

Typed<TypedCall> call_of(const Pieces& values, const std::string& expected, const Subject& subject) {
  try {
    return {TypedCall{arguments_in(values, subject),
                      expected.empty() ? std::nullopt : std::optional(integer_in(expected))}};
  } catch (const Unreadable& cause) {
    return {{}, cause.what()};
  }
}

}  // namespace

std::vector<Typed<TypedCall>> read_calls(const std::string& text, const Subject& subject) {
  const std::string name = boost::to_lower_copy(subject.function().name);
  const std::string lower = replaced(boost::to_lower_copy(text), R"(/\*[^*]*\*/)", "");
  const bool has_name = boost::contains(replaced(lower, R"(\s+\()", "("), name + '(');
  const std::regex call(fmt::format(
      R"({}[(\[{{]([^()\[\]{{}}]*)[)\]}}](?:\s*(?:===?|=>?|->|returns|gives)\s*([-+]?\d+|true|false)\b)?)",
      has_name ? replaced(name, R"(\W)", ".") + R"(\s*)" : ""));
  std::vector<Typed<TypedCall>> calls;
  for (std::sregex_iterator match(lower.begin(), lower.end(), call), end; match != end; ++match)
    calls.push_back(call_of(values_in(match->str(1)), match->str(2), subject));
  // After a first call with the name, the others may go without it.
  if (has_name && std::ranges::count(lower, '(') > std::ssize(calls)) {
    const std::string rest = std::regex_replace(lower, call, " ");
    if (std::regex_match(replaced(rest, "true|false|and", ""), std::regex(R"([-\d\s,;()=]*)")) &&
        rest.find_first_of("0123456789") != std::string::npos && boost::contains(rest, "("))
      std::ranges::move(read_calls(rest, subject), std::back_inserter(calls));
  }
  if (calls.empty()) {
    const auto count = static_cast<std::ptrdiff_t>(subject.function().parameters.size());
    const std::string bare = boost::erase_all_copy(lower, name + ' ');
    for (const std::string& part :
         std::ssize(values_in(bare)) % count == 0 ? Pieces{bare} : pieces_of(bare, ";\n")) {
      const Pieces words = values_in(part);
      const std::ptrdiff_t step = std::ssize(words) % count == 0 ? count : std::ssize(words);
      for (auto word = words.begin(); word != words.end(); word += step)
        calls.push_back(call_of({word, word + step}, "", subject));
    }
  }
  if (std::ranges::none_of(calls, [](const Typed<TypedCall>& one) { return one.item.has_value(); }))
    throw Unreadable(calls.empty() ? "it has no call" : calls.front().slip);
  return calls;
}

}  // namespace logicov::teaching
