// Supplies what a C++ unit, its tests or its linked files need, and none of them defines.
#pragma once

#include "frontend/cpp/draft.h"
#include "frontend/cpp/inventory.h"

namespace logicov::frontend {

class MissingDefinitions {
 public:
  MissingDefinitions(Workbench& bench, const Inventory& inventory) : bench_(bench), inventory_(inventory) {}

  /// Objects of `record` are made, so those of its bases and members are too.
  void note_objects_of(const clang::CXXRecordDecl& record);
  /// A test may use this function or variable.
  void note_use_of(const clang::NamedDecl& declaration) { used_.push_back(&declaration); }

  /// Adds the definitions to the harness. Comes after all its calls.
  void supply();

 private:
  [[nodiscard]] bool is_needed(const clang::FunctionDecl& function) const;
  void add_constants();

  Workbench& bench_;
  const Inventory& inventory_;
  std::set<const clang::CXXRecordDecl*> made_;  ///< By tests, or later also by the unit.
  std::vector<const clang::NamedDecl*> used_;
};

}  // namespace logicov::frontend
