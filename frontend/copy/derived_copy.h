// A copy of a source that the host can compile, and in which a test plays the hardware.
//
// It is the preprocessed text for the target, with line markers. Registers, assembly, endless loops and the
// calls of replaced functions go to the hooks of `hardware/hook_calls.h`. Standard headers are the host's.
#pragma once

#include <set>
#include <string>

#include "frontend/driver/source.h"

namespace logicov::frontend {

struct DerivedCopy {
  std::string text;
  std::set<std::filesystem::path> inputs;  ///< The files that it was made from.
  std::set<HookedPlace> places;
};

/// That of a C++ source has the text of its linked files too. Throws `InputError` if the source does not
/// compile.
DerivedCopy derived_copy_of(Source source);

}  // namespace logicov::frontend
