// Names a register as its source does, in a form that a test can write after `device.`.
#pragma once

#include <string>

namespace clang {
class ASTContext;
class Expr;
}  // namespace clang

namespace logicov::frontend {

/// `RCC->CR` gives `RCC.CR`, and a macro such as `TWCR` gives its name. Where the source only has an address,
/// the name is made of the words in that: `REG(base + CTRL)` gives `base_CTRL`.
std::string register_name(const clang::ASTContext& context, const clang::Expr& place);

}  // namespace logicov::frontend
