#include "emit/report/structure_json.h"

#include <fmt/format.h>

#include "emit/report/proofs.h"
#include "emit/report/stored.h"
#include "logic/consequences.h"
#include "logic/rows.h"

namespace logicov::emit {
namespace {

class DecisionWriter {
 public:
  DecisionWriter(const Report& report, const std::vector<TestName>& test_names)
      : report_(report), test_names_(test_names), consequences_(report) {
    for (std::size_t index = 0; index < report.requirements.size(); ++index) {
      const ProbeId probe = report.requirements[index].probe;
      if (report.unit.letters_of(probe) == 0) continue;
      const Predicate& predicate = report.unit.predicates[report.unit.probes[probe].predicate];
      verdicts_[predicate.probe].push_back(&report.verdicts[index]);
      counted_reading_ = std::min(counted_reading_, predicate.reading);
    }
  }

  [[nodiscard]] stored::Json write(const Predicate& predicate) const {
    stored::Json json{{"function", report_.unit.functions[predicate.function].name},
                      {"line", predicate.location.line},
                      {"text", predicate.text},
                      {"clauses", stored::Json::array()}};
    for (const Clause& clause : predicate.clauses | std::views::take(predicate.written_clauses()))
      json["clauses"].push_back(clause.text);

    stored::Json rows = stored::Json::array();
    std::set<bool> results;
    for (const auto& [row, run] : rows_of(predicate)) {
      const std::optional<bool> result = logic::evaluate(predicate.formula, row);
      if (!result) continue;
      stored::Json& entry = rows.emplace_back(stored::Json{{"row", row}, {"result", *result}});
      if (!run.own_tests.empty()) entry["own_tests"] = run.own_tests;
      if (run.test) entry["test"] = test_names_[*run.test].full();
      if (run.test || !run.own_tests.empty()) {
        results.insert(*result);
      } else if (consequences_.rule_out_row(predicate, row)) {
        entry["infeasible"] = true;
      }
    }
    // Each reading has its own copy of a decision, which must count once.
    if (predicate.reading == counted_reading_ && verdicts_.contains(predicate.probe)) {
      for (const bool result : {true, false})
        json["outcomes"][result ? "true" : "false"] =
            results.contains(result) ? "covered" : why_missed(predicate, result);
    }
    json["rows"] = std::move(rows);
    return json;
  }

 private:
  struct RowRun {
    std::optional<std::size_t> test;  ///< The first.
    std::vector<std::string> own_tests;
  };

  /// All rows where they are few, and those that a test shows. T comes before F, and F before a dash.
  [[nodiscard]] std::map<Row, RowRun, std::greater<>> rows_of(const Predicate& predicate) const {
    constexpr std::size_t kMaxListedClauses = 5;
    const std::size_t count = predicate.written_clauses();
    std::map<Row, RowRun, std::greater<>> rows;
    if (predicate.reading == Reading::evaluated) {
      for (const Row& row :
           logic::evaluations(predicate.formula, count, 1U << kMaxListedClauses).value_or(std::vector<Row>{}))
        rows[row];
    } else if (count <= kMaxListedClauses) {
      for (const Row& row : logic::all_rows(count)) rows[row];
    }
    const auto of_predicate = [&](const auto& by_event) {
      return std::ranges::subrange(by_event.lower_bound({predicate.probe}), by_event.end()) |
             std::views::take_while([&](const auto& entry) { return entry.first.probe == predicate.probe; });
    };
    for (const auto& [event, tests] : of_predicate(report_.rows_run))
      rows[event.row.substr(0, count)].test = tests.front();
    for (const auto& [event, tests] : of_predicate(report_.given))
      rows[event.row.substr(0, count)].own_tests = tests;
    return rows;
  }

  [[nodiscard]] std::string_view why_missed(const Predicate& predicate, bool result) const {
    if (consequences_.rule_out(predicate, result)) return "infeasible";
    bool is_excluded = false;
    for (const Verdict* verdict : verdicts_.at(predicate.probe)) {
      if (verdict->status == Status::unknown && verdict->exclusion.empty()) return "unknown";
      is_excluded |= !verdict->exclusion.empty();
    }
    return is_excluded ? "excluded" : "unknown";
  }

  const Report& report_;
  const std::vector<TestName>& test_names_;
  logic::Consequences consequences_;
  std::map<ProbeId, std::vector<const Verdict*>> verdicts_;  ///< By the probe of their predicate.
  Reading counted_reading_ = Reading::boundary;
};

stored::Json function_json(const Report& report, FunctionId id) {
  const Unit& unit = report.unit;
  const Function& function = unit.functions[id];
  stored::Json json{{"name", function.name}, {"line", function.location.line}};
  if (index_of(id) < unit.definitions.size()) json["end_line"] = unit.definitions[id].end_line;
  if (std::ranges::binary_search(report.left_out, id)) json["left_out"] = true;
  for (const FlowGraph::Node& node : function.graph.nodes)
    json["nodes"].push_back({{"name", node.name},
                             {"line", unit.points[node.point].location.line},
                             {"text", unit.points[node.point].text}});
  for (const FlowGraph::Edge& edge : function.graph.edges)
    json["edges"].push_back({function.graph.nodes[edge.from].name, function.graph.nodes[edge.to].name});
  return json;
}

/// By the name of the function. Dead code may rest on any of the proofs in its function.
std::map<std::string, std::string> checksums_for_dead_code(const Report& report) {
  std::map<FunctionId, bool> assumes_user;
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Verdict& verdict = report.verdicts[index];
    assumes_user[report.requirements[index].function] |=
        verdict.status == Status::infeasible && verdict.assumes_user;
  }
  std::map<std::string, std::string> checksums;
  for (const auto& [function, assumes] : assumes_user)
    checksums[report.unit.functions[function].name] += code_checksum(report.unit, function, assumes);
  return checksums;
}

void add_statements(const Report& report, stored::Json& unit) {
  if (report.lines.empty()) return;
  std::map<std::uint32_t, bool> lines;
  for (const LineRun& line : report.lines) lines[line.location.line] |= line.has_run;
  unit["lines"] = stored::json_of_lines(lines);
  if (report.counts_whole_lines) unit["counts_whole_lines"] = true;
  stored::Json statements = stored::Json::array();
  std::map<std::string, std::string> checksums = checksums_for_dead_code(report);
  std::map<std::string, std::size_t> counts;
  for (const StatementRun& statement : report.statements) {
    stored::Json entry{{"function", statement.function},
                       {"line", statement.location.line},
                       {"column", statement.location.column},
                       {"status", statement.is_excluded ? "excluded" : name_of(statement.status)}};
    const std::size_t number = ++counts[statement.function];
    if (entry["status"] == "infeasible") {
      entry["id"] = fmt::format("{}:{}:{}", statement.function, stored::kDeadCode, number);
      entry["code_checksum"] = checksums[statement.function];
    }
    statements.push_back(std::move(entry));
  }
  unit["statements"] = std::move(statements);
}

}  // namespace

void add_structure(const Report& report, const std::vector<TestName>& test_names, stored::Json& unit) {
  stored::Json functions = stored::Json::array();
  for (const FunctionId id : report.unit.functions.ids()) {
    if (report.unit.functions[id].is_subject) functions.push_back(function_json(report, id));
  }
  unit["functions"] = std::move(functions);

  const DecisionWriter writer(report, test_names);
  stored::Json decisions = stored::Json::array();
  for (const Predicate& predicate : report.unit.predicates) decisions.push_back(writer.write(predicate));
  unit["decisions"] = std::move(decisions);
  add_statements(report, unit);
}

}  // namespace logicov::emit
