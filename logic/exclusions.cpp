#include "logic/exclusions.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <boost/algorithm/string.hpp>
#include <regex>

#include "logic/criterion.h"
#include "model/error.h"
#include "model/text.h"

namespace logicov::logic {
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

class MarkerReader {
 public:
  MarkerReader(const std::string& name, std::string_view text) : name_(name), lines_(lines_in(text)) {}

  std::vector<Exclusion> read(bool only_macros) {
    for (std::uint32_t line = 1; line <= lines_.size(); ++line) {
      read_own_marker(line, only_macros);
      if (!only_macros) read_lcov_marker(line);
    }
    for (const auto& [stop, region] : open_)
      throw InputError(fmt::format("{}: this region has no `{}`", region.origin, stop));
    return std::move(found_);
  }

 private:
  [[nodiscard]] Exclusion at(std::uint32_t line) const {
    return {.origin = fmt::format("{}:{}", name_, line), .first_line = line, .last_line = line};
  }

  void read_own_marker(std::uint32_t line, bool only_macros) {
    const std::string& text = lines_[line - 1];
    const auto mark = boost::ifind_first(text, "logicov-exclude");
    const std::string before = boost::trim_right_copy(std::string(text.begin(), mark.begin()));
    if (mark.empty() || (!before.ends_with("//") && !before.ends_with("/*"))) return;
    std::string rest(mark.end(), text.end());
    if (before.ends_with("/*")) rest = rest.substr(0, rest.find("*/"));
    const auto is = [&](const char* suffix) { return boost::istarts_with(rest, suffix); };
    const bool starts = is("-start") || is("-begin");
    const bool stops = is("-stop") || is("-end");

    Exclusion exclusion = at(line);
    if (!starts && before.find_first_not_of("/*") == std::string::npos)
      exclusion.first_line = ++exclusion.last_line;
    if (!starts && !stops) find_macro(exclusion);
    if (only_macros && exclusion.macro.empty()) return;
    if (stops) return stop("logicov-exclude-stop", line);
    describe(exclusion, rest.substr(starts ? std::string_view("-start").size() : 0));
    starts ? start("logicov-exclude-stop", exclusion) : found_.push_back(exclusion);
  }

  /// `text` has the criteria, a colon and the justification.
  static void describe(Exclusion& exclusion, std::string text) {
    const std::size_t colon = std::min(text.find(':'), text.size());
    std::vector<std::string> words;
    boost::split(words, text.substr(0, colon), boost::is_any_of("(), \t"));
    std::erase(words, "");
    exclusion =
        justified(exclusion, text.erase(0, colon + 1), "logicov-exclude: only a hardware fault does this");
    try {
      for (const Criterion* criterion : with_companions(words))
        exclusion.criteria.emplace_back(criterion->name);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", exclusion.origin, error.what()));
    }
  }

  /// One on the first line of a definition is about all of it.
  void find_macro(Exclusion& exclusion) const {
    if (exclusion.first_line > lines_.size()) return;
    std::uint32_t first = exclusion.first_line;
    while (first > 1 && lines_[first - 2].ends_with('\\')) --first;
    std::smatch match;
    if (!std::regex_search(lines_[first - 1], match, std::regex(R"(^#\s*define\s+(\w+))"))) return;
    exclusion.macro = match[1];
    while (first == exclusion.first_line && exclusion.last_line < lines_.size() &&
           lines_[exclusion.last_line - 1].ends_with('\\'))
      ++exclusion.last_line;
  }

  void read_lcov_marker(std::uint32_t line) {
    const std::string& text = lines_[line - 1];
    std::smatch match;
    if (text.find("LCOV_EXCL_") == std::string::npos ||
        !std::regex_search(text, match, std::regex("(LCOV_EXCL_(BR_)?)(LINE|START|STOP)")))
      return;
    if (std::ranges::count(match.prefix().str(), '"') % 2 != 0) return;  // It stands in a string.
    const std::string stop_marker = match.str(1) + "STOP";
    if (match[3] == "STOP") return stop(stop_marker, line);
    Exclusion exclusion = at(line);
    exclusion.justification = "marked " + match.str();
    exclusion.is_lcov_marker = true;
    constexpr std::array<std::string_view, 5> kAboutLines{"function", "line", "statement", "block", "call"};
    for (const Criterion& criterion : all_criteria()) {
      if (match[2].matched && std::ranges::count(kAboutLines, criterion.name) == 0)
        exclusion.criteria.emplace_back(criterion.name);
    }
    match[3] == "START" ? start(stop_marker, exclusion) : found_.push_back(exclusion);
  }

  void start(const std::string& stop_marker, const Exclusion& region) {
    if (!open_.emplace(stop_marker, region).second)
      throw InputError(
          fmt::format("{}: this region starts inside that of {}", region.origin, open_[stop_marker].origin));
  }

  void stop(const std::string& marker, std::uint32_t line) {
    const auto region = open_.extract(marker);
    if (!region) throw InputError(fmt::format("{}: `{}` stops no region", at(line).origin, marker));
    region.mapped().last_line = line - 1;
    found_.push_back(region.mapped());
  }

  const std::string& name_;
  std::vector<std::string> lines_;
  std::map<std::string, Exclusion> open_;  ///< Regions, by the marker that stops them.
  std::vector<Exclusion> found_;
};

/// Which places an exclusion is about.
class ExcludedPlaces {
 public:
  ExcludedPlaces(const Exclusion& exclusion, const std::string& source) : exclusion_(exclusion) {
    if (exclusion.pattern.empty()) return;
    const std::regex pattern(exclusion.pattern);
    for (std::uint32_t line = 1; const std::string& text : lines_in(source)) {
      if (std::regex_search(text, pattern)) matching_.insert(line);
      ++line;
    }
  }

  [[nodiscard]] bool contain(const std::string& function, const Location& location) const {
    const auto is_in_range = [&](std::uint32_t line) {
      return exclusion_.first_line <= line && line <= exclusion_.last_line;
    };
    const auto is_meant = [&](const MacroUse& use) {
      return exclusion_.macro.empty() ? is_target(use.name)
                                      : use.name == exclusion_.macro && is_in_range(use.line);
    };
    return is_target(function) || matching_.contains(location.line) ||
           (exclusion_.macro.empty() && is_in_range(location.line)) ||
           std::ranges::any_of(location.macros, is_meant);
  }

 private:
  /// In the name of an operator or with a parameter's type, a star is no wildcard.
  [[nodiscard]] bool is_target(const std::string& name) const {
    const std::string& target = exclusion_.target;
    const bool is_wild =
        target.find("operator") == std::string::npos && target.find_first_of("(<[") == std::string::npos;
    return !target.empty() && (is_wild ? fnmatch(target.c_str(), name.c_str(), 0) == 0 : target == name);
  }

  const Exclusion& exclusion_;
  std::set<std::uint32_t> matching_;
};

}  // namespace

std::vector<Exclusion> exclusions_in_source(const std::string& name, std::string_view text) {
  return MarkerReader(name, text).read(false);
}

std::vector<Exclusion> macro_exclusions_in(const std::string& name, std::string_view text) {
  return boost::icontains(text, "logicov-exclude") ? MarkerReader(name, text).read(true)
                                                   : std::vector<Exclusion>{};
}

std::vector<Exclusion> exclusions_in_list(const std::string& name, std::string_view text) {
  std::vector<Exclusion> exclusions;
  for (std::uint32_t number = 0; std::string line : lines_in(text)) {
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    Exclusion exclusion{fmt::format("{}:{}", name, number)};
    std::smatch match;
    const bool is_pattern = std::regex_search(line, match, std::regex(R"(^/(.+?)/\s*(?=#|$))"));
    const std::size_t sign = is_pattern ? match.length() : std::min(line.find('#'), line.size());
    const std::string subject = boost::trim_copy(line.substr(0, sign));
    (is_pattern ? exclusion.pattern : exclusion.target) = is_pattern ? match.str(1) : subject;
    check_pattern_of(exclusion);
    exclusions.push_back(
        justified(exclusion, line.erase(0, sign + 1), subject + " # only a hardware fault does this"));
  }
  return exclusions;
}

void check_pattern_of(const Exclusion& exclusion) {
  try {
    std::ignore = std::regex(exclusion.pattern);
  } catch (const std::regex_error& error) {
    throw InputError(fmt::format("{}: `{}` is no regular expression: {}", exclusion.origin, exclusion.pattern,
                                 error.what()));
  }
}

void apply_exclusion(Exclusion& exclusion, Report& report) {
  const ExcludedPlaces places(exclusion, report.source);
  const auto is_for = [&](std::string_view criterion) {
    return exclusion.criteria.empty() || std::ranges::count(exclusion.criteria, criterion) != 0;
  };
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Requirement& requirement = report.requirements[index];
    if (report.verdicts[index].status != Status::unknown || !is_for(requirement.criterion) ||
        (exclusion.target != requirement.id &&
         !places.contain(report.unit.functions[requirement.function].name, requirement.location)))
      continue;
    report.verdicts[index].exclusion = exclusion.justification;
    ++exclusion.matches;
  }
  for (std::vector<IdleTemplate>* gaps : {&report.unit.idle_templates, &report.unit.untested_functions}) {
    exclusion.matches += std::erase_if(*gaps, [&](const IdleTemplate& gap) {
      return is_for("function") && places.contain(gap.name, gap.location);
    });
  }
  for (StatementRun& statement : report.statements) {
    statement.is_excluded |= statement.status == Status::unknown && is_for("statement") &&
                             places.contain(statement.function, statement.location);
  }
  std::erase_if(report.lines, [&](const LineRun& line) {
    return !line.has_run && is_for("line") && places.contain(line.function, line.location);
  });
}

}  // namespace logicov::logic
