#include "frontend/interface/assumptions.h"

#include <set>

#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "frontend/interface/spelling.h"
#include "model/error.h"

namespace logicov::frontend {
namespace {

using clang::FunctionDecl;
namespace tok = clang::tok;

/// The names in `expression` that are not members.
std::set<std::string> names_in(const clang::ASTContext& context, const std::string& expression) {
  clang::Lexer lexer({}, context.getLangOpts(), expression.data(), expression.data(),
                     expression.data() + expression.size());
  std::set<std::string> names;
  int depth = 0;
  bool after_member_access = false;
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof);) {
    depth += static_cast<int>(token.is(tok::l_paren)) - static_cast<int>(token.is(tok::r_paren));
    if (depth < 0 || token.isOneOf(tok::semi, tok::hash, tok::equal)) {
      throw InputError(fmt::format("the assumption `{}` is not a condition: it has a stray `{}`", expression,
                                   tok::getPunctuatorSpelling(token.getKind())));
    }
    if (token.is(tok::raw_identifier) && !after_member_access) names.insert(token.getRawIdentifier().str());
    after_member_access = token.isOneOf(tok::period, tok::arrow);
  }
  return names;
}

bool has_parameter(const FunctionDecl* function, const std::string& name) {
  return llvm::any_of(function->parameters(),
                      [&](const clang::ParmVarDecl* one) { return one->getName() == name; });
}

/// In C++, a private type gives way to one that is passed as it is.
std::string declaration_of(const clang::ASTContext& context, const clang::ParmVarDecl& parameter) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  clang::QualType type = parameter.getType();
  if (!context.getLangOpts().CPlusPlus) {
    parameter.print(stream);
    return text;
  }
  if (!is_nameable(type)) {
    const auto* enumeration = llvm::dyn_cast_or_null<clang::EnumDecl>(type->getAsTagDecl());
    type = enumeration != nullptr ? enumeration->getIntegerType() : context.VoidPtrTy;
  }
  return spelled(context, type, parameter.getNameAsString());
}

}  // namespace

std::string assumption_name(const std::string& function) {
  return "__logicov_assume_" + function;
}

bool Assumptions::Condition::fits(const FunctionDecl* function) const {
  return llvm::all_of(parameters, [&](const std::string& name) { return has_parameter(function, name); });
}

Assumptions::Assumptions(const clang::ASTContext& context, std::vector<FunctionDecl*> subjects,
                         const std::vector<std::string>& conditions)
    : context_(context), subjects_(std::move(subjects)) {
  for (const std::string& text : conditions) {
    Condition& condition = conditions_.emplace_back(Condition{text, names_in(context, text)});
    std::erase_if(condition.parameters, [&](const std::string& name) {
      return llvm::none_of(subjects_,
                           [&](const FunctionDecl* subject) { return has_parameter(subject, name); });
    });
    if (llvm::none_of(subjects_, [&](const FunctionDecl* subject) { return condition.fits(subject); }))
      throw InputError(
          fmt::format("no function has all the parameters that the assumption `{}` names", text));
  }
}

bool Assumptions::bind(const FunctionDecl& function) const {
  return llvm::any_of(conditions_, [&](const Condition& condition) { return condition.fits(&function); });
}

std::string Assumptions::definition(const FunctionDecl& function, const std::string& name) const {
  std::string body;
  std::set<std::string> named;
  for (const Condition& condition : conditions_) {
    if (!condition.fits(&function)) continue;
    body += fmt::format(" && (\n#line 1 \"--assume\"\n{}\n)", condition.text);
    named.insert(condition.parameters.begin(), condition.parameters.end());
  }
  std::vector<std::string> parameters;
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    if (named.empty()) break;
    parameters.push_back(declaration_of(context_, *parameter));
    named.erase(parameter->getNameAsString());
  }
  if (parameters.empty()) parameters.emplace_back("void");
  return fmt::format("int {}({}) {{ return 1{}; }}\n", name, fmt::join(parameters, ", "), body);
}

std::string Assumptions::c_functions() const {
  std::string text = "\n\n#if __INCLUDE_LEVEL__ == 0\n";
  for (const FunctionDecl* subject : subjects_) {
    if (bind(*subject)) text += definition(*subject, assumption_name(subject->getNameAsString()));
  }
  return text + "#endif\n";
}

}  // namespace logicov::frontend
