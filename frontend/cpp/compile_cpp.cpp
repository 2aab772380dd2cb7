#include "frontend/cpp/compile_cpp.h"
#include "model/text.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include "frontend/cpp/adapters.h"
#include "frontend/cpp/cpp_interface.h"
#include "frontend/instrument/generate.h"
#include "model/error.h"

namespace logicov::frontend {
namespace {

constexpr llvm::StringLiteral kPieceName = "harness-piece-";

constexpr std::string_view kLibraryPrelude = "#include <new>\n#include <utility>";
/// The compilers of small targets come without a C++ library.
constexpr std::string_view kBarePrelude = R"(namespace std {
template <class Type> __remove_reference_t(Type)&& move(Type&& value) { return (__remove_reference_t(Type)&&)value; }
template <class Type> const Type& as_const(Type& value) { return value; }
})";
constexpr std::string_view kPrelude = R"(

extern "C" {
bool __logicov_observing() noexcept;
void __logicov_note(const void*, unsigned long) noexcept;
void __logicov_in_bounds(const void*, unsigned long) noexcept;
void __logicov_inexact() noexcept;
void __logicov_unsupported() noexcept;
[[noreturn]] void __logicov_threw(int) noexcept;

}
[[noreturn]] void __logicov_escape();
template <class Type> using __logicov_type = Type;
template <class Action> struct __logicov_at_end { Action& action; ~__logicov_at_end() { action(); } };
)";

/// Those that are not written as macros usually are, and so may clash with any name.
std::vector<std::string> unruly_macros(const clang::Preprocessor& preprocessor) {
  const clang::SourceManager& sources = preprocessor.getSourceManager();
  std::vector<std::string> names;
  for (const auto& [identifier, history] : preprocessor.macros()) {
    const clang::MacroInfo* macro = preprocessor.getMacroInfo(identifier);
    const llvm::StringRef name = identifier->getName();
    if (macro == nullptr || macro->isUsedForHeaderGuard() || name.starts_with("_") ||
        sources.isInSystemHeader(macro->getDefinitionLoc()) ||
        sources.isWrittenInBuiltinFile(macro->getDefinitionLoc()))
      continue;
    if (name.size() <= 2 || name != name.upper()) names.push_back(name.str());
  }
  std::ranges::sort(names);
  return names;
}

bool compiles(Source source, const std::string& text) {
  source.text = text;
  try {
    parse(source, [](const Parsed& /*parsed*/) {});
  } catch (const InputError&) {
    return false;
  }
  return true;
}

/// A class is instantiated by asking for its size, and a function by taking its address.
std::string instantiating(const Source& source, const std::string& text, const std::string& name,
                          std::size_t number) {
  std::string as_class =
      fmt::format("\n#line 1 \"--instantiate\"\nstatic_assert(sizeof({}*) && sizeof({}));\n", name, name);
  if (compiles(source, text + as_class)) return as_class;
  return fmt::format("\n#line 1 \"--instantiate\"\nauto __logicov_instance{} = &{};\n", number, name);
}

/// Empties the pieces that lead to the `errors`, and says whether there were any.
bool drop_pieces(const std::vector<CompileError>& errors, Harness& harness) {
  bool has_dropped = false;
  for (const CompileError& error : errors) {
    for (llvm::StringRef origin : error.origins) {
      std::size_t number = 0;
      if (!origin.consume_front(kPieceName) || origin.getAsInteger(10, number)) continue;
      has_dropped |= !std::exchange(harness.pieces.at(number), {}).empty();
      harness.errors.try_emplace(number, error.message);
    }
  }
  return has_dropped;
}

std::string text_of(const Harness& harness, const std::vector<std::string>& macros,
                    const Toolchain& toolchain) {
  std::string text;
  for (const std::string& macro : macros) text += "\n#undef " + macro;
  const bool has_library =
      toolchain.command.empty() ||
      llvm::any_of(toolchain.flags, [](llvm::StringRef flag) { return flag.contains("/c++/"); });
  text += fmt::format("\n#line 1 \"harness\"\n{}{}", has_library ? kLibraryPrelude : kBarePrelude, kPrelude);
  for (std::size_t index = 0; index < harness.pieces.size(); ++index)
    text += fmt::format("#line 1 \"{}{}\"\n{}\n", kPieceName.str(), index, harness.pieces[index]);
  return text;
}

}  // namespace

Compiled compile_cpp(const Source& source) {
  Unit blank = source.blank_unit();
  blank.is_cpp = true;
  blank.linked = source.linked;
  std::string text = source.text ? *source.text : contents_of(source.compiled_file());
  const std::size_t own_size = source.host.empty() ? text.size() : ~std::size_t{0};
  text += "\n\n";
  for (const LinkedFile& linked : source.linked) {
    text +=
        fmt::format("#line 1 \"--link\"\n#define main logicov_linked_main\n#include \"{}\"\n#undef main\n",
                    std::filesystem::absolute(linked.file).string());
  }
  for (const std::string& name : source.instantiations)
    text += instantiating(source, text, name, text.size());

  Source extended = source;
  extended.text = text;
  Harness harness;
  if (!source.tests) {
    parse(extended, [&](const Parsed& parsed) {
      clang::ASTContext& context = parsed.compiler.getASTContext();
      harness = harness_for(context, inventory_of(context, own_size), source.assumptions);
      blank.macros = unruly_macros(parsed.compiler.getPreprocessor());
    });
  }

  for (;;) {
    extended.text =
        text + (source.tests ? *source.tests : text_of(harness, blank.macros, source.target.toolchain));
    Compiled compiled{.unit = blank};
    try {
      parse(extended, [&](const Parsed& parsed) {
        clang::ASTContext& context = parsed.compiler.getASTContext();
        const Inventory inventory = inventory_of(context, own_size);
        compiled.unit.idle_templates = inventory.idle_templates;
        // The host of a header may have one, which is no subject.
        compiled.unit.defines_main = !source.host.empty();
        generate(parsed, source, inventory.subjects, distinct_names(inventory.subjects), compiled,
                 [&](clang::CodeGenerator& generator) {
                   read_cpp_interface(context, generator, inventory.subjects, harness, compiled.unit);
                 });
      });
      return compiled;
    } catch (const CompileFailure& failure) {
      if (!drop_pieces(failure.errors(), harness)) throw;
    }
  }
}

}  // namespace logicov::frontend
