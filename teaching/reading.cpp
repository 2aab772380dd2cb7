#include "teaching/reading.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <charconv>
#include <regex>

#include "logic/graph/typed_line.h"

namespace logicov::teaching {
namespace {

using Pieces = std::vector<std::string>;

Pieces pieces_of(const std::string& text, const char* separators) {
  Pieces pieces;
  boost::split(pieces, text, boost::is_any_of(separators));
  std::erase_if(pieces, [](const std::string& piece) { return boost::trim_copy(piece).empty(); });
  return pieces;
}

Pieces words_in(const std::string& text) {
  return pieces_of(boost::to_lower_copy(text), " \t\n,;/|&+()[]{}<>\"'");
}

/// A group is the letters between two separators.
Pieces letter_groups(const std::string& text) {
  Pieces groups = words_in(text);
  std::erase(groups, "and");
  for (std::string& group : groups) {
    boost::trim_right_if(group, boost::is_any_of("."));
    if (group == "true" || group == "false") group.resize(1);
    if (group.find_first_not_of("tf10-_x*") != std::string::npos)
      throw Unreadable(quoted_answer(group) + " is not made of T and F");
    for (char& letter : group)
      letter = letter == 't' || letter == '1' ? kTrue : letter == 'f' || letter == '0' ? kFalse : kNoValue;
  }
  return groups;
}

double percentage_in(const std::string& word) {
  static const std::regex form(R"((\d{1,9}(?:\.\d*)?|\.\d+)(?:(%)|/([1-9]\d{0,8}))?\.?)");
  std::smatch match;
  if (!std::regex_match(word, match, form)) throw Unreadable(quoted_answer(word) + " is no percentage");
  const double value = std::stod(match[1]);
  if (match[3].matched) return 100 * value / std::stod(match[3]);
  // A spreadsheet may save 80% as 0.8.
  return !match[2].matched && value <= 1 ? 100 * value : value;
}

std::int64_t integer_in(const std::string& word) {
  if (word == "true" || word == "t") return 1;
  if (word == "false" || word == "f") return 0;
  std::int64_t value = 0;
  const char* const end = word.data() + word.size();
  const std::from_chars_result read = std::from_chars(word.data(), end, value);
  if (read.ec != std::errc() || read.ptr != end)
    throw Unreadable(quoted_answer(word) + " is no whole number that fits");
  return value;
}

/// Values in order, each of which may follow its parameter's name and `=`.
Arguments arguments_in(const Pieces& words, const Subject& subject) {
  const std::vector<Parameter>& parameters = subject.function().parameters;
  std::map<std::size_t, std::int64_t> values;
  for (const std::string& word : words) {
    const std::size_t sign = word.find('=');
    std::size_t place = values.size();
    if (sign != std::string::npos) {
      place = std::ranges::find_if(
                  parameters,
                  [&](const Parameter& one) { return boost::iequals(one.name, word.substr(0, sign)); }) -
              parameters.begin();
    }
    const std::int64_t value = integer_in(word.substr(sign + 1));
    if (place >= parameters.size() || !subject.accepts(place, value) || !values.emplace(place, value).second)
      throw Unreadable(
          fmt::format("{} fits no parameter of `{}`", quoted_answer(word), subject.function().name));
  }
  const auto in_order = std::views::values(values);
  return {in_order.begin(), in_order.end()};
}

}  // namespace

std::string quoted_answer(std::string_view text) {
  constexpr std::size_t kShown = 30;
  std::string shown(text.substr(0, kShown));
  std::ranges::replace_if(
      shown, [](char letter) { return letter < ' ' || letter > '~' || letter == '`'; }, '?');
  return fmt::format("`{}{}`", shown, text.size() > kShown ? "..." : "");
}

std::string read_letters(const std::string& text) {
  return boost::join(letter_groups(text), "");
}

std::vector<Row> read_rows(const std::string& text, std::size_t clauses) {
  std::vector<Row> rows;
  for (const std::string& group : letter_groups(text)) {
    if (rows.empty() || rows.back().size() == clauses) rows.emplace_back();
    rows.back() += group;
    if (rows.back().size() > clauses) break;
  }
  if (rows.empty() || rows.back().size() != clauses)
    throw Unreadable(fmt::format("each test needs {} letters", clauses));
  return rows;
}

std::vector<double> read_percentages(const std::string& text, std::size_t count) {
  const std::string tight = std::regex_replace(std::regex_replace(text, std::regex(R"(\s+(?=%|/))"), ""),
                                               std::regex(R"(/\s+)"), "/");
  Pieces words = pieces_of(tight, " \t\n,;()[]");
  if (words.size() != count)
    words = pieces_of(std::regex_replace(tight, std::regex(R"((\d),(?=\d))"), "$1."), " \t\n,;()[]");
  if (words.size() != count)
    throw Unreadable(fmt::format("it needs {} number{}, and nothing else", count, count == 1 ? "" : "s"));
  std::vector<double> values;
  for (const std::string& word : words) values.push_back(percentage_in(word));
  return values;
}

std::size_t read_choice(const std::string& text, const std::vector<std::string>& options) {
  const auto plain = [](const std::string& words) {
    return boost::join(pieces_of(boost::to_lower_copy(words), " \t\n`().:"), " ");
  };
  const std::string typed = plain(text);
  std::vector<std::size_t> fitting;
  for (std::size_t index = 0; index < options.size(); ++index) {
    const std::string letter(1, static_cast<char>('a' + index));
    const std::string option = plain(options[index]);
    if (typed == letter) return index;
    const auto is_start = [&](const std::string& whole) { return (whole + " ").starts_with(typed + " "); };
    if (is_start(option) || is_start(fmt::format("{} {}", letter, option)) || "the " + typed == option)
      fitting.push_back(index);
  }
  if (fitting.size() != 1)
    throw Unreadable(fmt::format("{} is not one letter from A to {}", quoted_answer(text),
                                 static_cast<char>('A' + options.size() - 1)));
  return fitting.front();
}

std::vector<NodePath> read_paths(const std::string& text, const FlowGraph& graph) {
  Pieces parts = pieces_of(text, ";\n])|");
  // Commas part the paths if something else parts the nodes.
  const auto has_nodes = [](const std::string& part) { return logic::TypedLine(part).names().size() > 1; };
  if (parts.size() == 1 && std::ranges::all_of(pieces_of(text, ","), has_nodes)) parts = pieces_of(text, ",");

  std::vector<NodePath> paths;
  for (const std::string& part : parts) {
    NodePath path;
    const logic::TypedLine line(part);
    for (const std::string& name : line.names()) {
      auto found = std::ranges::find(graph.nodes, name, &FlowGraph::Node::name);
      if (found == graph.nodes.end())
        found = std::ranges::find_if(
            graph.nodes, [&](const FlowGraph::Node& node) { return boost::iequals(node.name, name); });
      if (found == graph.nodes.end()) throw Unreadable("the graph has no node " + quoted_answer(name));
      path.push_back(found - graph.nodes.begin());
    }
    if (!path.empty()) paths.push_back(std::move(path));
  }
  if (paths.empty()) throw Unreadable("it names no node");
  return paths;
}

Calls read_calls(const std::string& text, const Subject& subject) {
  const std::size_t count = subject.function().parameters.size();
  std::string tight = std::regex_replace(text, std::regex(R"(\s*=\s*)"), "=");
  boost::ireplace_all(tight, subject.function().name + "(", "(");
  Calls calls;
  for (const std::string& part : pieces_of(tight, ")]")) {
    Pieces words = pieces_of(boost::to_lower_copy(part), " \t\n,;([");
    std::erase_if(words, [&](const std::string& word) {
      return word == "and" || boost::iequals(word, subject.function().name);
    });
    if (words.size() % count != 0 || (words.size() > count && part.find_first_of("([") != std::string::npos))
      throw Unreadable(fmt::format("each call needs {} value{}", count, count == 1 ? "" : "s"));
    for (auto word = words.begin(); word != words.end(); word += static_cast<std::ptrdiff_t>(count))
      calls.push_back(arguments_in({word, word + static_cast<std::ptrdiff_t>(count)}, subject));
  }
  if (calls.empty()) throw Unreadable("it has no call");
  return calls;
}

}  // namespace logicov::teaching
