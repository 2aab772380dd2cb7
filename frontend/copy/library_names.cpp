#include "frontend/copy/library_names.h"

#include <clang/AST/ASTContext.h>
#include <clang/Frontend/CompilerInstance.h>
#include <fmt/format.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Regex.h>

#include "frontend/copy/copied_type.h"
#include "frontend/driver/library_headers.h"

namespace logicov::frontend {
namespace {

/// The arithmetic types of ISO C and POSIX.
constexpr const char* kHostTypes =
    "^((u?int(_least|_fast)?[0-9]+|u?int(ptr|max)|s?size|ptrdiff|wchar|wint|wctype|wctrans|char[0-9]+|time|"
    "clock|"
    "clockid|timer|sig_atomic|float|double|fpos|fenv|fexcept|off|mode|[pug]?id|dev|ino|nlink|blk(cnt|size)|"
    "key|"
    "s?useconds|sigset|pthread.*|u_int[0-9]+|register)_t|u_(char|short|int|long)|ushort|uint|ulong|atomic_.*|"
    "memory_order)$";

class LibraryNames {
 public:
  LibraryNames(const clang::ASTContext& context, const Target& target, const TokenList& tokens)
      : context_(context), target_(target) {
    for (const TokenList::Token& token : tokens.tokens()) used_.insert(token.text);
  }

  void add(const clang::Decl& declaration) {
    if (llvm::isa<clang::LinkageSpecDecl, clang::EnumDecl>(declaration)) {
      for (const clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).decls()) add(*member);
    }
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(&declaration);
    if (named == nullptr || named->getIdentifier() == nullptr || named->isImplicit()) return;
    const std::string name = named->getNameAsString();
    const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(named);
    if (!is_in_standard_header(target_, context_.getSourceManager(), named->getLocation())) {
      own_.insert(name);
      if (alias != nullptr) own_types_.insert(name);
    } else if (alias != nullptr && alias->getUnderlyingType()->isArithmeticType() && used_.contains(name) &&
               !host_types_.match(name)) {
      lacking_[name] = copied_type(context_, alias->getUnderlyingType());
    } else {
      standard_.insert(name);
    }
  }

  [[nodiscard]] std::string around(const std::string& includes) const {
    std::set<std::string> hidden = own_;
    std::string types;
    for (const auto& [name, type] : lacking_) {
      hidden.insert(name);
      if (!own_types_.contains(name)) types += fmt::format("typedef {} {};\n", type, name);
    }
    std::string before;
    std::string after;
    for (const std::string& name : hidden) {
      // C++ tests have read the host's headers before the copy. Reserved names steer those headers.
      if (includes.empty() || context_.getLangOpts().CPlusPlus ||
          (standard_.contains(name) && !own_types_.contains(name)) || name.starts_with('_'))
        continue;
      // The suite may have renamed a function by a macro of its own.
      before += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n#define {0} logicov_host_{0}\n", name);
      after += fmt::format("#undef {0}\n#pragma pop_macro(\"{0}\")\n", name);
    }
    return before + includes + after + types;
  }

 private:
  const clang::ASTContext& context_;
  const Target& target_;
  llvm::Regex host_types_{kHostTypes};
  llvm::StringSet<> used_;
  std::set<std::string> own_;
  std::set<std::string> own_types_;
  std::set<std::string> standard_;
  std::map<std::string, std::string> lacking_;
};

}  // namespace

std::string with_names_kept_apart(const std::string& includes, const Parsed& parsed, const Target& target,
                                  const TokenList& tokens) {
  LibraryNames names(parsed.compiler.getASTContext(), target, tokens);
  for (const clang::Decl* declaration : parsed.declarations) names.add(*declaration);
  return names.around(includes);
}

}  // namespace logicov::frontend
