// A small change to the source. All of a unit's mutants are in its one module, behind a switch.
#pragma once

#include <string>
#include <string_view>

#include "model/id.h"
#include "model/location.h"

namespace logicov::inline model {

enum class MutantId : std::uint32_t {};

/// The code that several mutants may replace. Its probes report only in a run that checks.
struct MutationSite {
  ProbeId reached{};
  ProbeId tried{};  ///< The mutant's code starts. One of the next two follows, unless that code is undefined.
  ProbeId intact{};
  ProbeId infected{};
  bool is_complete = true;       ///< The two versions can differ in nothing but what those probes compare.
  bool checks_original = false;  ///< The original's run can show an infection too.
};

struct Mutant {
  FunctionId function{};
  Location location;
  std::string kind;
  std::string original;
  std::string replacement;   ///< Empty for a deleted statement.
  std::uint32_t offset = 0;  ///< The bytes of the original in the file.
  std::uint32_t length = 0;
  MutationSite site;
};

/// Which version of the code a run takes.
struct Version {
  std::uint32_t number = 0;  ///< Zero for the original, or else one more than the mutant's id.
  bool checks = false;       ///< Sites report, and compare the mutant's values with the original's.

  static Version of(MutantId mutant, bool checks = false) { return {index_of(mutant) + 1, checks}; }
  [[nodiscard]] bool is_plain() const { return number == 0 && !checks; }
};

/// How a test tells a mutant from the original.
enum class Kill {
  assertion,
  crash,
  timeout,
  undefined,  ///< The mutant has undefined behaviour, which perhaps only a sanitizer notices.
};

constexpr std::string_view name_of(Kill kill) {
  return kill == Kill::assertion ? "assertion" : kill == Kill::timeout ? "time-out" : "crash";
}

}  // namespace logicov::inline model
