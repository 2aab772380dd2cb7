// "Show me this decision": the evidence for each function, and the specifications that the tests name.
#include <fmt/format.h>

#include "emit/report/html/decision_table.h"
#include "emit/report/html/elements.h"
#include "emit/report/html/flow_picture.h"
#include "emit/report/html/view.h"

namespace logicov::emit::html {
namespace {

using Requirements = std::vector<const stored::Requirement*>;

struct FunctionEvidence {
  std::uint32_t line = 0;
  std::map<std::size_t, Requirements> decisions;
  Requirements others;
};

std::string tests_for(const stored::Requirement& requirement, TestListings& listings) {
  const stored::Json& json = *requirement.json;
  std::string text =
      json.contains("killed_by") ? "Killed by " + markup_text(requirement.text("killed_by")) : "";
  for (std::size_t side = 0; side < stored::list_in(json, "tests").size(); ++side) {
    const bool is_own = json.contains("own_tests") && !json["own_tests"].at(side).empty();
    text += is_own ? TestListings::names(json["own_tests"][side]) : listings.show(json["tests"][side]);
  }
  return text;
}

std::string other_requirements(const stored::Unit& unit, const FunctionEvidence& evidence,
                               TestListings& listings) {
  constexpr std::size_t kMaxUnfolded = 12;
  std::string entries;
  for (const stored::Requirement* requirement : evidence.others) {
    // The tests of its decisions show that the function is entered.
    if (requirement->criterion == "function" && requirement->is_covered() &&
        (!evidence.decisions.empty() || evidence.others.size() > 1))
      continue;
    entries += fmt::format(
        "<li><div>{} {}</div><div>{}: {}{}</div></li>\n",
        link('#' + anchor(unit, 'l', requirement->line), fmt::format("Line {}", requirement->line)),
        verdict(requirement->status), markup_text(requirement->criterion),
        markup_prose(requirement->text("goal")), tests_for(*requirement, listings));
  }
  if (entries.empty()) return "";
  const std::string list = element("ol", entries, "items");
  return evidence.others.size() > kMaxUnfolded ? folded("Its other requirements, each with its test", list)
                                               : list;
}

std::string evidence_in(const stored::Unit& unit) {
  std::map<std::string, FunctionEvidence> functions;
  for (const stored::Requirement& requirement : unit.requirements) {
    FunctionEvidence& evidence =
        functions.try_emplace(requirement.function, FunctionEvidence{requirement.line}).first->second;
    (requirement.json->contains("decision") ? evidence.decisions[requirement.json->at("decision")]
                                            : evidence.others)
        .push_back(&requirement);
  }
  std::map<std::string, std::string> pictures;
  for (const stored::Json& function : stored::list_in(*unit.json, "functions"))
    pictures[function.value("name", "")] += flow_picture(unit, function);

  std::multimap<std::uint32_t, std::string> in_order;
  for (const auto& [name, evidence] : functions) in_order.emplace(evidence.line, name);
  TestListings listings(unit);
  std::string text;
  for (const auto& [line, name] : in_order) {
    text += element("h3", code(name));
    for (const auto& [index, requirements] : functions[name].decisions)
      text += decision_table(unit, index, requirements, listings);
    text += other_requirements(unit, functions[name], listings);
    if (!pictures[name].empty()) text += folded("Flow graph", pictures[name]);
  }
  return text;
}

std::string specifications_in(const View& view) {
  std::map<std::string, std::pair<std::string, std::string>> traces;
  for (const stored::Unit& unit : view.units) {
    for (const auto& [name, test] : unit.tests) {
      for (const std::string id : stored::list_in(*test, "specifications"))
        traces[id].first += element("div", markup_text(name), "test");
    }
    for (const stored::Requirement& requirement : unit.requirements) {
      for (const std::string id : stored::list_in(*requirement.json, "specifications"))
        traces[id].second +=
            fmt::format("<div>{} {}: {}</div>", view.link_to(unit, requirement.line),
                        markup_text(requirement.criterion), markup_prose(requirement.text("goal")));
    }
  }
  std::string rows;
  for (const auto& [id, trace] : traces)
    rows += table_row({element("b", markup_text(id)), trace.first, trace.second});
  return rows.empty()
             ? ""
             : "<h3>Specifications</h3>" + table({"Id", "Tests", "What they cover"}, rows, "stacked");
}

}  // namespace

std::string decisions_section(const View& view) {
  if (!view.has_sources())
    return "<p>The page of each file has its source, and each decision with its rows and tests. " +
           link("#coverage", "Choose a file") + ".</p>\n" + specifications_in(view);
  std::string text =
      "<p>A <dfn>row</dfn> gives each condition a value: true (T), false (F), or not evaluated (-). A "
      "condition's "
      "<dfn>pair</dfn> is two rows that show that it alone flips the result; its value is "
      "<strong>boxed</strong> in "
      "both. Expected values record what the code does, right or wrong.</p>\n" +
      specifications_in(view);
  for (const stored::Unit& unit : view.units)
    text += (view.has_several() ? element("h3", markup_text(unit.name), "file") : "") + evidence_in(unit);
  return text;
}

}  // namespace logicov::emit::html
