// Reads a graph as people type it.
//
//   # One edge on each line, or a chain of them.
//   1 2
//   2 -> 3 -> 2
//   (3,4), (4,5)
//   def x 1 3
//   use x 2
//   use(3,4) = {x, y}
#pragma once

#include "model/unit.h"

namespace logicov::logic {

inline constexpr std::size_t kMaxNodes = 500;

struct EdgeList {
  std::string name;  ///< For messages.
  std::string text;
  /// By default the first node is initial, and those with no successor are final.
  std::vector<std::string> initial;
  std::vector<std::string> final;
};

/// A unit whose one function has the graph. In a node, uses come before definitions. A use on an edge
/// comes after those of the node that the edge leaves. Throws `InputError`.
Unit read_edge_list(const EdgeList& list);

}  // namespace logicov::logic
