// What a probed program writes: lines in files that end in `.trace`.
//
//   U
//   {"version":2,"id":"…","file":"…","directory":"…","flags":[…],"criteria":[…],"checksum":"…","included":"…"}
//   E <unit's id> <probe's key> <row> <test>
//
// A program without an operating system keeps one bit for each event. Its build writes the `U` line, and an
// `L` line that has the event of each bit. The program prints only `B` lines, whose bytes have their lowest
// bit first.
//
//   L <unit's id> <probe's key> <row> <probe's key> <row> …
//   B <unit's id> <offset of the first byte> <bytes> <CRC-32 of the id, offset and bytes> <test>
//
// A unit is one compilation of a source, and its events are those of the source and of its headers. Ids and
// keys are 16 hexadecimal digits. The row of a probe with no letters is a full stop. A key is made from the
// code of its function, so it is the same wherever that is. In version 1, which has no events of headers, it
// is made from the function's name.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "array"
#include "frontend/driver/source.h"
#include "model/report.h"

namespace logicov::measure {

using Key = std::uint64_t;

inline constexpr int kTraceVersion = 2;

/// The highest first.
std::array<std::uint8_t, sizeof(Key)> bytes_of(Key key);

Table<ProbeId, Key> probe_keys(const Unit& unit, int version = kTraceVersion);
Table<MutantId, Key> mutant_keys(const Unit& unit);

/// Line endings and a byte order mark make no difference.
std::string checksum_of(std::string_view text);

/// Of the texts of several files, wherever those lie.
std::string joint_checksum_of(const std::map<std::filesystem::path, std::string>& texts);

struct TracedUnit {
  std::filesystem::path file;  ///< Absolute.
  std::filesystem::path directory;
  std::vector<std::string> flags;
  std::vector<std::string> criteria;
  std::optional<unsigned> loop_bound;
  std::string checksum;
  std::string included;  ///< The joint checksum of what it includes.
  bool has_lines = false;
  int version = kTraceVersion;
  std::vector<std::string>
      compiler;  ///< Unless that was Clang: its name, and the flags that its headers depend on.

  [[nodiscard]] Key id() const;
  [[nodiscard]] std::string line() const;
};

/// The source as its compiler has read it.
frontend::Source source_of(const TracedUnit& unit);

/// What the line of a unit starts with, also where it stands in an object file.
inline constexpr std::string_view kUnitLineStart = R"(U {"checksum":")";

/// What the name of a trace ends with if the compiler has written it, and no run.
inline constexpr std::string_view kBuildTraceSuffix = ".built.trace";

class Traces {
 public:
  /// `name` is for messages. Throws `InputError`.
  void add(const std::string& name, std::string_view text, bool is_of_run = true);
  /// A trace, or a folder with traces in or below it.
  void add(const std::filesystem::path& path);
  void add(const Traces& others);
  /// Turns the bits into events, once all traces have been added. Throws `InputError` if their meaning is
  /// missing.
  void read_bits();

  [[nodiscard]] const std::map<Key, TracedUnit>& units() const { return units_; }
  [[nodiscard]] std::map<Key, TracedUnit>& units() { return units_; }
  [[nodiscard]] bool has_events(Key unit) const { return events_.contains(unit); }

  /// Whether a program that has it was started. Others are known only from the build.
  [[nodiscard]] bool was_run(Key unit) const { return run_.contains(unit); }

  /// Whether the build itself has written its units among the traces.
  [[nodiscard]] bool lists_build() const { return lists_build_; }

  /// What the traced units with these ids show of `unit`.
  [[nodiscard]] Given events_of(const std::set<Key>& ids, const Unit& unit) const;

 private:
  Key add_unit(std::string_view json);
  void add_event(std::string_view line);
  void add_slots(std::string_view line);
  /// Takes the `B` lines from all that a board has printed. False if it has none.
  bool add_log(const std::string& name, std::string_view text);
  void add_bits(std::string_view line);

  std::map<Key, TracedUnit> units_;
  std::set<Key> run_;
  bool lists_build_ = false;
  std::map<Key, std::vector<std::string>> slots_;  ///< For each unit, the key and the row of each bit.
  std::vector<std::pair<std::string, std::string>> bit_lines_;  ///< Each after its file and number.
  std::map<Key, std::map<std::pair<Key, Row>, std::set<std::string>>> events_;
};

}  // namespace logicov::measure
