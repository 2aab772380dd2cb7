// The source of each unit. A line says in a sign and in words what is not covered on it.
#include <fmt/format.h>

#include <set>

#include "emit/report/html/elements.h"
#include "emit/report/html/marked_source.h"
#include "emit/report/html/view.h"

namespace logicov::emit::html {
namespace {

struct LineFacts {
  Tally statements;
  std::vector<const stored::Requirement*> requirements;
  std::optional<std::size_t> decision;  ///< The first one that has a condition here.
  bool has_finding = false;
  bool is_left_out = false;
  std::string_view remark;
};

std::map<std::uint32_t, LineFacts> facts_by_line(const stored::Unit& unit, std::uint32_t line_count) {
  std::map<std::uint32_t, LineFacts> lines;
  for (const stored::Json& statement : stored::list_in(*unit.json, "statements"))
    lines[statement.at("line")].statements.count(statement.at("status").get<std::string>());
  for (const stored::Requirement& requirement : unit.requirements) {
    LineFacts& facts = lines[requirement.line];
    facts.requirements.push_back(&requirement);
    if (!facts.decision && requirement.json->contains("decision"))
      facts.decision = requirement.json->at("decision").get<std::size_t>();
  }
  for (const stored::Json* finding : unit.findings) lines[finding->value("line", 0U)].has_finding = true;
  const auto leave_out = [&](std::uint32_t first, std::uint32_t last, std::string_view remark) {
    for (std::uint32_t line = first; line <= std::min(last, line_count); ++line)
      lines[line].is_left_out = true;
    if (first <= last) lines[first].remark = remark;
  };
  for (const stored::Json& range : stored::list_in(*unit.json, "skipped_lines"))
    leave_out(range.at(0).get<std::uint32_t>() + 1, range.at(1).get<std::uint32_t>() - 1,
              "skipped by the preprocessor");
  const std::vector<std::string> left_out = stored::functions_left_out(unit);
  for (const stored::Json& function : stored::list_in(*unit.json, "functions")) {
    const std::uint32_t line = function.at("line");
    if (std::ranges::count(left_out, function.value("name", "")) != 0)
      leave_out(line, function.value("end_line", line), "not analysed");
  }
  return lines;
}

/// The status and the words of each label of a line.
class Labels {
 public:
  explicit Labels(const LineFacts& facts) {
    if (facts.has_finding) labels_.emplace_back("unknown", "finding");
    add_statements(facts.statements);
    add_requirements(facts.requirements);
  }

  [[nodiscard]] std::string html(const std::string& address) const {
    std::string text;
    for (const auto& [status, words] : labels_)
      text += fmt::format(R"( <a class="tag {}" href="{}">{}</a>)", status, address, words);
    return text;
  }

 private:
  void add_statements(const Tally& counts) {
    const auto add = [&](std::size_t count, const char* status, const std::string& words) {
      if (count != 0) labels_.emplace_back(status, count == counts.total() ? words : "partly " + words);
    };
    add(counts.infeasible, "infeasible", "dead code");
    add(counts.unknown, "unknown", "not run");
    add(counts.excluded, "excluded", "excluded");
  }

  void add_requirements(const std::vector<const stored::Requirement*>& requirements) {
    using ClauseKey = std::tuple<std::string, int, std::string>;
    const auto key_of = [](const stored::Requirement* requirement) {
      return ClauseKey(requirement->function, requirement->json->value("column", 0),
                       requirement->text("clause"));
    };
    std::map<ClauseKey, std::map<std::string, std::set<bool>>> missed;  ///< The values, by their status.
    std::set<ClauseKey> clauses;
    for (const stored::Requirement* requirement : requirements) {
      if (requirement->criterion != "outcome") continue;
      clauses.insert(key_of(requirement));
      if (!requirement->is_covered())
        missed[key_of(requirement)][requirement->status].insert(requirement->text("goal").ends_with("true"));
    }
    for (const auto& [key, by_status] : missed) {
      const std::string subject = clauses.size() == 1 ? "" : code(std::get<2>(key)) + ' ';
      for (const auto& [status, values] : by_status) add_once(status, subject + words_for(status, values));
    }
    std::map<std::pair<std::string, std::string>, std::size_t> others;
    for (const stored::Requirement* requirement : requirements) {
      if (!requirement->is_covered() && !missed.contains(key_of(requirement)))
        ++others[{requirement->status, requirement->criterion}];
    }
    for (const auto& [key, count] : others)
      add_once(key.first, markup_text(fmt::format("{}: {} {}", key.second, count, key.first)));
  }

  static std::string words_for(const std::string& status, const std::set<bool>& values) {
    if (status == "infeasible")
      return values.size() == 2 ? "never evaluated" : fmt::format("always {}", !*values.begin());
    return (values.size() == 2 ? "not evaluated" : fmt::format("never {} in a test", *values.begin())) +
           (status == "excluded" ? ", excluded" : "");
  }

  void add_once(const std::string& status, const std::string& words) {
    const std::pair label(markup_text(status), words);
    if (std::ranges::count(labels_, label) == 0) labels_.push_back(label);
  }

  std::vector<std::pair<std::string, std::string>> labels_;
};

/// The worst of the line, or nothing if no figure counts it.
std::string_view status_of(const LineFacts& facts) {
  Tally counts = facts.statements;
  for (const stored::Requirement* requirement : facts.requirements) counts.count(requirement->status);
  return counts.unknown != 0 || facts.has_finding ? "unknown"
         : counts.excluded != 0                   ? "excluded"
         : counts.infeasible != 0                 ? "infeasible"
         : counts.covered != 0                    ? "covered"
                                                  : "";
}

std::string listing_of(const stored::Unit& unit) {
  const MarkedSource source(unit);
  std::map<std::uint32_t, LineFacts> lines = facts_by_line(unit, source.line_count());
  for (std::uint32_t line = 1; line <= source.line_count(); ++line) lines[line];
  lines.erase(0);

  // The review list has one entry for all of a function's statements that share a status.
  std::set<std::uint32_t> reviewed_lines;
  for (const stored::ReviewItem& item : stored::review_list(stored::Json::object(), {&unit, 1}, false))
    reviewed_lines.insert(item.line);

  std::string text;
  for (const auto& [line, facts] : lines) {
    const std::string_view status = status_of(facts);
    // An early report has no source.
    const std::string content = line <= source.line_count() ? source.line(line)
                                : facts.requirements.empty()
                                    ? ""
                                    : markup_text(facts.requirements.front()->text("predicate"));
    const std::string entry = reviewed_lines.contains(line) ? '#' + anchor(unit, 'r', line) : "#review";
    text += fmt::format(R"(<div id="{}" class="line {}">{}<b>{}</b><div><code>{}</code>{}{}</div></div>)"
                        "\n",
                        anchor(unit, 'l', line), status.empty() && facts.is_left_out ? "skipped" : status,
                        facts.decision ? link('#' + anchor(unit, 'd', *facts.decision), fmt::to_string(line))
                                       : element("i", fmt::to_string(line)),
                        status.empty() ? "" : sign_of(status), content, Labels(facts).html(entry),
                        facts.remark.empty() ? "" : ' ' + element("span", facts.remark, "tag"));
  }
  return fmt::format("<div class=\"source\" id=\"{}\">\n{}</div>\n", anchor(unit, 'l', 0), text);
}

}  // namespace

std::string source_section(const View& view) {
  std::string text = fmt::format(
      "<p>Each line has the sign of its worst verdict: {} {} {} {}. <s>Dead code</s> cannot be reached. "
      "<span "
      "class=\"hint\">A label leads to its reason, "
      "and an underlined line number to its decision.</span></p>\n",
      verdict("covered"), verdict("infeasible"), verdict("excluded"), verdict("unknown"));
  for (const stored::Unit& unit : view.units)
    text += (view.has_several() ? element("h3", markup_text(unit.name)) : "") + listing_of(unit);
  return text;
}

}  // namespace logicov::emit::html
