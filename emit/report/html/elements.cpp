#include "emit/report/html/elements.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace logicov::emit::html {

std::string element(std::string_view tag, std::string_view content, std::string_view classes) {
  return classes.empty() ? fmt::format("<{0}>{1}</{0}>", tag, content)
                         : fmt::format("<{0} class=\"{2}\">{1}</{0}>", tag, content, classes);
}

std::string code(std::string_view text) {
  return element("code", markup_text(text));
}

std::string link(std::string_view address_text, std::string_view content) {
  return fmt::format("<a href=\"{}\">{}</a>", markup_text(address_text), content);
}

std::string folded(std::string_view summary, std::string_view content) {
  return fmt::format("<details><summary>{}</summary>{}</details>\n", summary, content);
}

std::string_view sign_of(std::string_view status) {
  return status == "covered"      ? "&#x2713;"
         : status == "infeasible" ? "&#x2205;"
         : status == "excluded"   ? "&#x2212;"
                                  : "&#x2717;";
}

std::string verdict(std::string_view status) {
  return element("span", fmt::format("{}&nbsp;{}", sign_of(status), markup_text(status)),
                 "tag " + markup_text(status));
}

std::string table(const std::vector<std::string>& heads, std::string_view rows, std::string_view classes) {
  return fmt::format(
      "<table class=\"{}\"><thead><tr><th scope=\"col\">{}</th></tr></thead><tbody>\n{}</tbody></table>\n",
      classes, fmt::join(heads, "</th><th scope=\"col\">"), rows);
}

std::string table_row(const std::vector<std::string>& cells) {
  return fmt::format("<tr><td>{}</td></tr>\n", fmt::join(cells, "</td><td>"));
}

std::string prose_list(const std::vector<std::string>& texts) {
  constexpr std::size_t kMaxShown = 6;
  constexpr std::size_t kMaxLength = 600;
  std::string shown;
  std::string rest;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const std::string& text = texts[index];
    const std::size_t colon = text.find(": ");
    (index < kMaxShown ? shown : rest) +=
        text.size() > kMaxLength && colon != std::string::npos
            ? folded(markup_prose(text.substr(0, colon)), markup_prose(text.substr(colon + 2)))
            : element("div", markup_prose(text));
  }
  return rest.empty() ? shown : shown + folded(fmt::format("{} more", texts.size() - kMaxShown), rest);
}

}  // namespace logicov::emit::html
