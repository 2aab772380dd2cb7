// The function bodies of a translation unit.
#pragma once

#include <vector>

namespace clang {
class Decl;
class FunctionDecl;
}  // namespace clang

namespace logicov::frontend {

/// The definitions in and among `declarations` that can have code, each once. Lambdas are part of their
/// bodies.
std::vector<clang::FunctionDecl*> definitions_in(const std::vector<clang::Decl*>& declarations);

}  // namespace logicov::frontend
