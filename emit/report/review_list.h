// All that a person must look at in a stored report, as one list. Code stands between backticks.
#pragma once

#include <span>

#include "emit/report/stored.h"

namespace logicov::emit::stored {

/// In the order of the list.
enum class ItemKind {
  finding,
  failing_test,
  unknown,
  infeasible,
  excluded,
  defensive,
  weak_test,
  stale_note
};

struct Term {
  std::string_view title;
  std::string_view definition;
};

Term term_for(ItemKind kind);

/// The requirements about one clause mostly share their cause, and are one item.
struct ReviewItem {
  ItemKind kind = ItemKind::unknown;
  const Unit* unit = nullptr;  ///< Null if it is about no one file.
  std::uint32_t line = 0;
  std::string function;
  std::string subject;
  std::vector<std::string> reasons;
  std::vector<const Requirement*> requirements;
  std::string input;                   ///< Statements that reproduce a finding.
  std::vector<const Json*> signables;  ///< Its requirements or statements that take a review.

  /// Whether `logicov review` takes it, and whether each of its parts has a note that still holds.
  [[nodiscard]] bool is_reviewable() const;
  [[nodiscard]] bool is_reviewed() const;
};

/// The items refer to `units`. Unless those are `all_units`, there is none that is about the whole run.
std::vector<ReviewItem> review_list(const Json& report, std::span<const Unit> units, bool all_units);

}  // namespace logicov::emit::stored
