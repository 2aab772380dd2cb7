// Where a symbolic run stands: under which condition, and with what in memory.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "solver/smt/terms.h"

namespace logicov::solver {

enum class Guard : std::uint32_t { always = 0 };

/// Path conditions as a tree of conjunctions. Where paths join, what they share is factored out, so
/// that a merged value depends only on the branches that chose it.
class Guards {
 public:
  explicit Guards(Terms& terms) : terms_(terms) { nodes_.add({}); }

  [[nodiscard]] Term term(Guard guard) const { return nodes_[guard].whole; }
  Guard extend(Guard guard, Term condition);

  struct Joined {
    Guard guard;
    Term is_first;  ///< Given `guard`.
  };
  /// The two must exclude each other.
  Joined join(Guard first, Guard second);

 private:
  struct Node {
    Guard parent = Guard::always;
    Term condition = Term::yes;
    Term whole = Term::yes;
    std::uint32_t depth = 0;
  };

  Terms& terms_;
  Table<Guard, Node> nodes_;
};

/// Memory is split into regions that no store to another can touch.
enum class Region : std::uint32_t {};
enum class Change : std::uint32_t { none = 0 };

/// The last change to each region that has had one. Copies share their contents.
class Snapshot {
 public:
  using Changes = std::map<Region, Change>;

  Change operator[](Region region) const {
    const auto entry = changes_->find(region);
    return entry == changes_->end() ? Change::none : entry->second;
  }
  [[nodiscard]] const Changes& changes() const { return *changes_; }
  Changes& edit() {
    if (changes_.use_count() > 1) changes_ = std::make_shared<Changes>(*changes_);
    return *changes_;
  }

 private:
  std::shared_ptr<Changes> changes_ = std::make_shared<Changes>();
};

struct State {
  Guard guard = Guard::always;
  Snapshot memory;
};

}  // namespace logicov::solver
