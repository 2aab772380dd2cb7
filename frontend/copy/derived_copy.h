// A copy of a source that the host can compile, and in which a test plays the hardware.
//
// It is the preprocessed text for the target, with line markers. Registers, assembly, endless loops and the
// calls of replaced functions go to the hooks of `hardware/hook_calls.h`. Standard headers are the host's.
#pragma once

#include <set>
#include <string>

#include "frontend/copy/token_list.h"
#include "frontend/driver/parse.h"

namespace logicov::frontend {

struct DerivedCopy {
  std::string text;
  std::set<std::filesystem::path> inputs;  ///< The files that it was made from.
  std::set<HookedPlace> places;
};

struct CopyOptions {
  bool is_for_target = false;   ///< Its own compiler compiles it, with its own headers and sizes.
  bool renews_statics = false;  ///< Each static local calls `logicov_renew` where it is declared.
};

/// Throws `InputError` if the source does not compile.
DerivedCopy derived_copy_of(const Source& source, CopyOptions options = {});

/// The start of any copy: the standard headers that the source includes, and the macros that steer them. If
/// `is_adapted`, they are the host's in place of the target's.
std::string preamble_of(const Parsed& parsed, const Target& target, const TokenList& tokens, bool is_adapted);

}  // namespace logicov::frontend
