#include "project/keeping/conflicts.h"

#include <algorithm>
#include <sstream>
#include <utility>

namespace logicov::project {

std::optional<std::size_t> first_conflict_in(std::string_view text) {
  const std::size_t start = text.starts_with("<<<<<<< ") ? 0 : text.find("\n<<<<<<< ");
  if (start == std::string_view::npos || text.find("\n>>>>>>> ", start) == std::string_view::npos)
    return std::nullopt;
  return 1 + std::ranges::count(text.substr(0, start + 1), '\n');
}

std::vector<std::string> sides_of(const std::string& text) {
  if (!first_conflict_in(text)) return {text};
  enum class Part { both, first, base, second };
  std::vector<std::string> sides(2);
  std::istringstream lines(text);
  Part part = Part::both;
  for (std::string line; std::getline(lines, line);) {
    const Part next = line.starts_with("<<<<<<< ")                        ? Part::first
                      : line.starts_with("|||||||") && part != Part::both ? Part::base
                      : line.starts_with("=======") && part != Part::both ? Part::second
                      : line.starts_with(">>>>>>> ")                      ? Part::both
                                                                          : part;
    if (std::exchange(part, next) != next) continue;
    if (part == Part::both || part == Part::first) sides[0] += line + '\n';
    if (part == Part::both || part == Part::second) sides[1] += line + '\n';
  }
  return sides;
}

}  // namespace logicov::project
