#include "frontend/cpp/exceptions.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <fmt/format.h>

#include "frontend/driver/clang_versions.h"
#include "frontend/interface/spelling.h"

namespace logicov::frontend {
namespace {

using clang::CXXRecordDecl;
using clang::QualType;
using llvm::dyn_cast;

/// Each costs every stand-in one more stub.
constexpr std::size_t kMaxThrownByStubs = 4;

template <class Node>
void for_each_in(const clang::Stmt* code, const std::function<void(const Node&)>& visit) {
  if (code == nullptr) return;
  if (const auto* node = dyn_cast<Node>(code)) visit(*node);
  for (const clang::Stmt* part : code->children()) for_each_in(part, visit);
}

unsigned depth_of(QualType type) {
  unsigned depth = 0;
  if (const CXXRecordDecl* record = type->getAsCXXRecordDecl();
      record != nullptr && record->hasDefinition()) {
    for (const clang::CXXBaseSpecifier& base : record->bases())
      depth = std::max(depth, 1 + depth_of(base.getType()));
  }
  return depth;
}

/// A handler for a derived class must come before one for its base.
void add_outermost_handler(Workbench& bench, const Inventory& inventory) {
  clang::ASTContext& context = bench.context;
  std::vector<QualType> types;
  for (const clang::FunctionDecl* function : inventory.defined) {
    for_each_in<clang::CXXThrowExpr>(function->getBody(), [&](const clang::CXXThrowExpr& thrown) {
      if (thrown.getSubExpr() != nullptr) types.push_back(thrown.getSubExpr()->getType());
    });
  }
  // Linked files throw what the headers declare.
  for (const CXXRecordDecl* record : inventory.classes) {
    const auto is_not_exception = [](const CXXRecordDecl* base) {
      return !base->isInStdNamespace() || base->getName() != "exception";
    };
    if (bench.real.linked() != nullptr && !bench.real.linked()->modules().empty() &&
        !record->forallBases(is_not_exception))
      types.push_back(type_declared_by(*record));
  }
  for (const clang::NamedDecl* space : context.getTranslationUnitDecl()->lookup(&context.Idents.get("std"))) {
    for (const char* name : {"out_of_range", "invalid_argument", "length_error", "bad_optional_access",
                             "bad_variant_access", "bad_function_call", "bad_cast", "exception"}) {
      const auto* record = llvm::cast<clang::DeclContext>(space)
                               ->lookup(&context.Idents.get(name))
                               .find_first<CXXRecordDecl>();
      if (record != nullptr && record->hasDefinition()) types.push_back(type_declared_by(*record));
    }
  }
  std::multimap<unsigned, QualType, std::greater<>> by_depth;
  for (const QualType type : types) by_depth.emplace(depth_of(type), type);
  std::vector<std::string>& known = bench.harness.exception_types;
  std::string handlers;
  for (const auto& [depth, type] : by_depth) {
    const std::string name = spelled(context, type.getUnqualifiedType());
    if (!is_nameable(type) || name.find(',') != std::string::npos || llvm::is_contained(known, name))
      continue;
    handlers += fmt::format(" catch ({} const&) {{ type = {}; }}", name, known.size());
    known.push_back(name);
  }
  bench.harness.pieces.push_back(
      fmt::format("void __logicov_escape() {{ int type = {}; try {{ throw; }}{} catch (...) {{}} "
                  "__logicov_threw(type); }}",
                  known.size(), handlers));
}

bool takes_message(const CXXRecordDecl& record) {
  if (record.hasInheritedConstructor() && record.getNumBases() == 1)
    return takes_message(*record.bases_begin()->getType()->getAsCXXRecordDecl());
  return llvm::any_of(record.ctors(), [](const clang::CXXConstructorDecl* constructor) {
    if (!is_callable(*constructor) || constructor->getMinRequiredArguments() != 1) return false;
    const QualType type = constructor->getParamDecl(0)->getType().getNonReferenceType();
    return standard_name(type) == "basic_string" ||
           (type->isPointerType() && type->getPointeeType()->isCharType());
  });
}

/// An expression that a handler for `type` catches, or nothing. `type` is null for `catch (...)`.
std::string example_of(const clang::ASTContext& context, QualType type) {
  if (type.isNull() || standard_name(type.getNonReferenceType()) == "exception")
    return "std::runtime_error(\"failure\")";
  type = type.getNonReferenceType().getUnqualifiedType();
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  const std::string name = spelled(context, type);
  if (!is_nameable(type) || name.find_first_of("<* ") != std::string::npos ||
      (record != nullptr && record->isAbstract()))
    return "";
  if (record != nullptr && takes_message(*record)) return name + "(\"failure\")";
  return record == nullptr || record->hasDefaultConstructor() ? name + "()" : "";
}

}  // namespace

void add_exceptions(Workbench& bench, const Inventory& inventory) {
  add_outermost_handler(bench, inventory);
  std::vector<std::string>& thrown = bench.exceptions;
  for (const clang::FunctionDecl* subject : inventory.subjects) {
    for_each_in<clang::CXXCatchStmt>(subject->getBody(), [&](const clang::CXXCatchStmt& handler) {
      const std::string example = example_of(bench.context, handler.getCaughtType());
      if (!example.empty() && !llvm::is_contained(thrown, example) && thrown.size() < kMaxThrownByStubs)
        thrown.push_back(example);
      bench.harness.handles_failed_new |=
          example.starts_with("std::bad_alloc") ||
          (example.starts_with("std::runtime_error") &&
           (handler.getCaughtType().isNull() ||
            standard_name(handler.getCaughtType().getNonReferenceType()) == "exception"));
    });
    for_each_in<clang::CXXNewExpr>(subject->getBody(), [&](const clang::CXXNewExpr& allocation) {
      bench.harness.handles_failed_new |= allocation.shouldNullCheckAllocation();
    });
  }
  if (!thrown.empty()) bench.harness.pieces.emplace_back("#include <stdexcept>");
}

}  // namespace logicov::frontend
