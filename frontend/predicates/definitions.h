// Tells the code of a function from that of any other, across compilations.
//
// A function in a header is compiled with each source that includes it, and a source may be built with
// several sets of macros. What tests show of it adds up only where its code is the same.
#pragma once

#include "model/unit.h"

namespace clang {
class FunctionDecl;
class FileID;
}  // namespace clang

namespace logicov::frontend {

/// The inclusion in which the function's body stands.
clang::FileID file_of(const clang::FunctionDecl& function);

/// The body must have no probes yet.
Definition definition_of(const clang::FunctionDecl& function);

}  // namespace logicov::frontend
