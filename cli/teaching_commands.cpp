#include "cli/teaching_commands.h"

#include <fmt/format.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/ConvertUTF.h>
#include <CLI/CLI.hpp>
#include <boost/algorithm/string.hpp>
#include <random>

#include "frontend/compile.h"
#include "frontend/driver/parse.h"
#include "model/error.h"
#include "model/text.h"
#include "project/file_batch.h"
#include "project/files.h"
#include "project/output_folder.h"
#include "project/work.h"
#include "teaching/grades.h"
#include "teaching/handouts.h"
#include "teaching/moodle.h"
#include "teaching/overrides.h"
#include "teaching/practice.h"
#include "teaching/real_engines.h"
#include "teaching/records.h"
#include "teaching/store.h"

namespace logicov::cli {
namespace {

namespace fs = std::filesystem;

constexpr unsigned kMaxQuestions = 100;
constexpr unsigned kMaxVariants = 1000;
constexpr std::size_t kMaxTypedBytes = 1 << 20;

/// UTF-8 with no byte order mark, and with plain line ends. A workbook stays as it is.
std::string typed_text(const std::string& file) {
  std::string text = project::read_file(file);
  if (text.size() > kMaxTypedBytes) throw InputError(file + ": is larger than 1 MiB, which is the limit");
  if (teaching::is_zip_file(text)) return text;
  const llvm::ArrayRef<char> bytes(text.data(), text.size());
  if (std::string converted;
      llvm::hasUTF16ByteOrderMark(bytes) && llvm::convertUTF16ToUTF8String(bytes, converted))
    text = converted;
  text = without_byte_order_mark(text);
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

/// What `exercise` and `practice` share.
struct Syllabus {
  teaching::SheetOptions options{.seed = std::random_device()() % 1'000'000};
  std::string evaluation = "full";
  std::vector<std::string> files;

  void add_to(CLI::App& command) {
    command
        .add_option("--seed", options.seed, "The same seed gives the same questions (default: a random one)")
        ->type_name("N");
    command
        .add_option("--count", options.count, fmt::format("How many questions (default: {})", options.count))
        ->type_name("N")
        ->check(CLI::Range(1U, kMaxQuestions).description(""));
    command
        .add_option(
            "--topic", options.topics,
            "logic, measuring, subsumption, graphs, mutation, assertions, or kinds of question, with commas")
        ->allow_extra_args(false)
        ->delimiter(',')
        ->type_name("LIST");
    const std::map<std::string, unsigned> levels{{"easy", 1}, {"medium", 2}, {"hard", 3}};
    command.add_option("--level", options.level, "1 or easy, 2 or medium (the default), 3 or hard")
        ->type_name("LEVEL")
        ->transform(CLI::CheckedTransformer(levels, CLI::ignore_case).description(""));
    command
        .add_option("--evaluation", evaluation,
                    "full, as in the textbook (the default), or short-circuit, as in C")
        ->type_name("HOW")
        ->transform(CLI::IsMember({"full", "short-circuit"}, CLI::ignore_case).description(""));
    command
        .add_option("--from", files,
                    "Ask about your own C file, edge list (.edges), or file with a predicate on each line")
        ->allow_extra_args(false)
        ->type_name("FILE");
  }

  std::vector<teaching::Sheet> sheets(const teaching::Engines& engines) {
    options.short_circuits = evaluation != "full";
    teaching::Stock stock;
    for (const std::string& file : files) {
      frontend::refuse_other_language(file);
      if (frontend::is_source_file(file)) {
        stock.add_source(engines, file, typed_text(file));
      } else if (boost::iends_with(file, ".edges")) {
        stock.add_graph(file, typed_text(file));
      } else {
        stock.add_predicates(file, typed_text(file));
      }
    }
    for (const std::string& note : stock.notes) fmt::print(stderr, "{}\n", note);
    if (!files.empty()) options.stock = std::move(stock);
    return teaching::set_sheets(engines, options);
  }
};

/// Runs `job` with the engines, on a stack that is deep enough for them.
project::ExitStatus with_engines(const std::function<project::ExitStatus(const teaching::Engines&)>& job) {
  project::ExitStatus status = project::ExitStatus::done;
  project::run_jobs(1, 1, [&](std::size_t /*index*/) { status = job(teaching::real_engines()); });
  return status;
}

struct ExerciseRequest {
  Syllabus syllabus;
  std::string folder;
  std::vector<std::string> formats;
  bool may_overwrite = false;
};

project::ExitStatus write_exercises(const teaching::Engines& engines, ExerciseRequest& request) {
  const std::vector<teaching::Sheet> sheets = request.syllabus.sheets(engines);
  const teaching::SheetOptions& options = request.syllabus.options;
  const teaching::HandoutFormats formats{std::ranges::count(request.formats, "latex") != 0,
                                         std::ranges::count(request.formats, "moodle") != 0};
  const std::map<std::string, std::string> files = teaching::handouts(sheets, options, formats);

  // Without its key, a sheet that has been handed out cannot be marked.
  const fs::path key = fs::path(request.folder) / "teacher/exercises.json";
  const bool has_other_key = fs::exists(key) && project::read_file(key) != files.at("teacher/exercises.json");
  if (has_other_key && !request.may_overwrite)
    throw InputError(key.string() +
                     ": holds the key to other exercises; choose another folder, or give --force");
  project::OutputFolder folder(request.folder, request.may_overwrite);
  folder.write(files);
  if (const std::string overrides = fmt::format("teacher/{}", teaching::kOverridesName);
      has_other_key && fs::exists(fs::path(request.folder) / overrides)) {
    // They are marks for the questions that were there before.
    project::FileBatch batch(request.folder);
    batch.save_copy(overrides);
    batch.remove(overrides);
    batch.commit();
  }
  for (const char* extension : {".html", ".md", ".svg", ".csv", ".tex", ".xml"})
    folder.remove_stale(extension, files);

  fmt::print("Wrote {} of {} questions to {}, with seed {}. Hand out only {}.\n",
             sheets.size() == 1 ? "a sheet" : fmt::format("{} sheets", sheets.size()), options.count,
             request.folder, options.seed, (fs::path(request.folder) / "student").string());
  if (formats.moodle)
    fmt::print("teacher/moodle.xml has the {} that Moodle can mark.\n",
               std::ranges::count_if(sheets.front(), teaching::moodle_can_mark));
  return project::ExitStatus::done;
}

struct GradeRequest {
  std::string exercises;
  std::vector<std::string> answers;
  std::string format;
  std::vector<std::string> overrides;
  std::string note;
};

/// A folder stands for all the files in and below it, whatever their names. Hidden ones are only named.
std::vector<std::string> answer_files(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::set<std::string> found{path};
    if (fs::is_directory(path)) {
      found.clear();
      for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
        const fs::path relative = entry.path().lexically_relative(path);
        const bool is_hidden = std::ranges::any_of(
            relative, [](const fs::path& part) { return part.string().starts_with('.'); });
        if (entry.is_directory()) continue;
        if (!is_hidden) found.insert(entry.path().string());
        if (is_hidden)
          fmt::print(stderr, "logicov: {}: is hidden, so it was not marked\n", entry.path().string());
      }
      if (found.empty()) throw InputError(path + ": holds no file of answers");
    }
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

/// Applies those that are stored beside the key, and stores those of the request once they have proved to
/// fit.
void override_marks(const GradeRequest& request, const fs::path& key, std::vector<teaching::Grade>& grades) {
  const fs::path file = key.parent_path() / teaching::kOverridesName;
  const fs::path folder = fs::absolute(file).parent_path();
  std::string text = fs::exists(file) ? typed_text(file) : "";
  std::vector<teaching::Override> overrides = teaching::read_overrides(file.string(), text);
  if (!request.overrides.empty() && (grades.size() != 1 || grades.front().sheet == nullptr))
    throw InputError("--override needs just one file of answers, which can be read");
  for (const std::string& typed : request.overrides) {
    const std::size_t sign = typed.find('=');
    if (sign == std::string::npos)
      throw InputError(fmt::format("--override {}: write a question and its score, as in Q3=1.5", typed));
    overrides.push_back({"--override " + typed, fs::relative(grades.front().file, folder).string(),
                         boost::trim_copy(typed.substr(0, sign)), boost::trim_copy(typed.substr(sign + 1)),
                         request.note});
    text = teaching::with_override(text, overrides.back());
  }
  teaching::apply_overrides(overrides, folder, grades);
  if (!request.overrides.empty()) project::replace_file(file, text);
}

project::ExitStatus print_grades(const teaching::Engines& engines, const GradeRequest& request) {
  fs::path stored = request.exercises;
  if (fs::is_directory(stored / "teacher")) stored /= "teacher";
  if (fs::is_directory(stored)) stored /= "exercises.json";
  const std::vector<teaching::Sheet> sheets =
      teaching::read_exercises(stored.string(), project::read_file(stored));

  project::ExitStatus status = project::ExitStatus::done;
  std::vector<teaching::Grade> grades;
  for (const std::string& file : answer_files(request.answers)) {
    try {
      grades.push_back(teaching::grade_file(engines, sheets, file, typed_text(file)));
    } catch (const InputError& error) {
      fmt::print(stderr, "logicov: {}\n", error.what());
      grades.push_back({.file = file, .problems = {error.what()}});
      status = project::ExitStatus::bad_input;
    }
  }
  override_marks(request, stored, grades);
  const bool is_book = request.format == "csv" || (request.format.empty() && grades.size() > 1);
  fmt::print("{}", is_book                    ? teaching::gradebook(grades, sheets)
                   : request.format == "json" ? teaching::grades_json(grades)
                                              : teaching::grades_text(grades));
  return status;
}

}  // namespace

Command add_exercise_command(CLI::App& app) {
  const auto request = std::make_shared<ExerciseRequest>();
  CLI::App* command = app.add_subcommand("exercise", "Write a sheet of exercises, with worked solutions");
  command->add_option("-o", request->folder, "Where student/ and teacher/ go")->required()->type_name("DIR");
  request->syllabus.add_to(*command);
  command
      ->add_option("--variants", request->syllabus.options.variants,
                   "Make this many sheets of equal difficulty")
      ->type_name("N")
      ->check(CLI::Range(1U, kMaxVariants).description(""));
  command->add_option("--title", request->syllabus.options.title, "The heading of the sheet")
      ->type_name("TEXT");
  command->add_option("--format", request->formats, "latex or moodle, besides html and markdown")
      ->allow_extra_args(false)
      ->delimiter(',')
      ->type_name("LIST")
      ->transform(CLI::IsMember({"html", "markdown", "latex", "moodle"}, CLI::ignore_case).description(""));
  command->add_flag("--force", request->may_overwrite,
                    "Overwrite other exercises, and files that you wrote or edited");
  return {command, [request] {
            return with_engines(
                [&](const teaching::Engines& engines) { return write_exercises(engines, *request); });
          }};
}

Command add_grade_command(CLI::App& app) {
  const auto request = std::make_shared<GradeRequest>();
  CLI::App* command = app.add_subcommand("grade", "Mark answers to a sheet of exercises");
  command->add_option("exercises", request->exercises, "teacher/exercises.json, or its folder")
      ->required()
      ->type_name("EXERCISES");
  command->add_option("answers", request->answers, "Answer files, or folders of them")
      ->required()
      ->type_name("ANSWERS");
  add_repeatable(*command, "--override", request->overrides, "Q3=SCORE",
                 "Set a mark of one student by hand; later runs keep it");
  command->add_option("--note", request->note, "With --override: the feedback for that mark")
      ->type_name("TEXT")
      ->needs("--override");
  command
      ->add_option("--format", request->format, "How to print (default: text for one file, csv for several)")
      ->transform(CLI::IsMember({"text", "json", "csv"}, CLI::ignore_case));
  return {command, [request] {
            return with_engines(
                [&](const teaching::Engines& engines) { return print_grades(engines, *request); });
          }};
}

Command add_practice_command(CLI::App& app) {
  const auto syllabus = std::make_shared<Syllabus>();
  syllabus->options.count = 6;
  CLI::App* command =
      app.add_subcommand("practice", "Answer questions in the terminal, with marks, hints and solutions");
  syllabus->add_to(*command);
  return {command, [syllabus] {
            return with_engines([&](const teaching::Engines& engines) {
              teaching::practise(engines, syllabus->sheets(engines).front());
              return project::ExitStatus::done;
            });
          }};
}

}  // namespace logicov::cli
