// Ways to look at what `table` answers.
#pragma once

#include <algorithm>

#include "project/table_request.h"

namespace logicov {

using Rows = std::vector<Row>;

inline Rows tests_of(const TruthTable& table) {
  Rows tests;
  tests.reserve(table.suite.size());
  for (const std::size_t line : table.suite) tests.push_back(table.lines[line].row);
  return tests;
}

inline Rows rows_that_are(TruthTable::Standing standing, const TruthTable& table) {
  Rows rows;
  for (const TruthTable::Line& line : table.lines) {
    if (line.standing == standing) rows.push_back(line.row);
  }
  return rows;
}

/// "x = 1, y = 2"
inline std::string text_of(const std::vector<Assignment>& values) {
  std::string text;
  for (const Assignment& each : values)
    text += (text.empty() ? "" : ", ") + each.variable + " = " + each.value;
  return text;
}

inline const TruthTable::Score& score_of(const TruthTable& table, std::string_view criterion) {
  return *std::ranges::find(table.check.value().scores, criterion, &TruthTable::Score::criterion);
}

}  // namespace logicov
