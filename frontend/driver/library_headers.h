// The headers of the C and C++ library in a compilation for another machine: the cross-compiler's own, or
// else the host's. A few are adapted in memory, so that they fit the library models.
#pragma once

#include <llvm/ADT/IntrusiveRefCntPtr.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

#include "model/target.h"

namespace clang {
class SourceLocation;
class SourceManager;
}  // namespace clang

namespace llvm::vfs {
class FileSystem;
}

namespace logicov::frontend {

/// They go before all other flags.
std::vector<std::string> library_flags(const Target& target, bool is_for_own_library);
/// The real files and the adapted headers. `resources` is Clang's folder of those.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> with_adapted_headers(const std::string& resources);

/// Whether a token is written in a header of the host's C library.
bool is_in_host_library(const clang::SourceManager& sources, clang::SourceLocation place);

/// Whether the host has a system header that serves in place of this one. It has `string.h`, but not
/// `avr/io.h`.
bool has_host_counterpart(const Target& target, llvm::StringRef path);
/// Whether `place` is in such a header, or in one that such a header includes.
bool is_in_standard_header(const Target& target, const clang::SourceManager& sources,
                           clang::SourceLocation place);

}  // namespace logicov::frontend
