#include "solver/ir/lower.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include <stdexcept>

#include "solver/ir/calls.h"
#include "solver/ir/normalise.h"
#include "solver/ir/translate_routine.h"

namespace logicov {

namespace embedded {
std::string_view library_bitcode();
}

namespace {

void link_models(llvm::Module& module) {
  const llvm::MemoryBufferRef bitcode(embedded::library_bitcode(), "models");
  auto models = llvm::getLazyBitcodeModule(bitcode, module.getContext());
  if (!models)
    throw std::logic_error("the library models cannot be read: " + llvm::toString(models.takeError()));
  (*models)->setTargetTriple(module.getTargetTriple());
  // Flags such as `-fshort-enums` leave marks that the linker would hold against the models.
  if (llvm::NamedMDNode* flags = module.getModuleFlagsMetadata()) flags->eraseFromParent();
  // A header's inline version of a library function would hide its model.
  for (llvm::Function& function : module) {
    if (function.hasAvailableExternallyLinkage() && (*models)->getFunction(function.getName()) != nullptr)
      function.deleteBody();
  }
  if (llvm::Linker::linkModules(module, std::move(*models), llvm::Linker::LinkOnlyNeeded)) {
    throw std::logic_error("the library models cannot be linked");
  }
}

}  // namespace

Program lower(const Unit& unit, llvm::Module& module) {
  link_models(module);
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) normalise(function);
  }
  Program program{unit};
  Linkage linkage(program, module);
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) translate_routine(program, linkage, function);
  }
  analyse_calls(program);
  return program;
}

}  // namespace logicov
