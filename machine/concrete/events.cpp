#include "machine/concrete/events.h"

#include <utility>

namespace logicov::machine {

Events::Events(const Unit& unit) : unit_(unit), nodes_(unit.probes.size()) {}

Events::Prefix Events::grow(Prefix prefix, ClauseIndex clause, Letter letter) {
  Prefix last{};
  for (Prefix child = nodes_[prefix].next[static_cast<std::size_t>(letter)]; index_of(child) != 0;
       last = std::exchange(child, nodes_[child].sibling)) {
    if (nodes_[child].clause == clause) return child;
  }
  const Prefix child =
      nodes_.add({.parent = prefix, .clause = static_cast<std::uint16_t>(clause), .letter = letter});
  return (index_of(last) != 0 ? nodes_[last].sibling
                              : nodes_[prefix].next[static_cast<std::size_t>(letter)]) = child;
}

void Events::name(Prefix prefix) {
  nodes_[prefix].is_named = true;
  std::vector<const Node*> path;
  Prefix root = prefix;
  for (; index_of(root) >= unit_.probes.size(); root = nodes_[root].parent) path.push_back(&nodes_[root]);

  const auto probe = static_cast<ProbeId>(index_of(root));
  Row row(unit_.letters_of(probe), kNoValue);
  for (const Node* node : path) {
    if (node->letter == Letter::unknown) return;
    // A clause that holds `setjmp` can end twice, and its later value counts.
    if (node->letter != Letter::no_value && row[node->clause] == kNoValue)
      row[node->clause] = letter_of(node->letter == Letter::yes);
  }
  nodes_[prefix].event = intern({probe, std::move(row)});
}

EventId Events::intern(const Event& event) {
  const auto [entry, is_new] = ids_.try_emplace(event);
  if (is_new) entry->second = events_.add(event);
  return entry->second;
}

}  // namespace logicov::machine
