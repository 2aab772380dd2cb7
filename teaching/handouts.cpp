#include "teaching/handouts.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include "teaching/moodle.h"
#include "teaching/store.h"

namespace logicov::teaching {

Page question_page(const Exercise& exercise) {
  Page page{
      Heading{fmt::format("{} ({} point{})", exercise.id, exercise.points, exercise.points == 1 ? "" : "s")}};
  page += exercise.question;
  page.emplace_back(Sentence{exercise.form});
  return page;
}

Page solution_page(const Exercise& exercise) {
  Page page = exercise.solution;
  page.emplace_back(Sentence{fmt::format("Answer: `{}`", exercise.key.answer)});
  return page;
}

std::map<std::string, std::string> handouts(const std::vector<Sheet>& sheets, const SheetOptions& options,
                                            HandoutFormats formats) {
  std::map<std::string, std::string> files{{"teacher/exercises.json", exercises_json(sheets, options)}};
  if (formats.moodle) files["teacher/moodle.xml"] = moodle_xml(sheets);
  const auto add = [&](const std::string& folder, const std::string& name, const std::string& title,
                       const Page& page, const Grid& answers) {
    std::map<std::string, std::string> own;
    const std::string markdown = page_markdown(page, title, own);
    own.insert({{name + ".md", markdown},
                {name + ".html", page_html(page, title)},
                {"answers.csv", emit::document::as_csv({answers})}});
    if (formats.latex) own[name + ".tex"] = page_latex(page, title);
    for (auto& [file, text] : own) files[folder + file] = std::move(text);
  };

  for (std::size_t variant = 1; variant <= sheets.size(); ++variant) {
    // The seed would give the answers away, so the students' files do not have it.
    Page questions{AnswerLine{"Name"}, Sentence{"Write each answer in the second column of `answers.csv`, "
                                                "and save the file as CSV or for Excel. Where "
                                                "several answers are right, any of them gets full marks."}};
    Page solutions;
    Grid blank{{"question", "answer"}};
    Grid filled = blank;
    for (const Exercise& exercise : sheets[variant - 1]) {
      questions += question_page(exercise);
      questions.emplace_back(AnswerLine{});
      solutions += question_page(exercise);
      solutions.back() = Sentence{"Solution:"};
      solutions += solution_page(exercise);
      blank.body.push_back({exercise.id, ""});
      filled.body.push_back({exercise.id, exercise.key.answer});
    }
    const bool is_alone = sheets.size() == 1;
    const std::string folder =
        is_alone ? "" : fmt::format("variant-{:0{}}/", variant, fmt::formatted_size("{}", sheets.size()));
    // A backtick would open code, and a line break end the heading.
    std::string title = is_alone ? options.title : fmt::format("{}, variant {}", options.title, variant);
    std::ranges::replace_if(title, boost::is_any_of("`\r\n"), ' ');
    add("student/" + folder, "sheet", title, questions, blank);
    add("teacher/" + folder, "solutions", title + ": solutions", solutions, filled);
  }
  return files;
}

}  // namespace logicov::teaching
