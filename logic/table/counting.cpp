#include <boost/multiprecision/cpp_int.hpp>

#include "logic/table/space.h"

namespace logicov::logic {

std::string count_of(const Space& space, Diagram set, bool of_pairs) {
  using Count =
      boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
  // A node holds the mean of its children's shares of all points, so skipped bits need no care.
  const RowSet nodes = space.rows(set);
  std::vector<Count> counts{0, Count(1) << (of_pairs ? 2 : 1) * space.bits()};
  for (const RowSet::Node& node : nodes.nodes | std::views::drop(counts.size())) {
    counts.push_back((counts[node.if_false] + counts[node.if_true]) >> 1);
  }
  return counts[nodes.root].str();
}

}  // namespace logicov::logic
