// How much each part of the search did, and what came of it.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace logicov::inline model {

struct EngineStatistics {
  std::uint64_t turns = 0;
  std::uint64_t work = 0;  ///< In steps of the interpreter, to which all other work is converted.
  std::uint64_t microseconds = 0;
  std::uint64_t kept = 0;     ///< Plans that showed something new.
  std::uint64_t settled = 0;  ///< Requirements.

  EngineStatistics& operator+=(const EngineStatistics& other) {
    turns += other.turns;
    work += other.work;
    microseconds += other.microseconds;
    kept += other.kept;
    settled += other.settled;
    return *this;
  }
};

/// By the name of an engine, or of one of its rules.
using Statistics = std::map<std::string, EngineStatistics>;

}  // namespace logicov::inline model
