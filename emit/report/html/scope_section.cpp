// "What was looked at, and how?"
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "emit/report/html/elements.h"
#include "emit/report/html/view.h"
#include "emit/report/scope.h"

namespace logicov::emit::html {
namespace {

std::string fact(std::string_view name, const std::string& content) {
  return content.empty() ? "" : fmt::format("<dt>{}</dt><dd>{}</dd>\n", name, content);
}

std::string named_list(const std::vector<std::string>& names, std::string_view noun) {
  constexpr std::size_t kMaxShown = 12;
  std::vector<std::string> codes;
  std::ranges::transform(names, std::back_inserter(codes), code);
  const std::string list = fmt::to_string(fmt::join(codes, ", "));
  return names.size() > kMaxShown ? folded(counted(names.size(), noun), list) : list;
}

std::string file_with_checksum(const std::string& name, const std::string& checksum) {
  return fmt::format("<div>{} <small>SHA-256 {}</small></div>", name, code(checksum));
}

/// Each starts with the name of its file if the page has several.
std::vector<std::string> assumptions_in(const View& view) {
  std::vector<std::string> texts;
  for (const stored::Unit& unit : view.units) {
    const std::string where = view.has_several() ? fmt::format("In `{}`: ", unit.name) : "";
    for (const std::string assumption : stored::list_in(*unit.json, "assumptions"))
      texts.push_back(fmt::format("{}`{}` is assumed.", where, assumption));
    for (const stored::Json& contract : stored::list_in(*unit.json, "contracts")) {
      const std::string status = contract.at("status");
      texts.push_back(fmt::format("{}`{}` {} {} `{}` ({}){}.", where, contract.value("condition", ""),
                                  status == "holds"     ? "is proved"
                                  : status == "unknown" ? "is not proved"
                                                        : "is " + status,
                                  contract.value("when", "") == "call" ? "before" : "after",
                                  contract.value("function", ""), contract.value("origin", ""),
                                  stored::assumption_text(contract)));
    }
  }
  return texts.empty() ? std::vector<std::string>{"None of yours, and no contracts."} : texts;
}

std::string targets_in(const View& view) {
  std::set<std::string> targets;
  for (const stored::Unit& unit : view.units) targets.insert(stored::target_of(unit) + '.');
  return prose_list({targets.begin(), targets.end()});
}

std::string left_out_in(const View& view) {
  std::vector<std::string> omissions = stored::omissions_of(view.report, view.units, view.has_all_units());
  std::vector<std::string> skipped = stored::skipped_lines_of(view.units);
  if (std::ranges::any_of(view.units,
                          [](const stored::Unit& unit) { return unit.json->contains("other_files"); }))
    omissions.emplace_back(
        "Functions of the headers and linked files, unless those are among the files of the run.");
  if (omissions.empty() && skipped.empty())
    return view.report.contains("run") ? "Nothing in these files." : "Not recorded.";
  if (skipped.size() > 1)
    return prose_list(omissions) +
           folded("Lines that the preprocessor skipped, in " + counted(skipped.size(), "file"),
                  prose_list(skipped));
  std::ranges::move(skipped, std::back_inserter(omissions));
  return prose_list(omissions);
}

std::vector<std::string> paths_in(const stored::Unit& unit, const char* field) {
  std::vector<std::string> words = stored::words_in(*unit.json, field);
  for (std::string& word : words) word = unit.without_top_folder(word);
  return words;
}

std::string facts_of(const stored::Unit& unit) {
  const stored::Json& json = *unit.json;
  std::string others;
  for (const stored::Json& file : stored::list_in(json, "other_files"))
    others +=
        file_with_checksum(code(unit.without_top_folder(file.value("file", ""))), file.value("checksum", ""));
  std::vector<std::string> places;
  for (const stored::Json& place : stored::list_in(json, "replaced_places"))
    places.push_back(fmt::format(
        "{} `{}` at {}", place.value("kind", ""), place.value("name", ""),
        stored::place_text(unit.without_top_folder(place.value("file", "")), place.value("line", 0U))));
  std::vector<std::string> notes = stored::words_in(json, "notes");
  if (json.value("cut_short", false))
    notes.emplace_back("The time ran out. A larger `--budget` may settle more of what is unknown.");
  const std::vector<std::string> flags = paths_in(unit, "flags");
  return fact("File", file_with_checksum(code(unit.name), json.value("checksum", "not recorded"))) +
         fact("It also reads",
              others.empty() ? ""
                             : folded(counted(json.at("other_files").size(), "file") + " of yours", others)) +
         fact("Compiled through", json.contains("compiled_through")
                                      ? code(unit.without_top_folder(json.value("compiled_through", "")))
                                      : "") +
         fact("Flags", flags.empty() ? "None." : code(stored::command_line_of(flags))) +
         fact("Linked with", named_list(paths_in(unit, "linked"), "file")) +
         fact("Stubs", json.contains("stubs") ? named_list(stored::words_in(json, "stubs"), "function") +
                                                    "<small>The tests choose what these functions do.</small>"
                                              : "") +
         fact("Replaced places", places.empty()
                                     ? ""
                                     : folded("The tests compile a copy of the source, in which they play " +
                                                  counted(places.size(), "place"),
                                              prose_list(places))) +
         fact("Notes", prose_list(notes));
}

std::string files_in(const View& view) {
  if (!view.has_several()) return facts_of(view.units.front());
  std::string files;
  std::vector<std::string> cut_short;
  for (const stored::Unit& unit : view.units) {
    files += view.has_sources()
                 ? element("dl", facts_of(unit))
                 : file_with_checksum(view.link_to(unit, 0), unit.json->value("checksum", "not recorded"));
    if (unit.json->value("cut_short", false)) cut_short.push_back(unit.name);
  }
  const std::string summary =
      counted(view.units.size(), "file") +
      (view.has_sources() ? ", with checksums and flags"
                          : ", with checksums. The page of each has its flags and stubs");
  return fact("Files", folded(summary, files)) + fact("Out of time in", named_list(cut_short, "file"));
}

}  // namespace

std::string scope_section(const View& view) {
  const stored::Json& run = view.report.contains("run") ? view.report["run"] : stored::Json::object();
  const std::vector<std::string> command = stored::words_in(run, "command");
  return element(
      "dl", files_in(view) + fact("Revision", prose_list({stored::revision_of(view.report)})) +
                fact("Left out", left_out_in(view)) +
                fact("Command", command.empty() ? "Not recorded."
                                                : code(stored::command_line_of(command)) +
                                                      "<small>With the options of the configuration file, "
                                                      "and without those that change no result.</small>") +
                fact("Tool", markup_text("logicov " + view.report.value("logicov", "") +
                                         (run.contains("clang")
                                              ? ", which reads code with Clang " + run.value("clang", "")
                                              : "") +
                                         '.')) +
                fact("Target", targets_in(view)) + fact("Assumptions", prose_list(assumptions_in(view))) +
                fact("Tests", prose_list(stored::test_runs_of(view.report, view.units))));
}

}  // namespace logicov::emit::html
