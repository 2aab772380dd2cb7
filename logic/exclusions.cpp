#include "logic/exclusions.h"

#include <fmt/format.h>
#include <boost/algorithm/string.hpp>

#include "logic/criterion.h"
#include "model/error.h"
#include "model/text.h"

namespace logicov {
namespace {

std::vector<std::string> lines_in(std::string_view text) {
  text = without_byte_order_mark(text);
  std::vector<std::string> lines;
  boost::split(lines, text, boost::is_any_of("\n"));
  for (std::string& line : lines) boost::trim(line);
  return lines;
}

Exclusion justified(Exclusion exclusion, const std::string& text, std::string_view example) {
  exclusion.justification = boost::trim_copy(text);
  if (exclusion.justification.empty())
    throw InputError(
        fmt::format("{}: an exclusion needs a justification, as in `{}`", exclusion.origin, example));
  return exclusion;
}

}  // namespace

std::vector<Exclusion> exclusions_in_source(const std::string& name, std::string_view text) {
  const std::vector<std::string> lines = lines_in(text);
  std::vector<Exclusion> exclusions;
  for (std::uint32_t index = 0; index < lines.size(); ++index) {
    const auto mark = boost::ifind_first(lines[index], "logicov-exclude");
    const std::string before = boost::trim_right_copy(std::string(lines[index].begin(), mark.begin()));
    if (mark.empty() || (!before.ends_with("//") && !before.ends_with("/*"))) continue;
    std::string rest(mark.end(), lines[index].end());
    if (before.ends_with("/*")) rest = rest.substr(0, rest.find("*/"));

    Exclusion exclusion{.origin = fmt::format("{}:{}", name, index + 1),
                        .line = index + (before.size() == 2 ? 2 : 1)};
    const std::size_t colon = std::min(rest.find(':'), rest.size());
    std::vector<std::string> words;
    boost::split(words, rest.substr(0, colon), boost::is_any_of("(), \t"));
    std::erase(words, "");
    exclusion =
        justified(exclusion, rest.erase(0, colon + 1), "logicov-exclude: only a hardware fault does this");
    try {
      for (const Criterion* criterion : with_companions(words))
        exclusion.criteria.emplace_back(criterion->name);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", exclusion.origin, error.what()));
    }
    exclusions.push_back(std::move(exclusion));
  }
  return exclusions;
}

std::vector<Exclusion> exclusions_in_list(const std::string& name, std::string_view text) {
  std::vector<Exclusion> exclusions;
  for (std::uint32_t number = 0; std::string line : lines_in(text)) {
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    const std::size_t sign = std::min(line.find('#'), line.size());
    const Exclusion exclusion{fmt::format("{}:{}", name, number), boost::trim_copy(line.substr(0, sign))};
    exclusions.push_back(justified(exclusion, line.erase(0, sign + 1),
                                   exclusion.target + " # only a hardware fault does this"));
  }
  return exclusions;
}

void apply_exclusion(Exclusion& exclusion, Report& report) {
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Requirement& requirement = report.requirements[index];
    const bool is_meant = exclusion.target.empty()
                              ? exclusion.line == requirement.location.line
                              : exclusion.target == requirement.id ||
                                    exclusion.target == report.unit.functions[requirement.function].name;
    if (!is_meant || report.verdicts[index].status != Status::unknown ||
        (!exclusion.criteria.empty() && std::ranges::count(exclusion.criteria, requirement.criterion) == 0))
      continue;
    report.verdicts[index].exclusion = exclusion.justification;
    ++exclusion.matches;
  }
}

}  // namespace logicov
