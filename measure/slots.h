// A probed program has one slot for each event that it can report, which it marks when that happens.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "measure/trace.h"

namespace logicov::measure {

/// The rows of one predicate, as consecutive slots. A run starts at `first`, and adds the step of each true
/// clause.
struct NumberedRows {
  std::uint32_t first = 0;
  std::vector<std::uint32_t> steps;
};

class SlotTable {
 public:
  explicit SlotTable(const Unit& unit) : keys_(probe_keys(unit)) {}

  /// With an empty `row`, the runtime is given one.
  std::uint32_t add(ProbeId probe, const Row& row = ".");
  /// Nothing if it has more than `max_rows`, or if its rows have the values of skipped clauses.
  std::optional<NumberedRows> add_rows(const Predicate& predicate, std::size_t max_rows);

  [[nodiscard]] std::size_t size() const { return offsets_.size(); }
  /// For each slot a key, a space, a row and a NUL.
  [[nodiscard]] const std::string& labels() const { return labels_; }
  [[nodiscard]] const std::vector<std::uint32_t>& offsets() const { return offsets_; }
  /// The line of a trace that says what the bits of `unit` mean.
  [[nodiscard]] std::string line(Key unit) const;

 private:
  Table<ProbeId, Key> keys_;
  std::string labels_;
  std::vector<std::uint32_t> offsets_;
};

/// Where slots are bits, a predicate may have this many rows.
inline constexpr std::size_t kMaxBitRows = 4096;

/// Whether a later clause may keep the predicate from being decided, so that this one must be reported at
/// once.
bool needs_own_slots(const Predicate& predicate, ClauseIndex clause);

}  // namespace logicov::measure
