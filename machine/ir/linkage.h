// What the module's names and constants stand for in the program.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DataLayout.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "machine/ir/program.h"

namespace llvm {
class Constant;
class GlobalValue;
class Module;
}  // namespace llvm

namespace logicov::machine {

/// One scalar of a value. A register holds each.
struct Part {
  std::uint64_t offset = 0;
  unsigned width = 0;
  bool is_pointer = false;
};

/// The name of a function as its source has it, without template arguments.
std::string title_of(const std::string& symbol);

class Linkage {
 public:
  /// Adds an object for each global and a routine without code for each function.
  Linkage(Program& program, const llvm::Module& module);

  [[nodiscard]] const llvm::DataLayout& layout() const { return layout_; }
  [[nodiscard]] RoutineId routine_of(const llvm::GlobalValue& function) const;
  /// The address of the primitive or model called `symbol`.
  Constant library_routine(const std::string& symbol);

  [[nodiscard]] std::vector<Part> parts_of(llvm::Type* type) const;
  /// The value of each part, if we can tell them all.
  [[nodiscard]] std::optional<std::vector<Constant>> values_of(const llvm::Constant& constant) const;

  std::uint32_t text(const std::string& text);

 private:
  /// `first_mutant` is set for a partial twin.
  RoutineId add_routine(Routine routine, std::optional<std::uint32_t> first_mutant = std::nullopt);
  void add_functions(const llvm::Module& module);
  void add_globals(const llvm::Module& module);
  bool write(const llvm::Constant& constant, std::uint64_t offset, Static& object) const;
  [[nodiscard]] std::optional<Constant> scalar(const llvm::Constant& constant) const;

  Program& program_;
  const llvm::DataLayout& layout_;
  llvm::DenseMap<const llvm::GlobalValue*, ObjectId> objects_;
  std::map<std::string, RoutineId> routines_;
  std::map<std::string, std::uint32_t> texts_;
};

}  // namespace logicov::machine
