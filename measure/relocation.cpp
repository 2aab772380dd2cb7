#include "measure/relocation.h"
#include "model/paths.h"

#include <llvm/ADT/STLExtras.h>

#include <boost/algorithm/string/replace.hpp>

namespace logicov::measure {
namespace {

namespace fs = std::filesystem;

struct Move {
  fs::path from;
  fs::path to;
};

/// A folder above the current one is tried only for a file that is gone.
std::optional<Move> move_of(const fs::path& file) {
  for (fs::path top = fs::current_path(); top.has_relative_path(); top = top.parent_path()) {
    fs::path from;
    for (const fs::path& part : file.parent_path()) {
      from /= part;
      if (fs::is_regular_file(top / file.lexically_relative(from))) return Move{from, top};
    }
    if (fs::exists(file)) break;
  }
  return std::nullopt;
}

void apply(const Move& move, TracedUnit& unit) {
  for (fs::path* path : {&unit.file, &unit.directory}) {
    if (is_within(move.from, *path))
      *path = fs::weakly_canonical(move.to / path->lexically_relative(move.from));
  }
  for (std::string& flag : unit.flags) {
    // A path in a macro is part of the code that was built.
    if (flag.starts_with("-D") || !move.from.has_relative_path()) continue;
    flag += '/';
    boost::replace_first(flag, move.from.string() + '/', move.to.string() + '/');
    flag.pop_back();
  }
}

/// Its flags may name paths that start from a build folder that is not here.
void leave_missing_directory(TracedUnit& unit) {
  constexpr std::array<std::string_view, 6> kPathOptions{"-I",         "-isystem", "-iquote",
                                                         "-idirafter", "-include", "-imacros"};
  const auto whole = [&](const std::string& path) {
    return (unit.directory / path).lexically_normal().string();
  };
  for (std::size_t index = 0; index < unit.flags.size(); ++index) {
    std::string& flag = unit.flags[index];
    if (llvm::is_contained(kPathOptions, flag) && index + 1 < unit.flags.size()) {
      std::string& path = unit.flags[++index];
      if (fs::exists(whole(path))) path = whole(path);
    } else if (flag.starts_with("-I")) {
      flag = "-I" + whole(flag.substr(2));
    }
  }
  unit.directory = fs::current_path();
}

}  // namespace

void relocate(Traces& traces) {
  const fs::path here = fs::current_path();
  const bool is_same_tree = llvm::any_of(traces.units(), [&](const auto& entry) {
    return is_within(here, entry.second.file) || is_within(entry.second.directory, here);
  });
  for (auto& [id, unit] : traces.units()) {
    const bool is_in_place = is_within(here, unit.file) || (is_same_tree && fs::exists(unit.file));
    if (const std::optional<Move> move = is_in_place ? std::nullopt : move_of(unit.file)) apply(*move, unit);
    if (!fs::exists(unit.directory)) leave_missing_directory(unit);
  }
}

}  // namespace logicov::measure
