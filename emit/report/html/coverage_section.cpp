// "How much is covered?"
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/report/html/elements.h"
#include "emit/report/html/view.h"

namespace logicov::emit::html {
namespace {

std::array<std::pair<std::string_view, std::size_t>, 4> parts_of(const Tally& counts) {
  return {{{"covered", counts.covered},
           {"infeasible", counts.infeasible},
           {"excluded", counts.excluded},
           {"unknown", counts.unknown}}};
}

/// The counts stand beside it as text.
std::string bar(const Tally& counts) {
  std::string parts;
  for (const auto& [status, count] : parts_of(counts)) {
    if (count != 0) parts += fmt::format(R"(<i class="{}" style="flex:{}"></i>)", status, count);
  }
  return parts.empty() ? "" : R"(<span class="bar" aria-hidden="true">)" + parts + "</span>";
}

std::string not_covered(const Tally& counts) {
  std::vector<std::string> rest;
  for (const auto& [status, count] : parts_of(counts)) {
    if (count != 0 && status != "covered") rest.push_back(fmt::format("{}&nbsp;{}", count, status));
  }
  return rest.empty() ? "" : element("small", fmt::to_string(fmt::join(rest, ", ")));
}

double share_of(const Tally& counts) {
  return counts.total() == 0 ? 1 : static_cast<double>(counts.covered) / static_cast<double>(counts.total());
}

std::string bar_key() {
  constexpr std::array<std::pair<const char*, const char*>, 4> kMeanings{
      {{"covered", "a test meets it"},
       {"infeasible", "proved impossible"},
       {"excluded", "not met, with a written justification"},
       {"unknown", "neither met nor proved impossible"}}};
  std::string key;
  for (const auto& [status, meaning] : kMeanings)
    key += fmt::format(R"(<span><span class="bar"><i class="{0}"></i></span> <b>{0}</b>: {1}</span> )",
                       status, meaning);
  return element("p", key, "key");
}

std::string totals(const std::vector<stored::Measure>& measures, stored::Figures figures) {
  std::string rows;
  for (const stored::Measure& measure : measures) {
    const Tally& counts = figures[measure.key];
    if (counts.total() != 0)
      rows += table_row(
          {element("b", markup_text(measure.title)) + element("small", markup_text(measure.definition)),
           bar(counts), covered_of_all(counts) + not_covered(counts)});
  }
  return rows.empty() ? "" : table({"Measure", "Split", "Covered, of all"}, rows, "totals stacked");
}

/// Files or functions, with the least covered first.
class Ranking {
 public:
  explicit Ranking(std::vector<stored::Measure> measures) : measures_(std::move(measures)) {
    std::erase_if(measures_, [](const stored::Measure& measure) { return !measure.is_main; });
  }

  void add(const std::string& name, stored::Figures figures) {
    const Tally first = figures[measures_.front().key];
    double least = 1;
    std::string cells = element("td", name) + element("td", bar(first));
    for (const stored::Measure& measure : measures_) {
      const Tally& counts = figures[measure.key];
      least = std::min(least, share_of(counts));
      cells +=
          fmt::format(R"(<td data-label="{}" data-key="{}">{}{}</td>)", markup_text(measure.title),
                      static_cast<int>(1e6 * share_of(counts)), covered_of_all(counts), not_covered(counts));
    }
    rows_.emplace(std::pair(first.total() != 0 ? share_of(first) : least, least), element("tr", cells));
  }

  void add_left_out(const std::string& name) {
    std::string cells = element("td", name) + element("td", element("span", "not analysed", "tag unknown"));
    for (std::size_t index = 0; index < measures_.size(); ++index) cells += R"(<td data-key="0"></td>)";
    rows_.emplace(std::pair(-1, -1), element("tr", cells));
  }

  [[nodiscard]] std::string as_table(const std::string& subject) const {
    std::vector<std::string> heads{subject + ", worst first",
                                   markup_text(measures_.front().title) + ", split"};
    for (const stored::Measure& measure : measures_) heads.push_back(markup_text(measure.title));
    return rows_.empty()
               ? ""
               : table(heads, fmt::to_string(fmt::join(std::views::values(rows_), "\n")), "sortable stacked");
  }

 private:
  std::vector<stored::Measure> measures_;
  std::multimap<std::pair<double, double>, std::string> rows_;
};

void rank_functions(const View& view, const stored::Unit& unit, Ranking& ranking) {
  std::map<std::string, std::uint32_t> lines;
  for (const stored::Json& function : stored::list_in(*unit.json, "functions"))
    lines.emplace(function.at("name"), function.at("line"));
  for (const stored::Requirement& requirement : unit.requirements)
    lines.emplace(requirement.function, requirement.line);
  const auto name_of = [&](const std::string& function) {
    return link(view.address_of(unit, lines[function]), code(function)) +
           (view.has_several() ? element("small", markup_text(unit.name)) : "");
  };
  for (const std::string& function : stored::functions_left_out(unit))
    ranking.add_left_out(name_of(function));
  for (const auto& [function, figures] : stored::figures_by_function(unit))
    ranking.add(name_of(function), figures);
}

}  // namespace

std::string coverage_section(const View& view) {
  const std::vector<stored::Measure> measures = stored::measures_of(view.report, view.units);
  Ranking files(measures);
  Ranking functions(measures);
  for (const stored::Unit& unit : view.units) {
    const std::size_t left_out = stored::functions_left_out(unit).size();
    if (view.has_several())
      files.add(view.link_to(unit, 0) +
                    (left_out == 0 ? "" : element("small", "without " + counted(left_out, "function"))),
                stored::figures_of({&unit, 1}));
    if (view.has_sources()) rank_functions(view, unit, functions);
  }
  return "<p>A <dfn>decision</dfn> is an expression that chooses between true and false, such as that of an "
         "<code>if</code>. Its <dfn>conditions</dfn> are the parts that <code>&amp;&amp;</code> and "
         "<code>||</code> "
         "join. Each percentage is of all that there is, with nothing taken off.</p>\n" +
         bar_key() + totals(measures, stored::figures_of(view.units)) + files.as_table("File") +
         functions.as_table("Function");
}

}  // namespace logicov::emit::html
