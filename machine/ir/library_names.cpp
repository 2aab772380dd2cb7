#include "machine/ir/library_names.h"

#include <llvm/IR/Module.h>

#include "machine/ir/primitive.h"

namespace logicov::machine {
namespace {

/// The widths of integers are left out, since they are the target's.
bool has_shape_of(const llvm::Function& function, const llvm::Function& model) {
  const auto kind_of = [](const llvm::Type* type) {
    return type->isStructTy() ? llvm::Type::IntegerTyID : type->getTypeID();
  };
  const auto are_alike = [&](const llvm::Type* a, const llvm::Type* b) {
    return kind_of(a) == kind_of(b) || (a->isFloatingPointTy() && b->isFloatingPointTy());
  };
  const bool lacks_prototype = function.isVarArg() && function.arg_empty();
  return are_alike(function.getReturnType(), model.getReturnType()) &&
         (lacks_prototype || std::ranges::equal(function.getFunctionType()->params(),
                                                model.getFunctionType()->params(), are_alike));
}

}  // namespace

void set_own_functions_apart(const Unit& unit, llvm::Module& module, const llvm::Module& models) {
  for (const Function& declared : unit.functions) {
    llvm::Function* function = module.getFunction(declared.symbol);
    if (function == nullptr || !function->isDeclaration()) continue;
    const llvm::Function* model = models.getFunction(declared.symbol);
    bool fits = declared.is_library || declared.resembles_library;
    if (model != nullptr && !model->isDeclaration()) {
      fits = fits && has_shape_of(*function, *model) && (declared.never_returns || !model->doesNotReturn());
    } else if (primitive_named(declared.symbol) == Primitive::mathematics) {
      fits = fits && (function->arg_empty() ? function->isVarArg()
                                            : function->getArg(0)->getType()->isFloatingPointTy());
    } else if (!primitive_named(declared.symbol)) {
      continue;
    }
    if (!fits) function->setName(declared.symbol + std::string(kOwnSuffix));
  }
}

}  // namespace logicov::machine
