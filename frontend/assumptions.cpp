#include "frontend/assumptions.h"

#include <set>

#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <fmt/format.h>

#include "model/error.h"

namespace logicov {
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

std::string parameter_list(const FunctionDecl& function) {
  std::string list;
  llvm::raw_string_ostream stream(list);
  llvm::interleaveComma(function.parameters(), stream,
                        [&](const clang::ParmVarDecl* one) { one->print(stream); });
  return list.empty() ? "void" : list;
}

}  // namespace

std::string assumption_name(const std::string& function) {
  return "__logicov_assume_" + function;
}

std::vector<std::vector<std::string>> assumptions_by_subject(const clang::ASTContext& context,
                                                             const std::vector<FunctionDecl*>& subjects,
                                                             const std::vector<std::string>& assumptions) {
  std::vector<std::vector<std::string>> conditions(subjects.size());
  for (const std::string& assumption : assumptions) {
    std::set<std::string> parameters = names_in(context, assumption);
    std::erase_if(parameters, [&](const std::string& name) {
      return llvm::none_of(subjects,
                           [&](const FunctionDecl* subject) { return has_parameter(subject, name); });
    });
    bool fits_any = false;
    for (std::size_t index = 0; index < subjects.size(); ++index) {
      if (llvm::all_of(parameters,
                       [&](const std::string& name) { return has_parameter(subjects[index], name); })) {
        conditions[index].push_back(assumption);
        fits_any = true;
      }
    }
    if (!fits_any) {
      throw InputError(
          fmt::format("no function has all the parameters that the assumption `{}` names", assumption));
    }
  }

  return conditions;
}

std::string assumption_functions(const clang::ASTContext& context, const std::vector<FunctionDecl*>& subjects,
                                 const std::vector<std::string>& assumptions) {
  const auto conditions = assumptions_by_subject(context, subjects, assumptions);
  std::string text = "\n\n#if __INCLUDE_LEVEL__ == 0\n";
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    if (conditions[index].empty()) continue;
    text += fmt::format("int {}({}) {{ return 1", assumption_name(subjects[index]->getNameAsString()),
                        parameter_list(*subjects[index]));
    for (const std::string& condition : conditions[index])
      text += fmt::format(" && (\n#line 1 \"--assume\"\n{}\n)", condition);
    text += "; }\n";
  }
  return text + "#endif\n";
}

}  // namespace logicov
