#include "frontend/interface/passing.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/CGFunctionInfo.h>
#include <clang/CodeGen/CodeGenABITypes.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>

namespace logicov::frontend {
namespace {

void add_pieces(const llvm::DataLayout& layout, llvm::Type* type, std::uint32_t offset, Passing& passing) {
  if (auto* record = llvm::dyn_cast<llvm::StructType>(type)) {
    for (unsigned index = 0; index < record->getNumElements(); ++index) {
      add_pieces(layout, record->getElementType(index),
                 offset + layout.getStructLayout(record)->getElementOffset(index), passing);
    }
  } else if (type->isArrayTy() || type->isVectorTy()) {
    llvm::Type* element = type->getContainedType(0);
    for (std::uint32_t at = 0; at < layout.getTypeStoreSize(type); at += layout.getTypeAllocSize(element)) {
      add_pieces(layout, element, offset + at, passing);
    }
  } else {
    passing.pieces.push_back(
        {offset, static_cast<unsigned>(layout.getTypeSizeInBits(type)), type->isPointerTy()});
  }
}

Passing passing_of(const llvm::DataLayout& layout, const clang::CodeGen::ABIArgInfo& info,
                   llvm::Type* in_memory) {
  Passing passing{.by_address = info.isIndirect()};
  if (info.isDirect() || info.isExtend())
    add_pieces(layout, info.getCoerceToType(), info.getDirectOffset(), passing);
  // Each scalar of the record goes into a register of its own.
  if (info.isExpand()) add_pieces(layout, in_memory, 0, passing);
  for (unsigned index = 0;
       info.isCoerceAndExpand() && index < info.getCoerceAndExpandType()->getNumElements(); ++index) {
    llvm::StructType* whole = info.getCoerceAndExpandType();
    if (!clang::CodeGen::ABIArgInfo::isPaddingForCoerceAndExpand(whole->getElementType(index)))
      add_pieces(layout, whole->getElementType(index), layout.getStructLayout(whole)->getElementOffset(index),
                 passing);
  }
  return passing;
}

bool is_complete(clang::QualType type) {
  return type->isVoidType() || !type->isIncompleteType();
}

}  // namespace

void describe_passing(clang::ASTContext& context, clang::CodeGen::CodeGenModule& generator,
                      const clang::FunctionType& function, Type& type) {
  const auto* prototype = llvm::dyn_cast<clang::FunctionProtoType>(&function);
  type.parameter_passing.resize(type.parameters.size());
  // Nothing can call such a function.
  if (!is_complete(function.getReturnType()) ||
      (prototype != nullptr && !llvm::all_of(prototype->param_types(), is_complete))) {
    return;
  }
  const clang::CanQualType canonical = context.getCanonicalType(clang::QualType(&function, 0));
  const clang::CodeGen::CGFunctionInfo& info =
      prototype != nullptr
          ? arrangeFreeFunctionType(generator, canonical.castAs<clang::FunctionProtoType>())
          : arrangeFreeFunctionType(generator, canonical.castAs<clang::FunctionNoProtoType>());
  const llvm::DataLayout layout(context.getTargetInfo().getDataLayoutString());
  type.result_passing = passing_of(layout, info.getReturnInfo(), nullptr);
  for (std::size_t index = 0; index < type.parameters.size(); ++index) {
    const auto& [parameter, how] = info.arguments()[index];
    type.parameter_passing[index] =
        passing_of(layout, how, how.isExpand() ? convertTypeForMemory(generator, parameter) : nullptr);
  }
}

}  // namespace logicov::frontend
