// Compiles for another machine in a way that the executor can run.
//
// The executor knows one calling convention and one size of pointers, those of x86-64. So Clang generates
// code for that, with the target's sizes and alignments of all other types, and with the target's macros.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "frontend/driver/source.h"

namespace clang {
class ASTContext;
class CompilerInstance;
class FrontendAction;
class SourceLocation;
class SourceManager;
}  // namespace clang

namespace logicov::frontend {

struct MachineKind {
  std::string triple;
  bool is_big_endian = false;
  bool has_signed_char = true;
};

/// Nothing if Clang refuses these flags.
std::optional<MachineKind> describe_machine(const std::vector<std::string>& flags, bool is_for_cpp = false);

bool is_this_machine(const std::string& triple);

inline bool is_emulated(const Source& source) {
  return !source.target.empty() && !source.ignores_target;
}

/// Whether a token is written in a header of this machine's C library, which stands in for the
/// target's.
bool is_in_host_library(const clang::SourceManager& sources, clang::SourceLocation place);

/// The flags that go with `emulate`.
std::vector<std::string> emulation_flags();

/// Runs `action` in `compiler`, which is set up for this machine, as if it were for the one that `target` is.
void emulate(clang::CompilerInstance& compiler, clang::CompilerInstance& target,
             clang::FrontendAction& action);

/// In bytes, by the names of the types.
std::map<std::string, unsigned> sizes_unlike_ours(const clang::ASTContext& context);

}  // namespace logicov::frontend
