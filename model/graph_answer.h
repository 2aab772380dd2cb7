// All that `graph` finds out about one graph under one criterion.
#pragma once

#include "model/flow.h"

namespace logicov::inline model {

struct GraphAnswer {
  struct Entry {
    std::string goal;
    NodePath path;
    std::optional<std::size_t> test;  ///< The first that meets it, if any can.
  };

  std::string title;  ///< Of the criterion.
  std::vector<Entry> requirements;
  std::vector<NodePath> tests;
};

}  // namespace logicov::inline model
