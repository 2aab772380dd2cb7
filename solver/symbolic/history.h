// Symbolic memory as the history of its changes. A read walks back until it knows the answer, so a
// change costs nothing until something reads it.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <tuple>

#include "solver/symbolic/path.h"

namespace logicov::solver {

/// What is known about the object that an address points into.
struct Owner {
  enum class Kind : std::uint8_t {
    any,
    callers,  ///< Something that existed before the run's first call.
    global,
    local,
  };
  Kind kind = Kind::any;
  std::uint32_t number = 0;

  [[nodiscard]] bool may_be(const Owner& other) const;
  friend auto operator<=>(const Owner&, const Owner&) = default;
};

/// The one region that holds many objects. Its offsets are whole addresses.
inline constexpr Region kSharedRegion{0};

/// A position in a region.
struct Spot {
  Region region{};
  Term offset{};
  Owner owner;
};

struct Access {
  unsigned size = 1;
  bool is_aligned = true;  ///< To its size, so that it equals or misses any other such access.
  bool is_pointer = false;
  bool is_volatile = false;
  bool may_be_at_zero = false;
};

class History {
 public:
  /// Gives what a region held before its first change.
  using Origin = std::function<Term(const Spot&, Access)>;

  /// If it `trusts_alignment`, accesses that claim to be aligned are taken to be.
  History(Terms& terms, Origin origin, bool trusts_alignment)
      : terms_(terms), origin_(std::move(origin)), trusts_alignment_(trusts_alignment) {
    changes_.add({});
  }

  /// The result has 8 bits for each byte.
  Term read(const Snapshot& memory, const Spot& spot, Access access) {
    return read(memory[spot.region], spot, access);
  }

  // Each change happens only if `condition` holds.
  void store(Snapshot& memory, const Spot& spot, Access access, Term value, Term condition);
  void fill(Snapshot& memory, const Spot& spot, Term size, Term byte, Term condition);
  void copy(Snapshot& memory, const Spot& to, const Snapshot& before, const Spot& from, Term size,
            Term condition);
  /// Whatever may be `owner` in the region now holds arbitrary values.
  void forget(Snapshot& memory, Region region, Owner owner);

  Snapshot merge(Term is_first, const Snapshot& first, const Snapshot& second);

  /// An arbitrary value, the same each time for the same question.
  Term arbitrary(Change since, const Spot& spot, Access access);

  /// How many changes all reads have looked at.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  struct Node {
    enum class Kind : std::uint8_t { store, fill, copy, forget, merge };
    Kind kind = Kind::store;
    Change before = Change::none;
    Spot spot;
    Term size{};
    Term value{};  ///< What is stored, the byte that fills, or the condition of a merge.
    bool is_aligned = false;
    Change other = Change::none;  ///< The source of a copy, or the side of a merge where `value` holds.
    Spot source;
  };
  using Question = std::tuple<Change, Region, Term, unsigned>;

  void record(Snapshot& memory, Node node, Term condition);
  Term read(Change change, const Spot& spot, Access access);
  Term read_at(Change change, const Spot& spot, Access access);
  Term read_inside(const Node& node, Term distance, Access access);
  Term read_bytewise(Change change, const Spot& spot, Access access);
  Term moved(const Spot& spot, Term distance);
  [[nodiscard]] bool is_apart(const Node& node, const Spot& spot, Access access);

  Terms& terms_;
  Origin origin_;
  bool trusts_alignment_;
  std::map<std::array<Term, 3>, Term> mixtures_;  ///< Of a stored value and an older one, at a distance.
  Table<Change, Node> changes_;
  std::map<Question, Term> answers_;
  std::map<Question, Term> arbitrary_;
  std::uint64_t work_ = 0;
};

}  // namespace logicov::solver
