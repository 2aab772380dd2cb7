// Gives the user's contracts a meaning by compiling them, after the unit's own text.
//
// The first parse plans a function for each contract. The second has those functions, and tells the unit of
// them.
#pragma once

#include "model/unit.h"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace clang {
class CodeGenerator;
class FunctionDecl;
}  // namespace clang

namespace logicov::frontend {

struct PlannedCheck {
  ContractCheck check;
  std::string key;         ///< Of the function that it is about.
  std::string definition;  ///< Of the function that evaluates it.
  std::size_t piece = 0;   ///< Of a C++ harness.
};

/// The same for a function in every parse of one text.
using FunctionKey = std::function<std::string(const clang::FunctionDecl&)>;

/// `functions` are those that a contract may name, and include the `subjects`. Throws `InputError` for a
/// condition that is not one expression.
std::vector<PlannedCheck> plan_checks(std::span<const Contract> contracts,
                                      std::span<const clang::FunctionDecl* const> functions,
                                      std::span<clang::FunctionDecl* const> subjects,
                                      const FunctionKey& key_of);

/// Gives the unit the checks whose functions the module has.
void add_contracts(std::span<const PlannedCheck> planned, clang::CodeGenerator& generator,
                   std::span<clang::FunctionDecl* const> subjects, const FunctionKey& key_of, Unit& unit);

}  // namespace logicov::frontend
