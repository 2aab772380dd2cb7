// The gaps and the findings in SARIF 2.1.0, with all that GitHub's code scanning requires.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "emit/export/formats.h"
#include "model/text.h"

namespace logicov::emit::stored {
namespace {

std::string uri_of(const std::string& file) {
  std::string uri = file.starts_with('/') ? "file://" : "";
  for (const unsigned char letter : std::filesystem::path(file).lexically_normal().string()) {
    const bool is_plain = letter < 0x80 && (std::isalnum(letter) != 0 ||
                                            std::string_view("/-._~").find(static_cast<char>(letter)) !=
                                                std::string_view::npos);
    uri += is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
  }
  return uri;
}

/// In a message, braces would make a placeholder, and `[a](b)` a link.
Json message_of(std::string text) {
  boost::replace_all(text, "{", "{{");
  boost::replace_all(text, "}", "}}");
  boost::replace_all(text, "](", "] (");
  return {{"text", text}};
}

class SarifRun {
 public:
  void add_unit(const Unit& unit) {
    std::istringstream source(unit.json->value("source", ""));
    for (std::string line; std::getline(source, line);)
      lines_[unit.file].push_back(line.substr(0, line.find_last_not_of('\r') + 1));
    for (const Requirement& requirement : unit.requirements) {
      if (!requirement.is_covered()) add_requirement(requirement);
    }
  }

  void add_finding(const Json& finding) {
    const bool is_contract = finding.contains("contract");
    const char* const rule = is_contract ? "broken-contract" : "undefined-behaviour";
    if (is_contract) {
      add_rule(rule, "A contract that an input breaks",
               "With the given input, a condition that the contract promises or requires is false.",
               "Correct the code or the contract.");
    } else {
      add_rule(
          rule, "Undefined behaviour that an input reaches",
          "A call with the given input has undefined behaviour, or a result that depends on the compiler.",
          "Correct the code or, if no caller can pass this input, state that with --assume.");
    }
    const std::string what = finding.value("what", "");
    add_result(
        rule, "error",
        fmt::format("{}: {}", what, fmt::join(finding.at("input").get<std::vector<std::string>>(), " ")),
        finding, finding.value("function", "") + ':' + what);
  }

  [[nodiscard]] Json json(const std::string& version) const {
    Json driver{{"name", "logicov"}, {"version", version}, {"rules", Json::array()}};
    for (const auto& [id, rule] : rules_) driver["rules"].push_back(rule);
    return {{"tool", {{"driver", driver}}}, {"columnKind", "unicodeCodePoints"}, {"results", results_}};
  }

 private:
  void add_requirement(const Requirement& requirement) {
    const bool is_infeasible = requirement.status == "infeasible";
    const std::string rule = (is_infeasible ? "infeasible/" : "gap/") + requirement.criterion;
    const std::string subject = "A requirement of " + requirement.criterion;
    if (is_infeasible) {
      add_rule(rule, subject + " that no input can meet",
               subject + " is proved to be met by no run of the program.",
               "Review the code: a part of it is dead, or a condition cannot change its decision.");
    } else {
      add_rule(rule, subject + " that no test meets",
               subject + " is met by no test, and is not proved infeasible.",
               "Add a test that meets it, or exclude it with a justification.");
    }
    add_result(rule, is_infeasible ? "note" : "warning",
               requirement.text("goal") + ": " + requirement.text("reason"), *requirement.json,
               requirement.text("id"));
    if (requirement.status == "excluded")
      results_.back()["suppressions"].push_back(
          {{"kind", "external"}, {"justification", requirement.text("exclusion")}});
  }

  void add_rule(const std::string& id, const std::string& title, const std::string& description,
                const char* help) {
    rules_[id] = {{"id", id},
                  {"shortDescription", message_of(title)},
                  {"fullDescription", message_of(description)},
                  {"help", message_of(help)}};
  }

  /// Reports count columns in bytes, and SARIF in code points. A column past the end stands for the end.
  std::size_t column_in(const std::string& file, std::size_t line, std::size_t bytes) {
    if (line > lines_[file].size()) return 1;
    const std::string_view text = lines_[file][line - 1];
    const std::string_view before = (line == 1 ? without_byte_order_mark(text) : text).substr(0, bytes - 1);
    return 1 + std::ranges::count_if(before, [](char byte) { return (byte & 0xC0) != 0x80; });
  }

  /// Where a place has no end, its region reaches to the end of its line.
  void add_result(const std::string& rule, const char* level, const std::string& message, const Json& place,
                  const std::string& identity) {
    const std::string file = place.at("file");
    const std::size_t line = std::max(place.value("line", 1), 1);
    const std::size_t column = column_in(file, line, std::max(place.value("column", 1), 1));
    const std::size_t end_line = std::max(place.value("end_line", line), line);
    const std::size_t end = column_in(file, end_line, place.value("end_column", std::string::npos));
    const Json region{{"startLine", line},
                      {"startColumn", column},
                      {"endLine", end_line},
                      {"endColumn", end_line == line ? std::max(end, column + 1) : end}};
    const Json location{
        {"physicalLocation", {{"artifactLocation", {{"uri", uri_of(file)}}}, {"region", region}}}};
    results_.push_back({{"ruleId", rule},
                        {"level", level},
                        {"message", message_of(message)},
                        {"locations", Json::array({location})},
                        {"partialFingerprints", {{"requirement/v1", identity}}}});
  }

  std::map<std::string, std::vector<std::string>> lines_;
  std::map<std::string, Json> rules_;
  Json results_ = Json::array();
};

}  // namespace

std::string as_sarif(const Json& report) {
  SarifRun run;
  for (const Unit& unit : units_of(report)) run.add_unit(unit);
  for (const Json& finding : list_in(report, "findings")) run.add_finding(finding);
  const Json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Json::array({run.json(report.value("logicov", ""))})}};
  return log.dump(2) + '\n';
}

}  // namespace logicov::emit::stored
