#include "emit/report/html/test_listings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/report/html/elements.h"
#include "emit/report/html/view.h"

namespace logicov::emit::html {
namespace {

struct Listing {
  std::string html;
  std::size_t length = 0;  ///< Of its text.
};

/// A report of an earlier release has no expected values.
Listing listing_for(const stored::Json& test) {
  Listing listing;
  const auto add = [&](const std::string& statement, const std::string& expected) {
    listing.length += statement.size() + expected.size();
    listing.html +=
        element("span",
                code(statement) + (expected.empty() ? "" : " &#x2192; " + element("b", code(expected))),
                "step") +
        ' ';
  };
  for (const stored::Json& step : stored::list_in(test, "steps"))
    add(step.at("code"), step.value("expected", ""));
  if (!test.contains("steps")) {
    for (const std::string statement : stored::list_in(test, "code")) add(statement, "");
  }
  return listing;
}

std::string labels_for(const stored::Json& test) {
  std::string labels;
  for (const std::string id : stored::list_in(test, "specifications"))
    labels += ' ' + element("span", markup_text(id), "tag");
  if (test.contains("only_on_target")) labels += ' ' + element("span", "only on the target", "tag");
  if (test.contains("no_longer_holds"))
    labels += ' ' + element("span", "the stored test expects other values", "tag unknown");
  return labels;
}

}  // namespace

std::string TestListings::show(const std::string& name) {
  constexpr std::size_t kMaxRepeated = 160;
  constexpr std::size_t kMaxUnfolded = 500;
  const auto test = unit_.tests.find(name);
  const std::string title = element("span", markup_text(name), "test");
  if (test == unit_.tests.end()) return element("div", title);
  const std::string labels = labels_for(*test->second);
  const Listing listing = listing_for(*test->second);
  if (listing.length <= kMaxRepeated) return element("div", title + labels + ' ' + listing.html);
  const auto [entry, is_new] = anchors_.try_emplace(name, anchor(unit_, 't', anchors_.size()));
  if (!is_new) return element("div", title + labels + ' ' + link('#' + entry->second, "listed above"));
  return fmt::format(
      "<div id=\"{}\">{}{} {}</div>", entry->second, title, labels,
      listing.length > kMaxUnfolded ? folded("Inputs and expected values", listing.html) : listing.html);
}

std::string TestListings::names(const std::vector<std::string>& tests) {
  constexpr std::size_t kMaxNames = 4;
  std::vector<std::string> shown;
  for (const std::string& test : tests | std::views::take(kMaxNames))
    shown.push_back(element("span", markup_text(test), "test"));
  return fmt::format("<div>Your own: {}{}</div>", fmt::join(shown, ", "),
                     tests.size() > kMaxNames ? fmt::format(" and {} more", tests.size() - kMaxNames) : "");
}

}  // namespace logicov::emit::html
