// The macros whose values a compiler or a build chooses.
#pragma once

#include <set>
#include <string>

#include "model/unit.h"

namespace clang {
class Preprocessor;
}

namespace logicov::frontend {

/// What a translation unit does with such macros.
struct MacroUses {
  std::set<BuildText> texts;
  bool asks_ndebug = false;
  bool asks_compiler = false;  ///< Outside system headers.
  /// An `#if` there may go another way than in C++17 if `__cplusplus` is less than this.
  long least_standard = 0;
  std::string
      host_macro;  ///< One from this machine's library that an `#if` outside system headers asks about.
};

/// `__DATE__` and `__TIME__` are read as this moment, in seconds since 1970, so that results repeat.
inline constexpr std::uint64_t kBuildTime = 1234567890;

/// Fills in `uses` as the preprocessor goes.
void record_macro_uses(clang::Preprocessor& preprocessor, MacroUses& uses);

/// The flags that `read_as_gcc` needs.
std::vector<std::string> gcc_reading_flags();

/// Outside system headers, makes the macros that tell the compiler those of this machine's GCC, optimising.
/// System headers must see the truth, since they then use what only that compiler has.
void read_as_gcc(clang::Preprocessor& preprocessor);

/// Before the name of a macro, it names the value that the macro has for GCC.
inline constexpr std::string_view kGccPrefix = "__logicov_gcc";

}  // namespace logicov::frontend
