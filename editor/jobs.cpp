#include "editor/jobs.h"

#include <sys/resource.h>

#include <boost/algorithm/string/erase.hpp>

#include "frontend/driver/compile_errors.h"
#include "model/error.h"
#include "model/text.h"
#include "project/files.h"
#include "project/query.h"

namespace logicov::editor {

Findings find_all(const JobInput& input, project::Depth depth) {
  // A hover, which the user waits for, comes first.
  constexpr int kNiceness = 10;
  setpriority(PRIO_PROCESS, 0, kNiceness);
  const Document& document = input.document;
  try {
    const Settings settings = enter_project_of(document.path(), input.read_settings);
    return findings_in(
        project::analyse_unsaved(source_of(document, settings, input.open_files), settings.analysis, depth),
        document);
  } catch (const frontend::CompileFailure& failure) {
    const bool has_line = !failure.errors().empty() && !failure.errors().front().lines.empty();
    return failure_of(frontend::summary_of(failure), has_line ? failure.errors().front().lines.front() : 1,
                      document);
  } catch (const InputError& error) {
    return failure_of(error.what(), 1, document);
  }
}

Json hover_at(const JobInput& input, Position position) {
  constexpr double kMaxSeconds = 3;
  try {
    Settings settings = enter_project_of(input.document.path(), input.read_settings);
    settings.analysis.seconds = std::min(settings.analysis.seconds, kMaxSeconds);
    const std::optional<emit::Answers> answers =
        project::answer_at(source_of(input.document, settings, input.open_files), settings.analysis,
                           position.line, position.column);
    return answers ? hover_for(*answers, input.document) : Json();
  } catch (const InputError&) {
    return nullptr;  // A diagnostic has the cause.
  }
}

std::string write_tests_for(const JobInput& input, const std::string& function) {
  const auto bare = [](const std::string& text) {
    std::string plain = boost::erase_all_copy(std::string(without_byte_order_mark(text)), "\r");
    return plain.erase(plain.find_last_not_of('\n') + 1);
  };
  const std::filesystem::path file = input.document.path();
  if (bare(project::read_if_there(file)) != bare(input.document.text()))
    throw InputError("save the file first, since its tests compile what is on the disk");
  return write_tests(file, function, enter_project_of(file, input.read_settings));
}

}  // namespace logicov::editor
