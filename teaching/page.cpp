#include "teaching/page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>

#include "emit/report/markup.h"

namespace logicov::teaching {
namespace {

constexpr std::string_view kSheetStyle = R"(
body { margin: 2rem auto; max-width: 46rem; padding: 0 1rem; font: 15px/1.4 system-ui, sans-serif; }
h2 { margin: 1.6rem 0 0.3rem; font-size: 1.1em; }
p, pre, table { margin: 0.5rem 0; }
code, pre { font: 0.9em/1.35 ui-monospace, monospace; }
pre { padding-left: 0.5em; border-left: 2px solid #999; white-space: pre-wrap; }
table { border-collapse: collapse; }
th, td { border: 1px solid #999; padding: 0.05rem 0.6rem; text-align: left; }
svg { max-width: 100%; }
section { break-inside: avoid; }
.answer { padding-top: 0.9rem; border-bottom: 1px dotted; }
@media print { body { margin: 0; max-width: none; font-size: 10.5pt; } }
)";

std::vector<std::string> numbered(const Listing& listing) {
  std::vector<std::string> lines = lines_in(listing.text);
  for (std::size_t index = 0; index < lines.size(); ++index)
    lines[index] = boost::trim_right_copy(
        fmt::format("{:>2}  {}", index + 1, boost::replace_all_copy(lines[index], "\t", "    ")));
  return lines;
}

template <class... Writers>
struct Overloads : Writers... {
  using Writers::operator()...;
};

template <class... Writers>
std::string blocks_of(const Page& page, Writers... writers) {
  std::vector<std::string> blocks;
  for (const auto& block : page) blocks.push_back(std::visit(Overloads<Writers...>{writers...}, block));
  std::erase(blocks, "");
  return boost::join(blocks, "\n");
}

std::string html_row(const Grid::Cells& cells, std::string_view tag) {
  std::string row = "<tr>";
  for (const std::string& cell : cells) row += fmt::format("<{0}>{1}</{0}>", tag, emit::markup_prose(cell));
  return row + "</tr>\n";
}

/// Every sign goes by its code, so that nothing in the source can act on TeX.
std::string latex_listing(const Listing& listing) {
  std::string text = "{\\small\\ttfamily\n";
  for (const std::string& line : numbered(listing)) {
    text += "\\mbox{";
    for (const unsigned char letter : line) {
      text += letter == ' '                  ? "~"
              : letter < ' ' || letter > '~' ? "?"
              : std::isalnum(letter) != 0    ? std::string(1, static_cast<char>(letter))
                                             : fmt::format("\\symbol{{{}}}", int{letter});
    }
    text += "}\\\\*\n";
  }
  return text.erase(text.size() - 4) + "\\par}\n";
}

}  // namespace

std::vector<std::string> lines_in(const std::string& text) {
  std::vector<std::string> lines;
  boost::split(lines, text, boost::is_any_of("\n"));
  if (lines.size() > 1 && lines.back().empty()) lines.pop_back();
  return lines;
}

std::string page_text(const Page& page) {
  return blocks_of(
      page, [](const auto& block) { return emit::document::as_text({block}); },
      [](const Listing& listing) { return fmt::format("{}\n", fmt::join(numbered(listing), "\n")); },
      [](const Drawing& /*drawing*/) { return std::string(); },
      [](AnswerLine /*line*/) { return std::string(); });
}

std::string wrapped(const std::string& text, std::size_t width) {
  std::string result;
  for (std::string_view line : lines_in(text)) {
    while (line.size() > width && line.find(' ') != std::string_view::npos) {
      const std::size_t last = line.rfind(' ', width);
      const std::size_t cut = last != std::string_view::npos ? last : line.find(' ');
      result += fmt::format("{}\n", line.substr(0, cut));
      line.remove_prefix(cut + 1);
    }
    result += fmt::format("{}\n", line);
  }
  return result;
}

std::string page_markdown(const Page& page, const std::string& title,
                          std::map<std::string, std::string>& pictures) {
  return emit::document::as_markdown({Heading{title}}).substr(1) + '\n' +
         blocks_of(
             page, [](const auto& block) { return emit::document::as_markdown({block}); },
             [](const Listing& listing) {
               return fmt::format("```text\n{}\n```\n", fmt::join(numbered(listing), "\n"));
             },
             [&](const Drawing& drawing) {
               const std::string name = fmt::format("graph-{}.svg", pictures.size() + 1);
               pictures[name] = drawing.svg();
               return fmt::format("![The graph]({})\n", name);
             },
             [](AnswerLine line) {
               return std::string_view(line.label) == AnswerLine().label
                          ? ""
                          : fmt::format("{}: ____________________\n", line.label);
             });
}

std::string html_fragment(const Page& page) {
  return blocks_of(
      page,
      [](const Heading& heading) {
        return "</section><section><h2>" + emit::markup_prose(heading.text) + "</h2>";
      },
      [](const Sentence& sentence) { return "<p>" + emit::markup_prose(sentence.text) + "</p>"; },
      [](const Grid& grid) {
        std::string table = "<table>" + html_row(grid.header, "th");
        for (const Grid::Cells& cells : grid.body) table += html_row(cells, "td");
        return table + "</table>";
      },
      [](const Listing& listing) {
        return "<pre>" + emit::markup_text(boost::join(numbered(listing), "\n")) + "</pre>";
      },
      [](const Drawing& drawing) { return drawing.svg(); },
      [](AnswerLine line) { return fmt::format(R"(<p class="answer">{}:</p>)", line.label); });
}

std::string page_html(const Page& page, const std::string& title) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta "
      "charset=\"utf-8\"><title>{0}</title><style>{1}</style></head>\n"
      "<body><section><h1>{0}</h1>\n{2}\n</section></body></html>\n",
      emit::markup_text(title), kSheetStyle, html_fragment(page));
}

std::string page_latex(const Page& page, const std::string& title) {
  std::string body = blocks_of(
      page, [](const auto& block) { return emit::document::as_latex({block}); },
      [](const Grid& grid) {
        return "\\sbox0{" + emit::document::as_latex({grid}) +
               "}\\ifdim\\wd0>\\linewidth\\resizebox{\\linewidth}{!}{\\usebox0}\\else\\usebox0\\fi\n";
      },
      [](const Heading& heading) { return "\\filbreak\n" + emit::document::as_latex({heading}); },
      [](const Listing& listing) { return latex_listing(listing); },
      [](const Drawing& drawing) { return drawing.latex(); },
      [](AnswerLine line) { return fmt::format("\\medskip {}: \\dotfill\n", line.label); });
  body = fmt::format("\\section*{{{}}}\n\n{}", boost::trim_copy(emit::document::as_latex({Sentence{title}})),
                     body);
  // TeX stops at a character that its fonts lack.
  std::ranges::replace_if(body, [](unsigned char letter) { return letter > '~'; }, '?');
  return fmt::format(
      "\\documentclass[a4paper]{{article}}\n\\usepackage[margin=25mm]{{geometry}}\n\\usepackage{{graphicx}}"
      "\n\\setlength{{\\parindent}}"
      "{{0pt}}\n"
      "\\setlength{{\\parskip}}{{1ex}}\n\\raggedright\n\\begin{{document}}\n{}\\end{{document}}\n",
      body);
}

}  // namespace logicov::teaching
