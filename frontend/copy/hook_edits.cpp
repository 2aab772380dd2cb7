#include "frontend/copy/hook_edits.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>

#include "frontend/copy/copied_type.h"
#include "frontend/driver/source_text.h"
#include "frontend/hardware/places.h"
#include "frontend/hardware/replaced_functions.h"

namespace logicov::frontend {
namespace {

using Pieces = TokenList::Pieces;

std::string quoted(const std::string& text) {
  std::string literal = "LOGICOV_NAME(\"";
  llvm::raw_string_ostream(literal).write_escaped(text);
  return literal + "\")";
}

/// The functions through which one register is read and written. Each is defined once.
class Accessors {
 public:
  std::string reader(const clang::ASTContext& context, const RegisterAccess& access) {
    const Shape shape = shape_of(context, access);
    return define(
        shape.type, "const volatile void* p",
        fmt::format(
            "return logicov_takes_script({0}, p, {1}) ? ({2})(logicov_read({0}, {1}, {3}) & {4}) : {5};",
            quoted(access.name), access.flags, shape.type, access.width, shape.mask, shape.place),
        shape.declaration);
  }

  std::string writer(const clang::ASTContext& context, const RegisterAccess& access) {
    const Shape shape = shape_of(context, access);
    return define(
        shape.type, fmt::format("const volatile void* p, {} value", shape.type),
        fmt::format(
            "if (!logicov_writes({}, p, {}, (unsigned long long)value & {})) {} = value; return value;",
            quoted(access.name), access.flags, shape.mask, shape.place),
        shape.declaration);
  }

  /// For `place sign= operand`. It gives the new value or, if `gives_old`, the one before.
  std::string updater(const clang::ASTContext& context, const RegisterAccess& access, llvm::StringRef sign,
                      const std::string& operand_type, bool gives_old) {
    const std::string type = shape_of(context, access).type;
    const std::string read = reader(context, access);
    return define(
        type, fmt::format("const volatile void* p, {} operand", operand_type),
        fmt::format("const {0} old = {1}(p), now = {2}(p, ({0})(old {3} operand)); return (void){4}, {5};",
                    type, read, writer(context, access), sign.str(), gives_old ? "now" : "old",
                    gives_old ? "old" : "now"),
        "");
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  struct Shape {
    std::string type;
    std::string mask;
    std::string place;        ///< The register in memory, by the pointer `p`.
    std::string declaration;  ///< What `place` needs.
  };

  static Shape shape_of(const clang::ASTContext& context, const RegisterAccess& access) {
    Shape shape{copied_type(context, access.place->getType()),
                fmt::format("{:#x}ULL", ~std::uint64_t{0} >> (64 - access.width))};
    if (!access.bit_field) {
      shape.place = "((volatile struct place*)p)->value";
      shape.declaration = fmt::format("struct __attribute__((packed)) place {{ {} value; }};", shape.type);
      return shape;
    }
    // Such a field is promoted to `int`, whatever its type.
    if (access.width < context.getIntWidth(context.IntTy) && !access.place->getType()->isBooleanType())
      shape.type = "int";
    const std::uint64_t offset = access.bit_field->offset;
    shape.place = fmt::format("((volatile struct place*)((volatile char*)p + {}))->value", offset / 8);
    shape.declaration =
        fmt::format("struct __attribute__((packed)) place {{ {}unsigned long long value : {}; }};",
                    offset % 8 == 0 ? "" : fmt::format("unsigned char : {}; ", offset % 8), access.width);
    return shape;
  }

  std::string define(const std::string& result, const std::string& parameters, const std::string& body,
                     const std::string& declaration) {
    const std::string rest = fmt::format("({}) {{ {} {} }}\n", parameters, declaration, body);
    const auto [entry, is_new] =
        names_.try_emplace(result + rest, fmt::format("logicov_access{}", names_.size()));
    if (is_new) text_ += fmt::format("static __inline__ {} {}{}", result, entry->second, rest);
    return entry->second;
  }

  std::map<std::string, std::string> names_;
  std::string text_;
};

class HookEditor {
 public:
  HookEditor(const Source& source, TokenList& tokens, std::set<HookedPlace>& places)
      : source_(source), tokens_(tokens), places_(places), replaced_(source) {}

  void edit(clang::FunctionDecl& function) {
    const clang::ASTContext& context = function.getASTContext();
    visit_evaluated(function, [&](clang::Stmt& code, bool is_value_used) {
      const auto note = [&](const char* kind, const std::string& name) {
        const clang::SourceManager& sources = context.getSourceManager();
        const clang::SourceLocation place = sources.getExpansionLoc(code.getBeginLoc());
        places_.insert(
            {path_of(sources, sources.getFileID(place)).lexically_proximate(std::filesystem::current_path()),
             sources.getSpellingLineNumber(place), kind, name});
      };
      if (const auto access = register_access_in(context, source_.target, code, is_value_used)) {
        edit_access(context, code, *access);
        note("register", access->name);
      } else if (clang::Stmt** body = endless_body_of(context, source_.target, code)) {
        edit_loop(**body);
        note("loop", function.getNameAsString());
      } else if (const std::optional<Assembly> assembly = assembly_in(source_.target, code)) {
        edit_assembly(context, code, *assembly);
        if (assembly->is_supported) note("assembly", assembly->text);
      } else if (const clang::DeclRefExpr* callee = replaced_.matching_callee(code, function);
                 callee != nullptr &&
                 ReplacedFunctions::can_be_replaced(*callee->getDecl()->getAsFunction())) {
        edit_callee(*callee);
        note("call", callee->getDecl()->getNameAsString());
      }
    });
  }

  [[nodiscard]] const std::string& accessors() const { return accessors_.text(); }

 private:
  /// The instances of a template share their text, and the first one edits it.
  void replace(const clang::Stmt& code, std::string_view kind, Pieces pieces) {
    const std::optional<TokenList::Range> range = tokens_.range_of(code.getSourceRange());
    if (range && edited_.emplace(range->first, range->last, kind).second)
      tokens_.replace(*range, std::move(pieces));
  }

  [[nodiscard]] TokenList::Piece text_of(const clang::Stmt& code) const {
    const std::optional<TokenList::Range> range = tokens_.range_of(code.getSourceRange());
    return range ? TokenList::Piece(*range) : TokenList::Piece("");
  }

  void edit_access(const clang::ASTContext& context, const clang::Stmt& code, const RegisterAccess& access) {
    const auto* assignment = llvm::dyn_cast<clang::BinaryOperator>(&code);
    const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&code);
    const clang::Expr& holder = access.bit_field ? *access.bit_field->holder : *access.place;
    const bool is_cpp_enumeration =
        context.getLangOpts().CPlusPlus && access.place->getType()->isEnumeralType();

    Pieces pieces{"("};
    if (is_cpp_enumeration) pieces.insert(pieces.end(), {"(__typeof__(", text_of(*access.place), "))"});
    if (step != nullptr) {
      pieces.emplace_back(
          accessors_.updater(context, access, step->isIncrementOp() ? "+" : "-", "int", step->isPostfix()));
    } else if (assignment == nullptr) {
      pieces.emplace_back(accessors_.reader(context, access));
    } else if (assignment->isCompoundAssignmentOp()) {
      pieces.emplace_back(accessors_.updater(context, access, assignment->getOpcodeStr().drop_back(),
                                             copied_type(context, assignment->getRHS()->getType()), false));
    } else {
      pieces.emplace_back(accessors_.writer(context, access));
    }
    pieces.insert(pieces.end(), {access.bit_field && holder.getType()->isPointerType() ? "((" : "(&(",
                                 text_of(holder), ")"});
    if (step != nullptr) pieces.emplace_back(", 1");
    if (assignment != nullptr) {
      const std::string cast =
          is_cpp_enumeration ? '(' + copied_type(context, access.place->getType()) + ')' : "";
      pieces.insert(pieces.end(), {", " + cast + "(", text_of(*assignment->getRHS()), ")"});
    }
    pieces.emplace_back("))");
    replace(code, "access", std::move(pieces));
  }

  /// The range of a statement leaves out its last semicolon, so no brace could be put after it.
  void edit_loop(const clang::Stmt& body) {
    const std::optional<TokenList::Range> range = tokens_.range_of(body.getSourceRange());
    if (range) replace(body, "loop", {"if (logicov_round(), 0) {} else", *range});
  }

  void edit_assembly(const clang::ASTContext& context, const clang::Stmt& code, const Assembly& assembly) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&code);
    if (assembly.text.empty()) return;
    if (!assembly.is_supported) {
      if (!source_.target.is_host())
        replace(code, "assembly", {call != nullptr ? "(__builtin_trap(), 0)" : "__builtin_trap()"});
      return;
    }
    Pieces pieces{"("};
    for (const clang::Expr* input : assembly.inputs) {
      const char* cast = input->getType()->isPointerType() ? "(__UINTPTR_TYPE__)" : "(unsigned long long)";
      pieces.insert(pieces.end(), {fmt::format("logicov_operand({}(", cast), text_of(*input), ")),"});
    }
    for (const clang::Expr* object : assembly.memory)
      pieces.insert(pieces.end(), {"logicov_operand((__UINTPTR_TYPE__)&(", text_of(*object), ")),"});
    pieces.emplace_back(fmt::format("logicov_assembly({}, {}, {:d})", quoted(assembly.text),
                                    assembly.inputs.size() + assembly.memory.size(),
                                    assembly.has_memory_outputs));
    const auto output = [&](clang::QualType type) {
      const unsigned width = context.getIntWidth(type);
      return fmt::format("(logicov_output({}, {}) & {:#x}ULL)", quoted(assembly.text), width,
                         ~std::uint64_t{0} >> (64 - width));
    };
    for (const clang::Expr* place : assembly.outputs)
      pieces.insert(pieces.end(), {", (void)((", text_of(*place), ") = (__typeof__(", text_of(*place),
                                   "))" + output(place->getType()) + ")"});
    if (call != nullptr && !call->getType()->isVoidType())
      pieces.emplace_back(
          fmt::format(", ({}){}", copied_type(context, call->getType()), output(call->getType())));
    pieces.emplace_back(")");
    replace(code, "assembly", std::move(pieces));
  }

  void edit_callee(const clang::DeclRefExpr& callee) {
    const clang::FunctionDecl& function = *callee.getDecl()->getAsFunction()->getFirstDecl();

    const std::string stub = std::string(kReplacedPrefix) + function.getNameAsString();
    replace(callee, "callee", {stub});
    const std::optional<TokenList::Range> range = tokens_.range_of(function.getSourceRange());
    if (!range || !declared_.insert(&function).second) return;
    tokens_.insert_after(function.doesThisDeclarationHaveABody()
                             ? range->last
                             : tokens_.next_outside_brackets(range->last + 1, clang::tok::semi),
                         fmt::format("extern {}__typeof__({}) {};",
                                     function.getASTContext().getLangOpts().CPlusPlus ? "\"C\" " : "",
                                     function.getNameAsString(), stub));
  }

  const Source& source_;
  TokenList& tokens_;
  std::set<HookedPlace>& places_;
  ReplacedFunctions replaced_;
  Accessors accessors_;
  std::set<std::tuple<std::size_t, std::size_t, std::string_view>> edited_;
  std::set<const clang::FunctionDecl*> declared_;
};

}  // namespace

std::string add_hooks(const Source& source, const std::vector<clang::FunctionDecl*>& definitions,
                      TokenList& tokens, std::set<HookedPlace>& places) {
  HookEditor editor(source, tokens, places);
  for (clang::FunctionDecl* function : definitions) editor.edit(*function);
  return editor.accessors();
}

}  // namespace logicov::frontend
