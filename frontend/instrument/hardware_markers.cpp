#include "frontend/instrument/hardware_markers.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>

#include "frontend/driver/clang_versions.h"
#include "frontend/driver/library_headers.h"
#include "frontend/hardware/hook_calls.h"
#include "frontend/hardware/replaced_functions.h"

namespace logicov::frontend {

HardwareMarkers::HardwareMarkers(Tree& tree, const Source& source,
                                 std::vector<clang::FunctionDecl*> definitions, Unit& unit)
    : tree_(tree), context_(tree.context()), source_(source), definitions_(std::move(definitions)) {
  std::erase_if(definitions_, [&](const clang::FunctionDecl* function) {
    return is_in_standard_header(source.target, context_.getSourceManager(), function->getLocation());
  });
  for (clang::FunctionDecl* function : definitions_) find(*function, unit);
}

void HardwareMarkers::find(clang::FunctionDecl& function, Unit& unit) {
  // GCC lets such a function have ordinary code, which then needs its frame here.
  const auto is_assembly = [](const clang::Stmt* one) {
    return llvm::isa<clang::AsmStmt, clang::NullStmt>(one);
  };
  if (function.hasAttr<clang::NakedAttr>() && !llvm::all_of(function.getBody()->children(), is_assembly))
    function.dropAttr<clang::NakedAttr>();

  const ReplacedFunctions replaced(source_);
  visit_evaluated(function, [&](clang::Stmt& code, bool is_value_used) {
    if (auto access = register_access_in(context_, source_.target, code, is_value_used))
      accesses_.emplace(access->place, *access);
    if (clang::Stmt** body = endless_body_of(context_, source_.target, code))
      endless_bodies_.emplace(&code, body);
    clang::DeclRefExpr* callee = replaced.matching_callee(code, function);
    if (callee == nullptr) return;
    if (ReplacedFunctions::can_be_replaced(*callee->getDecl()->getAsFunction())) {
      replaced_callees_.insert(callee);
      return;
    }
    const std::string note = fmt::format(
        "`{}` keeps its real code, because in C++ --stub can replace only a function that C could declare",
        callee->getDecl()->getQualifiedNameAsString());
    if (!llvm::is_contained(unit.notes, note)) unit.notes.push_back(note);
  });
}

std::vector<HardwareSite> HardwareMarkers::place() && {
  for (clang::DeclRefExpr* callee : replaced_callees_)
    callee->setDecl(stub_for(*callee->getDecl()->getAsFunction()));
  for (clang::FunctionDecl* function : definitions_) {
    clang::Stmt* body = function->getBody();
    mark(body);
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(function)) {
      for (const clang::CXXCtorInitializer* initialiser : constructor->inits()) {
        clang::Stmt* value = initialiser->getInit();
        mark(value);
      }
    }
  }
  return std::move(sites_);
}

void HardwareMarkers::mark(clang::Stmt*& code) {
  if (code == nullptr || llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::ConstantExpr>(code)) return;
  // Probes and mutants share nodes.
  if (const auto [known, is_new] = done_.try_emplace(code, code); !is_new) {
    code = known->second;
    return;
  }
  if (auto* named = llvm::dyn_cast<clang::OpaqueValueExpr>(code)) {
    clang::Stmt* value = named->getSourceExpr();
    mark(value);
  }
  for (clang::Stmt*& part : code->children()) mark(part);

  if (clang::Stmt** place = accessed_by(*code)) {
    const auto access = accesses_.find(llvm::cast<clang::Expr>(*place)->IgnoreParens());
    if (access != accesses_.end()) done_[*place = marked(access->second)] = *place;
  } else if (const auto loop = endless_bodies_.find(code); loop != endless_bodies_.end()) {
    clang::Stmt*& body = *loop->second;
    body = clang::CompoundStmt::Create(context_,
                                       {tree_.call_with(hook_calls::kRound, context_.VoidTy, {}), body}, {},
                                       body->getBeginLoc(), body->getEndLoc());
  } else if (const std::optional<Assembly> assembly = assembly_in(source_.target, *code);
             assembly && assembly->is_supported) {
    clang::Stmt* const calls = calls_for(*assembly, *code);
    done_[calls] = done_[code] = calls;
    code = calls;
  }
}

clang::Expr* HardwareMarkers::address_of(clang::Expr* object) {
  return clang::UnaryOperator::Create(context_, object, clang::UO_AddrOf,
                                      context_.getPointerType(object->getType()), clang::VK_PRValue,
                                      clang::OK_Ordinary, object->getExprLoc(), false, {});
}

clang::Expr* HardwareMarkers::marked(const RegisterAccess& access) {
  HardwareSite site{access.name, access.flags, access.width};
  clang::Expr* address = nullptr;
  if (access.bit_field) {
    site.bit_offset = access.bit_field->offset;
    // A probe may have taken the holder's place since it was found.
    clang::Expr* holder = llvm::cast<clang::MemberExpr>(access.place)->getBase();
    for (auto* part = llvm::dyn_cast<clang::MemberExpr>(holder);
         part != nullptr && part->getMemberDecl()->getName().empty();
         part = llvm::dyn_cast<clang::MemberExpr>(holder))
      holder = part->getBase();
    address = holder->getType()->isPointerType() ? holder : address_of(holder);
  } else {
    address = address_of(access.place);
  }
  clang::Expr* marker = tree_.call_with(
      kRegisterMarker, context_.VoidPtrTy,
      {tree_.number(sites_.size()),
       tree_.convert(address, context_.getPointerType(context_.getVolatileType(context_.VoidTy)),
                     clang::CK_BitCast)});
  sites_.push_back(std::move(site));
  const clang::QualType type = access.place->getType();
  return clang::UnaryOperator::Create(
      context_, tree_.convert(marker, context_.getPointerType(type), clang::CK_BitCast), clang::UO_Deref,
      type, clang::VK_LValue, clang::OK_Ordinary, access.place->getExprLoc(), false, {});
}

clang::Expr* HardwareMarkers::as_operand(clang::Expr* value) {
  // After a constraint that it does not know, Clang leaves the inputs as they are written.
  if (value->isGLValue())
    value = tree_.convert(value, value->getType().getUnqualifiedType(), clang::CK_LValueToRValue);
  if (value->getType()->isPointerType())
    value = tree_.convert(value, context_.getUIntPtrType(), clang::CK_PointerToIntegral);
  return tree_.convert(value, context_.UnsignedLongLongTy, clang::CK_IntegralCast);
}

clang::Stmt* HardwareMarkers::calls_for(const Assembly& assembly, clang::Stmt& original) {
  const std::uint32_t site = sites_.size();
  sites_.push_back({assembly.text});
  const auto output = [&](clang::QualType type) {
    clang::Expr* bits = tree_.call_with(hook_calls::kOutput, context_.UnsignedLongLongTy,
                                        {tree_.number(site), tree_.number(context_.getIntWidth(type))});
    return tree_.convert(bits, type.getUnqualifiedType(),
                         type->isPointerType()   ? clang::CK_IntegralToPointer
                         : type->isBooleanType() ? clang::CK_IntegralToBoolean
                                                 : clang::CK_IntegralCast);
  };

  std::vector<clang::Expr*> steps;
  const auto add_operand = [&](clang::Expr* value) {
    steps.push_back(tree_.call_with(hook_calls::kOperand, context_.VoidTy, {as_operand(value)}));
  };
  llvm::for_each(assembly.inputs, add_operand);
  for (clang::Expr* object : assembly.memory) add_operand(address_of(object));
  steps.push_back(tree_.call_with(
      hook_calls::kAssembly, context_.VoidTy,
      {tree_.number(site), tree_.number(steps.size()), tree_.number(assembly.has_memory_outputs ? 1 : 0)}));
  for (clang::Expr* place : assembly.outputs) {
    steps.push_back(clang::BinaryOperator::Create(context_, place, output(place->getType()), clang::BO_Assign,
                                                  place->getType().getUnqualifiedType(), clang::VK_PRValue,
                                                  clang::OK_Ordinary, place->getExprLoc(), {}));
  }
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&original);
      call != nullptr && !call->getType()->isVoidType())
    steps.push_back(output(call->getType()));
  clang::Expr* all = steps.front();
  for (clang::Expr* step : llvm::drop_begin(steps)) all = tree_.sequence(all, step);
  if (llvm::isa<clang::Expr>(original)) return all;
  return clang::CompoundStmt::Create(context_, {tree_.discard(all)}, {}, original.getBeginLoc(),
                                     original.getEndLoc());
}

clang::FunctionDecl* HardwareMarkers::stub_for(const clang::FunctionDecl& function) {
  clang::FunctionDecl*& stub = stubs_[function.getCanonicalDecl()];
  if (stub != nullptr) return stub;
  const clang::FunctionDecl& definition = *function.getDefinition();
  const std::string symbol = std::string(kReplacedPrefix) + function.getNameAsString();
  // It is no part of the library, even if a system header defines the function.
  const clang::SourceLocation place =
      context_.getSourceManager().getLocForStartOfFile(context_.getSourceManager().getMainFileID());
  stub = clang::FunctionDecl::Create(context_, context_.getTranslationUnitDecl(), place, place,
                                     &context_.Idents.get(symbol), definition.getType(), nullptr,
                                     clang::SC_Extern);
  std::vector<clang::ParmVarDecl*> parameters;
  for (const clang::ParmVarDecl* own : definition.parameters()) {
    parameters.push_back(clang::ParmVarDecl::Create(context_, stub, place, place, own->getIdentifier(),
                                                    own->getType(), nullptr, clang::SC_None, nullptr));
  }
  if (definition.getType()->isFunctionProtoType()) stub->setParams(parameters);
  if (context_.getLangOpts().CPlusPlus) set_symbol(*stub, symbol);
  return stub;
}

}  // namespace logicov::frontend
