// The place that a query is about, and what stands there.
#pragma once

#include <filesystem>

#include "logic/criterion.h"

namespace logicov::project {

struct QueryPlace {
  std::filesystem::path file;
  std::optional<std::uint32_t> line;

  /// Also takes `FILE:LINE:COLUMN:`, as compilers and our own summaries print it.
  static QueryPlace named(const std::string& text);

  /// Whether the predicate is written over the line. Without a line, all are.
  [[nodiscard]] bool has(const Predicate& predicate) const;

  /// What it takes to run the line: its statements, its `case` or the entry of its function. For a line with
  /// no code, that of the nearest statement of its function. `unit` needs probes for its flow.
  [[nodiscard]] std::vector<Requirement> requirements_to_reach(Unit& unit) const;

  /// Throws the `InputError` that says why nothing can be asked here.
  [[noreturn]] void refuse(const Unit& unit) const;
};

}  // namespace logicov::project
