// "What must I review?"
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "emit/report/html/elements.h"
#include "emit/report/html/view.h"

namespace logicov::emit::html {
namespace {

/// The bytes of a path that are no plain part of an address.
std::string percent_encoded(const std::string& path) {
  std::string address;
  for (const unsigned char letter : path) {
    const bool is_plain =
        std::isalnum(letter) != 0 || std::string_view("/._-").find(letter) != std::string_view::npos;
    address += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", letter);
  }
  return address;
}

/// The requirements of the item, each with a link to its proof.
std::string requirements_of(const View& view, const stored::ReviewItem& item) {
  const std::string folder = view.report.value("proofs", "");
  std::vector<std::string> parts;
  for (const stored::Requirement* requirement : item.requirements) {
    std::string part = markup_text(requirement->criterion);
    if (requirement != item.requirements.front()) part += ": " + markup_prose(requirement->text("goal"));
    if (!folder.empty() && requirement->json->contains("proof")) {
      const std::string path =
          (view.kind == View::Kind::file ? "../" : "") + folder + '/' + requirement->text("proof");
      part += " (" + link(percent_encoded(path), "proof") + ')';
    }
    parts.push_back(std::move(part));
  }
  std::set<std::uint32_t> lines;
  for (const stored::Requirement* requirement : item.requirements) {
    for (const stored::Json& clause : stored::list_in(*requirement->json, "conflict"))
      lines.insert(clause.at("line").get<std::uint32_t>());
  }
  lines.erase(item.line);
  for (const std::uint32_t line : lines)
    parts.push_back("the proof uses " +
                    link(view.address_of(*item.unit, line), fmt::format("line {}", line)));
  return parts.empty() ? "" : element("small", fmt::to_string(fmt::join(parts, "; ")));
}

std::string reviews_of(const stored::ReviewItem& item) {
  std::set<std::string> notes;
  for (const stored::Json* entry : item.signables) {
    if (!entry->contains("review")) continue;
    const stored::Json& review = entry->at("review");
    const std::string by = review.contains("by") ? " by " + markup_text(review.value("by", "")) : "";
    const std::string note = markup_text(review.value("note", ""));
    notes.insert(
        review.contains("has_lapsed")
            ? fmt::format(
                  R"(<p><span class="tag unknown">review lapsed</span> The code or an assumption has changed since this note{}: <del>{}</del></p>)",
                  by, note)
            : fmt::format(R"(<p><span class="tag covered">&#x2713; reviewed{}</span> {}</p>)", by, note));
  }
  return fmt::to_string(fmt::join(notes, ""));
}

std::string content_of(const View& view, const stored::ReviewItem& item) {
  std::string text = element("b", markup_prose(item.subject));
  for (const std::string& reason : item.reasons) text += element("p", markup_prose(reason));
  if (!item.input.empty()) text += element("p", "Input: " + code(item.input));
  return text + requirements_of(view, item) + reviews_of(item);
}

std::string group_head(const View& view, std::span<const stored::ReviewItem> group) {
  const stored::ItemKind kind = group.front().kind;
  const stored::Term term = stored::term_for(kind);
  std::string text = fmt::format("<h3>{} ({})</h3><p>{}", term.title, group.size(), term.definition);
  if (const auto reviewable = std::ranges::count_if(group, &stored::ReviewItem::is_reviewable);
      reviewable != 0)
    text += fmt::format(
        " <b>{} of {} reviewed.</b> <span class=\"hint\">To sign one: <code>logicov review DIR FILE:LINE "
        "--note TEXT</code>.{}</span>",
        std::ranges::count_if(group, &stored::ReviewItem::is_reviewed), reviewable,
        kind == stored::ItemKind::infeasible && !view.report.contains("proofs")
            ? " With <code>--proofs DIR</code>, each has a link to a proof that any SMT solver can check."
            : "");
  return text + "</p>\n";
}

}  // namespace

std::string review_section(const View& view, std::span<const stored::ReviewItem> items) {
  if (items.empty()) return "<p>Nothing is infeasible, excluded or unknown, and there is no finding.</p>\n";
  std::string text;
  std::set<std::string> anchors;
  while (!items.empty()) {
    const auto group = items.first(std::ranges::count(items, items.front().kind, &stored::ReviewItem::kind));
    std::string entries;
    for (const stored::ReviewItem& item : group) {
      const std::string id = item.unit == nullptr ? "" : anchor(*item.unit, 'r', item.line);
      const std::string place =
          item.unit == nullptr ? ""
                               : view.link_to(*item.unit, item.line) + element("small", code(item.function));
      entries += fmt::format("<li{}><div>{}</div><div>{}</div></li>\n",
                             !id.empty() && anchors.insert(id).second ? fmt::format(" id=\"{}\"", id) : "",
                             place, content_of(view, item));
    }
    text += group_head(view, group) + element("ol", entries, "items");
    items = items.subspan(group.size());
  }
  return text;
}

}  // namespace logicov::emit::html
