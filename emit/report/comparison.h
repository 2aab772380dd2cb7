// What has changed between two stored reports. Requirements are matched by their ids, so moved code is no
// change.
#pragma once

#include "emit/report/figures.h"

namespace logicov::emit::stored {

struct Change {
  std::string file;        ///< The name of a unit, if it is about one.
  std::uint32_t line = 0;  ///< In the newer report, if it is there.
  std::string text;        ///< Code stands between backticks.
};

struct ChangeGroup {
  std::string_view title;
  std::vector<Change> changes;
};

struct Comparison {
  std::string revision;  ///< Of the baseline, as a sentence.
  Figures before;
  std::vector<ChangeGroup> groups;  ///< None is empty, and the worst news comes first.
};

Comparison compare(const Json& baseline, const Json& report);

}  // namespace logicov::emit::stored
