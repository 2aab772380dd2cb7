// The expressions with which the user wants values of a type to be made, such as `Range::closed(${int},
// ${int})`.
#pragma once

#include "frontend/cpp/draft.h"

namespace logicov::frontend {

/// Declarations that give names to the types of the builder with this number. They compile only where the
/// unit knows those types. Throws `InputError` if the expression is malformed.
std::string declarations_for(const Builder& builder, std::size_t number);

/// Makes `has_builder` hold for the type of each builder whose declarations the unit has.
void mark_built_types(clang::ASTContext& context, std::size_t count);

void add_builders(Workbench& bench, std::span<const Builder> builders);

}  // namespace logicov::frontend
