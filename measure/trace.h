// What a probed program writes: lines of two kinds, in files that end in `.trace`.
//
//   U {"version":1,"id":"…","file":"…","directory":"…","flags":[…],"criteria":[…],"checksum":"…"}
//   E <unit's id> <probe's key> <row> <test>
//
// Ids and keys are 16 hexadecimal digits. The row of a probe with no letters is a full stop. A key is made
// from names and texts, so it is the same in every compilation of a source.
#pragma once

#include <set>

#include "model/report.h"

namespace logicov {

using Key = std::uint64_t;

Table<ProbeId, Key> probe_keys(const Unit& unit);
Table<MutantId, Key> mutant_keys(const Unit& unit);

/// Line endings and a byte order mark make no difference.
std::string checksum_of(std::string_view text);

struct TracedUnit {
  std::filesystem::path file;  ///< Absolute.
  std::filesystem::path directory;
  std::vector<std::string> flags;
  std::vector<std::string> criteria;
  std::optional<unsigned> loop_bound;
  std::string checksum;

  [[nodiscard]] Key id() const;
  [[nodiscard]] std::string line() const;
};

class Traces {
 public:
  /// `name` is for messages. Throws `InputError`.
  void add(const std::string& name, std::string_view text);
  /// A trace, or a folder with traces in or below it.
  void add(const std::filesystem::path& path);

  /// Each source with the ways in which it was compiled.
  [[nodiscard]] std::map<std::filesystem::path, std::vector<const TracedUnit*>> sources() const;
  /// The events of `unit`, which is a compilation of `file`.
  [[nodiscard]] Given events_of(const std::filesystem::path& file, const Unit& unit) const;

 private:
  void add_unit(std::string_view json);
  void add_event(std::string_view line);

  std::map<Key, TracedUnit> units_;
  std::map<Key, std::map<std::pair<Key, Row>, std::set<std::string>>> events_;
};

}  // namespace logicov
