#include "machine/ir/lower.h"

#include <stdexcept>

#include <fmt/format.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include "machine/ir/calls.h"
#include "machine/ir/exceptions.h"
#include "machine/ir/inlining.h"
#include "machine/ir/library_names.h"
#include "machine/ir/normalise.h"
#include "machine/ir/operand_groups.h"

#include "machine/ir/contracts.h"
#include "machine/ir/translate_routine.h"
#include "machine/ir/twins.h"
#include "model/error.h"
#include "model/probe_calls.h"

namespace logicov::machine {

namespace embedded {
std::string_view libc_bitcode();
std::string_view libcpp_bitcode();
}  // namespace embedded

namespace {

/// glibc's C++ overloads, such as those of `strchr`, name the C function in an assembler label.
void drop_assembler_labels(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    const std::string symbol = llvm::GlobalValue::dropLLVMManglingEscape(function.getName()).str();
    if (!function.isDeclaration() || symbol == function.getName()) continue;
    if (llvm::Function* plain = module.getFunction(symbol)) {
      function.replaceAllUsesWith(plain);
      function.eraseFromParent();
    } else {
      function.setName(symbol);
    }
  }
}

/// The library that the tests link has wider characters than a unit with `-fshort-wchar`.
void refuse_wide_characters(const llvm::Module& module, llvm::Module& models) {
  for (llvm::Function& model : models) {
    if ((!model.getName().starts_with("wcs") && !model.getName().starts_with("wmem")) ||
        module.getFunction(model.getName()) == nullptr)
      continue;
    for (const std::string_view attribute :
         {probe_calls::kNoProofAttribute, probe_calls::kUnsupportedAttribute})
      model.addFnAttr(attribute, "a function for wide characters under `-fshort-wchar`");
  }
}

/// The code of the streams is the library's own. A proof would spend its time there, and learn little.
void keep_proofs_out_of_streams(llvm::Module& models) {
  for (llvm::Function& model : models) {
    if (model.hasWeakODRLinkage() && !model.getName().starts_with("_ZNKSt9basic_ios"))
      model.addFnAttr(probe_calls::kNoProofAttribute, "the code of the library's streams");
  }
}

void link_models(const Unit& unit, llvm::Module& module, std::string_view code) {
  const llvm::MemoryBufferRef bitcode(code, "models");
  auto models = llvm::getLazyBitcodeModule(bitcode, module.getContext());
  if (!models)
    throw std::logic_error("the library models cannot be read: " + llvm::toString(models.takeError()));
  (*models)->setTargetTriple(module.getTargetTriple());
  // Flags such as `-fshort-enums` leave marks that the linker would hold against the models.
  if (llvm::NamedMDNode* flags = module.getModuleFlagsMetadata()) flags->eraseFromParent();
  // A header's inline version of a library function would hide its model.
  for (llvm::Function& function : module) {
    const llvm::Function* model = (*models)->getFunction(function.getName());
    if (model == nullptr || model->isDeclaration() || !model->hasExternalLinkage()) continue;
    if (function.hasAvailableExternallyLinkage() || function.hasLinkOnceODRLinkage()) {
      function.deleteBody();
      function.setComdat(nullptr);
    }
  }
  set_own_functions_apart(unit, module, **models);
  keep_proofs_out_of_streams(**models);
  if (std::ranges::count(unit.flags, "-fshort-wchar") != 0) refuse_wide_characters(module, **models);
  if (llvm::Linker::linkModules(module, std::move(*models), llvm::Linker::LinkOnlyNeeded)) {
    throw std::logic_error("the library models cannot be linked");
  }
}

void link_all_models(const Unit& unit, llvm::Module& module) {
  if (const llvm::NamedMDNode* own = module.getNamedMetadata(probe_calls::kTargetModels)) {
    for (const llvm::MDNode* library : llvm::to_vector(own->operands()))
      link_models(unit, module, llvm::cast<llvm::MDString>(library->getOperand(0))->getString());
    return;
  }
  if (unit.rules().has_compiled_runtime) link_models(unit, module, embedded::libcpp_bitcode());
  link_models(unit, module, embedded::libc_bitcode());
}

/// An assumption's function gets the registers of its subject's call, so the two must agree on them.
void bind_assumptions(Program& program, const llvm::Module& module) {
  for (Routine& routine : program.routines) {
    if (!routine.function || !program.unit.functions[*routine.function].assumption) continue;
    const Function& subject = program.unit.functions[*routine.function];
    const llvm::Function* function = module.getFunction(subject.symbol);
    const llvm::Function* check = module.getFunction(program.unit.functions[*subject.assumption].symbol);
    if (function == nullptr) continue;
    routine.assumption = program.routine_of[*subject.assumption];
    routine.hidden_parameters = (function->hasStructRetAttr() ? 1 : 0) + (subject.is_method ? 1 : 0);
    const auto given = function->getFunctionType()->params().drop_front(routine.hidden_parameters);
    if (given.take_front(check->arg_size()) != check->getFunctionType()->params())
      throw InputError(
          fmt::format("{}:{}: an assumption cannot be applied to `{}`, because of how its records are passed",
                      program.unit.file.string(), subject.location.line, subject.name));
  }
}

}  // namespace

Program lower(const Unit& unit, llvm::Module& module, double seconds) {
  // About a third of the time.
  constexpr double kSplitInstructionsPerSecond = 10'000;
  add_contract_callers(unit, module);
  if (!unit.mutants.empty())
    make_twins(unit, module, static_cast<std::size_t>(seconds * kSplitInstructionsPerSecond));
  if (unit.rules().has_compiled_runtime) {
    drop_assembler_labels(module);
    require_unwinding(module);
  }
  link_all_models(unit, module);
  bound_operands(module);
  if (unit.rules().has_exceptions) {
    lower_exceptions(module);
    normalise_with_inlining(unit, module);
  } else {
    for (llvm::Function& function : module) {
      if (!function.isDeclaration()) normalise(function);
    }
  }

  Program program{unit};
  Linkage linkage(program, module);
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) translate_routine(program, linkage, function);
  }
  bind_assumptions(program, module);
  bind_contracts(program);
  analyse_calls(program);
  return program;
}

}  // namespace logicov::machine
