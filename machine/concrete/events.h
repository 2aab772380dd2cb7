// Numbers the events that runs report. A row is built letter by letter as a walk down a trie, so
// that a probe costs a few instructions however wide its predicate is.
#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "machine/concrete/run.h"
#include "model/unit.h"

namespace logicov::machine {

class Events {
 public:
  /// A row in the making.
  enum class Prefix : std::uint32_t {};
  /// `unknown` stands for a clause whose value we could not work out. Such a row is never reported.
  enum class Letter : std::uint8_t { no, yes, no_value, unknown };

  explicit Events(const Unit& unit);

  static Prefix start(ProbeId probe) { return static_cast<Prefix>(index_of(probe)); }

  static Letter letter_for(bool value) { return value ? Letter::yes : Letter::no; }

  /// Whether the same is asked about `prefix` for the first time in the run with this number.
  bool is_first_reached_in(std::uint32_t run, Prefix prefix) {
    return is_first(nodes_[prefix].reached_in, run);
  }
  bool is_first_finished_in(std::uint32_t run, Prefix prefix) {
    return is_first(nodes_[prefix].finished_in, run);
  }

  Prefix extend(Prefix prefix, ClauseIndex clause, Letter letter) {
    const Prefix next = nodes_[prefix].next[static_cast<std::size_t>(letter)];
    return index_of(next) != 0 && nodes_[next].clause == clause ? next : grow(prefix, clause, letter);
  }

  std::optional<EventId> finish(Prefix prefix) {
    if (!nodes_[prefix].is_named) name(prefix);
    return nodes_[prefix].event;
  }

  EventId intern(const Event& event);

  const Event& operator[](EventId id) const { return events_[id]; }
  [[nodiscard]] std::size_t size() const { return events_.size(); }

 private:
  /// The letters so far decide which clause comes next, so the letter alone picks the child. Only operands in
  /// reverse order lead to its siblings.
  struct Node {
    std::array<Prefix, 4> next{};
    Prefix sibling{};
    Prefix parent{};
    std::uint32_t reached_in = 0;
    std::uint32_t finished_in = 0;
    std::uint16_t clause = 0;
    Letter letter = Letter::no;
    bool is_named = false;
    std::optional<EventId> event;
  };

  static bool is_first(std::uint32_t& last_run, std::uint32_t run) {
    return last_run != run && std::exchange(last_run, run) != run;
  }
  Prefix grow(Prefix prefix, ClauseIndex clause, Letter letter);
  void name(Prefix prefix);

  const Unit& unit_;
  Table<Prefix, Node> nodes_;
  Table<EventId, Event> events_;
  std::map<Event, EventId> ids_;
};

}  // namespace logicov::machine
