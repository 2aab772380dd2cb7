#include "machine/ir/target_calls.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Regex.h>

#include "model/probe_calls.h"

namespace logicov::machine {
namespace {

/// What they do does not depend on the width of `int` or `size_t`.
constexpr const char* kSizeBlind =
    "^(_Z[nd].*|mem.*|str([^t].*|tok.*)|is.*|to(lower|upper)|(m|c|re)alloc|_?[eE]xit|__assert_fail|f?put(s|c|"
    "char))$";
/// These read or write an `int` or a `long` where the types do not show it.
constexpr const char* kFormatting = "^(v?sn?printf|.*scanf)$";

/// The models take a `size_t` in 64 bits and an `int` in 32.
void call_through(llvm::Function& thunk, const llvm::Function& model) {
  thunk.setName(model.getName() + ".target");
  thunk.setAttributes({});
  thunk.setLinkage(llvm::GlobalValue::InternalLinkage);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(thunk.getContext(), "", &thunk));
  std::vector<llvm::Value*> arguments;
  for (llvm::Argument& argument : thunk.args()) {
    llvm::Type* type = model.getArg(argument.getArgNo())->getType();
    arguments.push_back(type->isIntegerTy() ? builder.CreateIntCast(&argument, type, !type->isIntegerTy(64))
                                            : &argument);
  }
  llvm::Value* result = builder.CreateCall(
      thunk.getParent()->getOrInsertFunction(model.getName(), model.getFunctionType()), arguments);
  if (thunk.getReturnType()->isIntegerTy()) result = builder.CreateTrunc(result, thunk.getReturnType());
  thunk.getReturnType()->isVoidTy() ? builder.CreateRetVoid() : builder.CreateRet(result);
}

}  // namespace

void adapt_calls(const Unit& unit, llvm::Module& module, const llvm::Module& models) {
  const bool has_other_wide_characters =
      unit.target_sizes.contains("wchar_t") || std::ranges::count(unit.flags, "-fshort-wchar") != 0;
  for (llvm::Function& function : module) {
    const llvm::StringRef name = function.getName();
    if (has_other_wide_characters && function.isDeclaration() && models.getFunction(name) != nullptr &&
        (name.starts_with("wcs") || name.starts_with("wmem")))
      function.setName(std::string(probe_calls::kUnlikeTarget) + name.str());
  }
  if (!unit.target_sizes.contains("long") && !unit.target_sizes.contains("int")) return;
  const llvm::Regex size_blind(kSizeBlind);
  const llvm::Regex formatting(kFormatting);
  // The names of `new` and `delete` say which type `size_t` is.
  const llvm::Regex narrow_allocator("^(_Zn[wa]|_Zd[la]Pv)j");
  for (llvm::Function& function : module) {
    const llvm::Function* model = models.getFunction(narrow_allocator.sub("\\1m", function.getName()));
    if (!function.isDeclaration() || model == nullptr || model->isDeclaration()) continue;
    const llvm::StringRef name = model->getName();
    if (function.getFunctionType() == model->getFunctionType() && !formatting.match(name)) continue;
    const bool sorts = (name == "qsort" || name == "bsearch") && !unit.target_sizes.contains("int");
    if ((sorts || size_blind.match(name)) && function.arg_size() == model->arg_size()) {
      call_through(function, *model);
    } else {
      function.setName(llvm::Twine(probe_calls::kUnlikeTarget) + name);
    }
  }
}

}  // namespace logicov::machine
