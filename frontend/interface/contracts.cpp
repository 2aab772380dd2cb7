#include "frontend/interface/contracts.h"

#include "frontend/driver/clang_versions.h"
#include "frontend/interface/assumptions.h"
#include "frontend/interface/contract_pattern.h"
#include "frontend/interface/spelling.h"
#include "model/error.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Lex/Lexer.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Regex.h>

#include <llvm/ADT/StringExtras.h>
#include <set>

namespace logicov::frontend {
namespace {

using clang::FunctionDecl;
namespace tok = clang::tok;

constexpr std::string_view kSelf = "__logicov_self";

/// `name` may lack outer scopes, and has no template arguments.
bool is_named_by(const clang::NamedDecl& declaration, llvm::StringRef name) {
  std::string bare;
  for (int depth = 0; const char letter : declaration.getQualifiedNameAsString()) {
    const bool is_sign = bare.find("operator") != std::string::npos;
    depth += !is_sign && letter == '<' ? 1 : 0;
    if (depth == 0) bare += letter;
    depth -= !is_sign && letter == '>' ? 1 : 0;
  }
  return bare == name || bare.ends_with("::" + name.str());
}

/// The record of that name, if `type` is one, or points or refers to one.
const clang::RecordDecl* record_named(clang::QualType type, llvm::StringRef name) {
  static_cast<void>(name.consume_front("struct ") || name.consume_front("class "));
  if (!type->getPointeeType().isNull()) type = type->getPointeeType();
  const clang::RecordDecl* record = type->getAsRecordDecl();
  if (record == nullptr || record->getDefinition() == nullptr) return nullptr;
  const auto is_its_alias = [&](const clang::Decl* declaration) {
    const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(declaration);
    return alias != nullptr && alias->getUnderlyingType()->getAsRecordDecl() == record &&
           is_named_by(*alias, name);
  };
  return is_named_by(*record, name) || llvm::any_of(record->getDeclContext()->decls(), is_its_alias)
             ? record->getDefinition()
             : nullptr;
}

bool has_member(const clang::RecordDecl& record, llvm::StringRef name) {
  const auto is_it = [&](const clang::Decl* declaration) {
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration);
    return named != nullptr && named->getIdentifier() != nullptr && named->getName() == name;
  };
  const auto* derived = llvm::dyn_cast<clang::CXXRecordDecl>(&record);
  if (derived == nullptr) return llvm::any_of(record.decls(), is_it);
  return !record.lookup(&record.getASTContext().Idents.get(name)).empty() ||
         llvm::any_of(derived->bases(), [&](const clang::CXXBaseSpecifier& base) {
           return has_member(*base.getType()->getAsRecordDecl(), name);
         });
}

/// Whether the object that `function` gets may lack its invariant: before it is set up, or after it is taken
/// down.
bool is_exempt(const FunctionDecl& function, bool is_on_return) {
  if (llvm::isa<clang::CXXDestructorDecl>(function)) return is_on_return;
  const std::string name = '_' + llvm::convertToSnakeFromCamelCase(function.getNameAsString()) + '_';
  const auto has = [&](const char* pattern) { return llvm::Regex(pattern).match(name); };
  if (has("_(is|has|can|needs|should|get|count)_")) return false;
  if (!is_on_return) return has("_((re)?init|initiali[sz]e|setup|create|reset)[0-9]*_");
  // `free_space` takes nothing down.
  return has("_(deinit|destroy|free|delete)_$") ||
         (has("^_(deinit|destroy|free|delete)_") && function.getReturnType()->isVoidType());
}

/// Whether `code` uses `variable` other than to read it.
bool may_change(const clang::Stmt* code, const clang::VarDecl& variable, bool is_read = false) {
  if (code == nullptr) return false;
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(code))
    return name->getDecl() == &variable && !is_read && !variable.getType().isConstQualified();
  const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(code);
  const bool reads =
      cast != nullptr
          ? is_read || cast->getCastKind() == clang::CK_LValueToRValue || cast->getType().isConstQualified()
          : is_read && llvm::isa<clang::ParenExpr, clang::MemberExpr, clang::ArraySubscriptExpr>(code);
  return llvm::any_of(code->children(),
                      [&](const clang::Stmt* part) { return may_change(part, variable, reads); });
}

/// A record that is passed by value may lie in memory, where the check would see what the call has left of
/// it.
bool loses_first_value(const FunctionDecl& function, const clang::ParmVarDecl& parameter) {
  const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function);
  const auto changes_it = [&](const clang::CXXCtorInitializer* one) {
    return may_change(one->getInit(), parameter);
  };
  return parameter.getType()->isRecordType() &&
         (may_change(function.getBody(), parameter) ||
          (constructor != nullptr && llvm::any_of(constructor->inits(), changes_it)));
}

bool has_chained_comparison(const clang::Stmt* code) {
  const auto as_comparison = [](const clang::Stmt* one) {
    const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(one);
    return operation != nullptr && operation->isRelationalOp() ? operation : nullptr;
  };
  if (code == nullptr) return false;
  const clang::BinaryOperator* comparison = as_comparison(code);
  return (comparison != nullptr && as_comparison(comparison->getLHS()->IgnoreImpCasts()) != nullptr) ||
         llvm::any_of(code->children(), has_chained_comparison);
}

/// Writes the checks for one contract and one function.
class CheckWriter {
 public:
  CheckWriter(const Contract& contract, const FunctionDecl& function)
      : contract_(contract), function_(function), context_(function.getASTContext()) {
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    if (method != nullptr && method->isImplicitObjectMemberFunction()) owner_ = method->getParent();
    const bool has_result = !function.getReturnType()->isVoidType();
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
      const bool keeps_name =
          contract.kind != Contract::Kind::invariant && !parameter->getName().empty() &&
          !(has_result && contract.kind == Contract::Kind::postcondition && parameter->getName() == "result");
      names_.push_back(keeps_name ? parameter->getNameAsString()
                                  : fmt::format("__logicov_p{}", names_.size()));
    }
  }

  /// Empty if the contract says nothing of that moment.
  [[nodiscard]] std::string condition(bool is_on_return) const {
    if (contract_.kind != Contract::Kind::invariant) {
      const bool applies = is_on_return == (contract_.kind == Contract::Kind::postcondition);
      return applies ? on_members_of(owner_, std::string(kSelf) + '.') : "";
    }
    const bool exempts = is_exempt(function_, is_on_return);
    std::vector<std::string> parts;
    const auto add = [&](clang::QualType type, const std::string& name) {
      const clang::RecordDecl* record = record_named(type, contract_.name);
      const bool is_const = !type->getPointeeType().isNull() && type->getPointeeType().isConstQualified();
      if (record == nullptr || (exempts && !is_const)) return;
      parts.push_back(type->isPointerType()
                          ? fmt::format("(!{} || ({}))", name, on_members_of(record, name + "->"))
                          : fmt::format("({})", on_members_of(record, name + '.')));
    };
    if (owner_ != nullptr && (is_on_return || !llvm::isa<clang::CXXConstructorDecl>(function_)))
      add(owner_type(), std::string(kSelf));
    for (std::size_t index = 0; index < names_.size(); ++index) {
      const clang::QualType type = function_.getParamDecl(index)->getType();
      if (!is_on_return || type->isPointerType() || type->isLValueReferenceType()) add(type, names_[index]);
    }
    if (is_on_return) add(function_.getReturnType(), "result");
    return fmt::to_string(fmt::join(parts, " && "));
  }

  [[nodiscard]] std::string definition(const std::string& name, const std::string& condition,
                                       bool is_on_return) const {
    const bool is_cpp = context_.getLangOpts().CPlusPlus;
    std::vector<std::string> parameters;
    if (owner_ != nullptr)
      parameters.push_back(
          declared(context_.getLValueReferenceType(owner_type().withConst()), std::string(kSelf)));
    for (std::size_t index = 0; index < names_.size(); ++index)
      parameters.push_back(declared(function_.getParamDecl(index)->getType(), names_[index]));
    std::string start;
    if (is_on_return) {
      parameters.emplace_back("void* __logicov_result");
      const clang::QualType type = function_.getReturnType();
      const clang::QualType held =
          type->isReferenceType() ? context_.getPointerType(type->getPointeeType()) : type;
      if (!type->isVoidType() && condition.find("result") != std::string::npos)
        start = fmt::format("{} = {}*({})__logicov_result;",
                            is_cpp ? "const auto& result" : declared(type, "result"),
                            type->isReferenceType() ? "*" : "", declared(context_.getPointerType(held), ""));
    }
    std::string text = fmt::format("{}int {}({}) {{ {} return (\n#line {} {:?}\n{}\n) ? 1 : 0; }}",
                                   is_cpp ? "extern \"C\" " : "", name,
                                   parameters.empty() ? "void" : fmt::to_string(fmt::join(parameters, ", ")),
                                   start, contract_.line, contract_.file, condition);
    for (const clang::DeclContext* scope = function_.getDeclContext(); scope != nullptr;
         scope = scope->getParent()) {
      const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope);
      if (space != nullptr && !space->isAnonymousNamespace())
        text = fmt::format("{}namespace {} {{ {} }}", space->isInline() ? "inline " : "",
                           space->getNameAsString(), text);
    }
    return text + '\n';
  }

  [[nodiscard]] std::uint32_t operands() const { return names_.size() + (owner_ != nullptr ? 1 : 0); }

 private:
  [[nodiscard]] clang::QualType owner_type() const { return type_declared_by(*owner_); }

  [[nodiscard]] std::string declared(clang::QualType type, const std::string& name) const {
    if (context_.getLangOpts().CPlusPlus) return spelled(context_, type, name);
    std::string text;
    llvm::raw_string_ostream stream(text);
    type.print(stream, context_.getPrintingPolicy(), name);
    return text;
  }

  /// The condition with `access` before each name that is a member of `record`.
  [[nodiscard]] std::string on_members_of(const clang::RecordDecl* record, const std::string& access) const {
    const std::string& text = contract_.condition;
    clang::Lexer lexer({}, context_.getLangOpts(), text.data(), text.data(), text.data() + text.size());
    std::string rewritten;
    int depth = 0;
    bool is_qualified = false;
    for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof);) {
      depth += static_cast<int>(token.is(tok::l_paren)) - static_cast<int>(token.is(tok::r_paren));
      if (depth < 0 || token.isOneOf(tok::semi, tok::hash, tok::equal, tok::l_brace, tok::r_brace,
                                     tok::plusplus, tok::minusminus))
        throw InputError(fmt::format("{}: `{}` is not a condition: it has a stray `{}`", contract_.origin(),
                                     text, tok::getPunctuatorSpelling(token.getKind())));
      const llvm::StringRef word(lexer.getBufferLocation() - token.getLength(), token.getLength());
      if (const auto named = llvm::find(names_, word);
          named != names_.end() && !is_qualified && contract_.kind == Contract::Kind::postcondition &&
          loses_first_value(function_, *function_.getParamDecl(named - names_.begin())))
        throw InputError(
            fmt::format("{}: `{}` may change its copy of `{}`, so a promise cannot name that parameter",
                        contract_.origin(), function_.getNameAsString(), word.str()));
      const bool is_free_name = token.is(tok::raw_identifier) && !is_qualified && record != nullptr &&
                                !llvm::is_contained(names_, word) &&
                                (word != "result" || contract_.kind != Contract::Kind::postcondition);
      if (is_free_name && has_member(*record, word)) {
        const bool is_scope = llvm::StringRef(lexer.getBufferLocation()).ltrim().starts_with("::");
        rewritten += is_scope ? spelled(context_, type_declared_by(*record)) + "::" : access;
      }
      rewritten += (is_free_name && word == "this" ? fmt::format("(&{})", kSelf) : word.str()) + ' ';
      is_qualified = token.isOneOf(tok::period, tok::arrow, tok::coloncolon);
    }
    if (depth != 0) throw InputError(fmt::format("{}: `{}` lacks a `)`", contract_.origin(), text));
    return rewritten;
  }

  const Contract& contract_;
  const FunctionDecl& function_;
  const clang::ASTContext& context_;
  const clang::RecordDecl* owner_ = nullptr;
  std::vector<std::string> names_;
};

bool stands_for(const FunctionDecl& function, const std::string& key, const FunctionKey& key_of,
                const Unit& unit) {
  if (key_of(function) == key) return true;
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  const bool is_mock = method != nullptr && unit.mocks.contains(method->getParent()->getNameAsString());
  return is_mock && llvm::any_of(method->overridden_methods(),
                                 [&](const clang::CXXMethodDecl* base) { return key_of(*base) == key; });
}

}  // namespace

std::vector<PlannedCheck> plan_checks(std::span<const Contract> contracts,
                                      std::span<const FunctionDecl* const> functions,
                                      std::span<FunctionDecl* const> subjects, const FunctionKey& key_of) {
  std::vector<PlannedCheck> planned;
  for (const Contract& contract : contracts) {
    std::set<const FunctionDecl*> seen;
    for (const FunctionDecl* declared : functions) {
      const FunctionDecl& function = declared->isDefined() ? *declared->getDefinition() : *declared;
      const bool applies =
          contract.kind == Contract::Kind::invariant
              ? function.isExternallyVisible() && function.getAccess() != clang::AS_private &&
                    function.getAccess() != clang::AS_protected && llvm::is_contained(subjects, &function)
              : is_named_by(function, contract.name);
      if (!applies || !seen.insert(function.getCanonicalDecl()).second) continue;
      const CheckWriter writer(contract, function);
      for (const bool is_on_return : {false, true}) {
        const std::string condition = writer.condition(is_on_return);
        if (condition.empty()) continue;
        const std::string symbol = assumption_name(fmt::format("contract_{}", planned.size()));
        planned.push_back({{.contract = contract,
                            .function_name = function.getQualifiedNameAsString(),
                            .is_on_return = is_on_return,
                            .check_symbol = symbol,
                            .operands = writer.operands()},
                           key_of(function),
                           writer.definition(symbol, condition, is_on_return)});
      }
    }
  }
  return planned;
}

void add_contracts(std::span<const PlannedCheck> planned, clang::CodeGenerator& generator,
                   std::span<FunctionDecl* const> subjects, const FunctionKey& key_of, Unit& unit) {
  const auto declaration_of = [&](llvm::StringRef symbol) {
    return llvm::dyn_cast_or_null<FunctionDecl>(generator.GetDeclForMangledName(symbol));
  };
  for (const PlannedCheck& one : planned) {
    const FunctionDecl* evaluation = declaration_of(one.check.check_symbol);
    if (evaluation == nullptr) continue;
    if (has_chained_comparison(evaluation->getBody()))
      throw InputError(
          fmt::format("{}: `{}` compares the truth of a comparison; write `a <= b && b <= c` for a range",
                      one.check.contract.origin(), one.check.contract.condition));
    ContractCheck& check = unit.contracts.emplace_back(one.check);
    const auto subject = std::ranges::find_if(
        subjects, [&](const FunctionDecl* function) { return key_of(*function) == one.key; });
    if (subject != subjects.end()) {
      check.subject = static_cast<FunctionId>(subject - subjects.begin());
      check.symbols = {unit.functions[*check.subject].symbol};
      add_pattern(*evaluation, check);
      continue;
    }
    for (const llvm::Function& function : generator.GetModule()->functions()) {
      const FunctionDecl* declaration = declaration_of(function.getName());
      if (declaration == nullptr || !stands_for(*declaration, one.key, key_of, unit)) continue;
      check.symbols.push_back(function.getName().str());
      const clang::SourceManager& sources = declaration->getASTContext().getSourceManager();
      check.has_stand_in |=
          declaration->isDefined() &&
          llvm::StringRef(sources.getPresumedLoc(declaration->getDefinition()->getLocation()).getFilename())
              .starts_with("logicov-piece-");
    }
  }
}

}  // namespace logicov::frontend
