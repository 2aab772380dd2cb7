#include "project/reviews.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringRef.h>
#include <toml++/toml.h>

#include <functional>
#include <set>
#include <sstream>

#include "emit/export/export.h"
#include "emit/report/figures.h"
#include "emit/report/review_list.h"
#include "measure/trace.h"
#include "model/error.h"
#include "project/files.h"
#include "project/suite_folder.h"

namespace logicov::project {
namespace {

struct Review {
  std::string origin;
  std::filesystem::path file;  ///< Canonical.
  std::string function;
  std::vector<std::string> ids;
  std::string code_checksum;
  std::string note;
  std::string by;
};

std::filesystem::path file_of_reviews(const nlohmann::ordered_json& report) {
  return report.at("run").value("reviews", "logicov-reviews.toml");
}

Review review_in(const toml::table& table, const std::filesystem::path& file) {
  Review review{fmt::format("{}:{}", file.string(), table.source().begin.line)};
  const auto text_at = [&](const char* key) {
    const std::string text = table[key].value_or("");
    if (text.empty())
      throw InputError(fmt::format("{}: this [[review]] needs `{}`, with a text", review.origin, key));
    return text;
  };
  review.file = whole_path(file.parent_path() / text_at("file"));
  review.function = text_at("function");
  review.code_checksum = text_at("code");
  review.note = text_at("note");
  review.by = table["by"].value_or("");
  const toml::array* ids = table["requirements"].as_array();
  if (ids == nullptr || !ids->is_homogeneous<std::string>())
    throw InputError(review.origin + ": this [[review]] needs `requirements`, with a list of ids");
  for (const toml::node& id : *ids) review.ids.push_back(id.as_string()->get());
  return review;
}

std::vector<Review> reviews_in(const std::filesystem::path& file) {
  toml::table table;
  try {
    table = toml::parse(read_if_there(file));
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}: {}", file.string(), error.source().begin.line, error.description()));
  }
  std::vector<Review> reviews;
  for (const auto& [key, node] : table) {
    if (key != "review" || !node.is_array_of_tables())
      throw InputError(
          fmt::format("{}:{}: only [[review]] tables belong here", file.string(), key.source().begin.line));
    for (const toml::node& entry : *node.as_array()) reviews.push_back(review_in(*entry.as_table(), file));
  }
  return reviews;
}

/// A run says nothing about the files, functions and criteria that it left out.
bool is_in_scope(const Review& review, const nlohmann::ordered_json& report,
                 std::span<const emit::stored::Unit> units) {
  const auto unit = std::ranges::find(units, review.file,
                                      [](const emit::stored::Unit& one) { return whole_path(one.file); });
  if (unit == units.end()) return !std::filesystem::exists(review.file);
  return std::ranges::count(emit::stored::functions_left_out(*unit), review.function) == 0 &&
         std::ranges::any_of(review.ids, [&](llvm::StringRef id) {
           if (!id.consume_front(review.function + ':')) return false;
           const std::string criterion = id.split(':').first.str();
           return criterion == emit::stored::kDeadCode || report.at("summary").contains(criterion);
         });
}

bool is_named_by(const std::string& place, const emit::stored::ReviewItem& item) {
  return std::ranges::any_of(item.signables, [&](const emit::stored::Json* entry) {
    const std::string line = fmt::format(":{}", entry->value("line", 0));
    const std::string column = fmt::format(":{}", entry->value("column", 0));
    llvm::StringRef file = place;
    return entry->value("id", "") == place ||
           ((file.consume_back(line + column) || file.consume_back(line)) &&
            (file == item.unit->name || whole_path(file.str()) == whole_path(item.unit->file)));
  });
}

std::string entry_for(const emit::stored::ReviewItem& item, const ReviewRequest& request,
                      const std::filesystem::path& file) {
  const auto quoted = [](const std::string& text) {
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return stream.str();
  };
  std::vector<std::string> ids;
  for (const emit::stored::Json* entry : item.signables) ids.push_back(quoted(entry->value("id", "")));
  return fmt::format(
      "\n[[review]]\nfile = {}\nfunction = {}\nabout = {}\nnote = {}\n{}requirements = [{}]\ncode = {}\n",
      quoted(whole_path(item.unit->file).lexically_relative(whole_path(file).parent_path()).string()),
      quoted(item.function), quoted(item.subject), quoted(request.note),
      request.by.empty() ? "" : "by = " + quoted(request.by) + '\n', fmt::join(ids, ", "),
      quoted(item.signables.front()->value("code_checksum", "")));
}

void require_current(const emit::stored::Unit& unit) {
  if (!std::filesystem::exists(unit.file))
    throw InputError(unit.file + ": no such file; review in the folder in which the report was made");
  if (measure::checksum_of(read_file(unit.file)) != unit.json->value("checksum", ""))
    throw InputError(unit.file + ": has changed since the report was made; make the report again");
}

}  // namespace

void apply_reviews(nlohmann::ordered_json& report) {
  const std::vector<Review> reviews = reviews_in(file_of_reviews(report));
  report.erase("stale_reviews");
  std::multimap<std::string, const Review*> by_id;
  for (const Review& review : reviews) {
    for (const std::string& id : review.ids) by_id.emplace(id, &review);
  }
  std::set<const Review*> used;
  const auto apply_to = [&](nlohmann::ordered_json& entry, const std::string& file) {
    if (!entry.contains("code_checksum")) return;
    entry.erase("review");
    const Review* best = nullptr;
    const auto holds = [&](const Review* review) {
      return review->code_checksum == entry.value("code_checksum", "");
    };
    const auto [first, last] = by_id.equal_range(entry["id"]);
    for (const auto& [id, review] : std::ranges::subrange(first, last)) {
      if (review->file != whole_path(file)) continue;
      used.insert(review);
      if (best == nullptr || holds(review) || !holds(best)) best = review;
    }
    if (best == nullptr) return;
    nlohmann::ordered_json note{{"note", best->note}, {"origin", best->origin}};
    if (!best->by.empty()) note["by"] = best->by;
    if (!holds(best)) note["has_lapsed"] = true;
    entry["review"] = std::move(note);
  };
  for (nlohmann::ordered_json& requirement : report["requirements"])
    apply_to(requirement, requirement.value("file", ""));
  for (nlohmann::ordered_json& unit : report["units"]) {
    if (!unit.contains("statements")) continue;
    for (nlohmann::ordered_json& statement : unit["statements"]) apply_to(statement, unit.value("file", ""));
  }
  if (used.size() == reviews.size()) return;

  nlohmann::ordered_json stale;
  const std::vector<emit::stored::Unit> units = emit::stored::units_of(report);
  for (const Review& review : reviews) {
    if (!used.contains(&review) && is_in_scope(review, report, units))
      stale.push_back({{"origin", review.origin}, {"note", review.note}});
  }
  if (!stale.empty()) report["stale_reviews"] = std::move(stale);
}

std::string record_reviews(const ReviewRequest& request) {
  const std::filesystem::path report_file = std::filesystem::path(request.folder) / kReportName;
  nlohmann::ordered_json report = emit::parse_report({report_file.string(), read_file(report_file)});
  if (!report.contains("run"))
    throw InputError(report_file.string() + ": is from an earlier release; make the report again");
  if (llvm::StringRef(request.note).trim().empty())
    throw InputError("--note needs a text that says why the code is right");
  const std::filesystem::path file = file_of_reviews(report);
  std::ignore = reviews_in(file);

  const std::vector<emit::stored::Unit> units = emit::stored::units_of(report);
  std::vector<emit::stored::ReviewItem> items = emit::stored::review_list(report, units, false);
  std::erase_if(items, std::not_fn(&emit::stored::ReviewItem::is_reviewable));
  if (std::ranges::none_of(units, [](const auto& unit) { return std::filesystem::exists(unit.file); }) &&
      !units.empty())
    require_current(units.front());
  for (const std::string& place : request.places) {
    if (std::ranges::none_of(items, std::bind_front(is_named_by, place)))
      throw InputError(
          fmt::format("{}: the report has nothing infeasible or defensive there. Name a place as FILE:LINE; "
                      "what is unknown needs a test or an exclusion",
                      place));
  }
  std::string text = std::filesystem::exists(file)
                         ? read_file(file)
                         : "# Written by `logicov review`. Commit it with the code.\n";
  std::string lines;
  for (const emit::stored::ReviewItem& item : items) {
    if (std::ranges::none_of(request.places,
                             [&](const std::string& place) { return is_named_by(place, item); }))
      continue;
    require_current(*item.unit);
    text += entry_for(item, request, file);
    lines += fmt::format("{}:{}: reviewed: {}\n", item.unit->name, item.line, item.reasons.front());
  }
  replace_file(file, text);

  apply_reviews(report);
  SuiteFolder folder(request.folder, false);
  folder.add_report(report);
  folder.commit();
  return fmt::format("{}Wrote {}, and renewed the report in {}\n", lines, file.string(), request.folder);
}

}  // namespace logicov::project
