#include "frontend/driver/build_macros.h"

#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>
#include <llvm/Support/Regex.h>

#include "frontend/driver/library_headers.h"

namespace logicov::frontend {
namespace {

constexpr std::array kCompilerMacros{
    "__GNUC__",          "__GNUC_MINOR__",  "__GNUC_PATCHLEVEL__", "__OPTIMIZE__",
    "__clang__",         "__clang_major__", "__clang_minor__",     "__clang_patchlevel__",
    "__clang_version__", "__llvm__",        "__has_feature",       "__has_extension"};

/// What the libraries of small targets define, and this machine's does not.
constexpr std::array kLibraryMacros{"__NEWLIB__", "_NEWLIB_VERSION", "__PICOLIBC__", "__AVR_LIBC_VERSION__",
                                    "__UCLIBC__"};

/// The least `__cplusplus` for which the comparison at the start of `text` is sure to go as in C++17.
long least_standard_at(const char* text) {
  constexpr long kCpp17 = 201703;
  llvm::SmallVector<llvm::StringRef> parts;
  long limit = 0;
  if (!llvm::Regex("^__cplusplus *([<>]=?) *([0-9]+)L? *($|[&|)/\r])")
           .match({text, std::strcspn(text, "\n")}, &parts) ||
      parts[2].getAsInteger(10, limit))
    return kCpp17;
  if (parts[1] == ">" || parts[1] == "<=") ++limit;
  return limit > kCpp17 ? 0 : limit;
}

class MacroRecorder : public clang::PPCallbacks {
 public:
  MacroRecorder(clang::Preprocessor& preprocessor, MacroUses& uses)
      : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()), uses_(uses) {}

  void MacroExpands(const clang::Token& token, const clang::MacroDefinition& definition,
                    clang::SourceRange range, const clang::MacroArgs* /*arguments*/) override {
    const llvm::StringRef name = token.getIdentifierInfo()->getName();
    if (name == "__FILE__" || name == "__BASE_FILE__") {
      const clang::SourceLocation place =
          name == "__FILE__" ? range.getEnd() : sources_.getLocForStartOfFile(sources_.getMainFileID());
      uses_.texts.insert({sources_.getPresumedLoc(place).getFilename()});
    } else if (name == "__DATE__" || name == "__TIME__" || name == "__TIMESTAMP__") {
      uses_.texts.insert({{"Feb 13 2009", true}, {"23:31:30", true}, {"Fri Feb 13 23:31:30 2009", true}});
    }
    uses_.asks_ndebug |= name == "assert";
    if (name == "__cplusplus" && !sources_.isInSystemHeader(sources_.getExpansionLoc(token.getLocation())))
      uses_.least_standard = std::max(
          uses_.least_standard,
          least_standard_at(sources_.getCharacterData(sources_.getSpellingLoc(token.getLocation()))));
    note(token, definition, preprocessor_.isParsingIfOrElifDirective());
  }

  void Defined(const clang::Token& token, const clang::MacroDefinition& definition,
               clang::SourceRange /*range*/) override {
    note(token, definition, true);
  }
  void Ifdef(clang::SourceLocation /*place*/, const clang::Token& token,
             const clang::MacroDefinition& definition) override {
    note(token, definition, true);
  }
  void Ifndef(clang::SourceLocation /*place*/, const clang::Token& token,
              const clang::MacroDefinition& definition) override {
    note(token, definition, true);
  }

 private:
  void note(const clang::Token& token, const clang::MacroDefinition& definition, bool is_in_condition) {
    const llvm::StringRef name = token.getIdentifierInfo()->getName();
    const bool tells_compiler =
        (name.starts_with("__") && llvm::is_contained(kCompilerMacros, name)) || name == "__VERSION__";
    if ((!is_in_condition && !tells_compiler) ||
        sources_.isInSystemHeader(sources_.getExpansionLoc(token.getLocation())))
      return;
    uses_.asks_ndebug |= name == "NDEBUG";
    uses_.asks_compiler |= tells_compiler;
    if (llvm::is_contained(kLibraryMacros, name)) uses_.host_macro = name.str();
    const clang::MacroInfo* macro = definition.getMacroInfo();
    if (macro == nullptr) return;
    if (name == "__VERSION__" || name == "__clang_version__") {
      const std::string literal = preprocessor_.getSpelling(macro->getReplacementToken(0));
      uses_.texts.insert({literal.substr(1, literal.size() - 2)});
    }
    if (is_in_condition && is_in_host_library(sources_, macro->getDefinitionLoc()))
      uses_.host_macro = name.str();
  }

  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  MacroUses& uses_;
};

class CompilerSwitch : public clang::PPCallbacks {
 public:
  explicit CompilerSwitch(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  void FileChanged(clang::SourceLocation place, FileChangeReason /*reason*/,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID /*previous*/) override {
    // The macros are there once the command line has been read.
    if (others_.empty() && !preprocessor_.isMacroDefined(std::string(kGccPrefix) + "__GNUC__")) return;
    for (std::size_t index = others_.size(); index < kCompilerMacros.size(); ++index)
      others_.push_back(macro_named(std::string(kGccPrefix) + kCompilerMacros[index]));
    const bool is_users = !clang::SrcMgr::isSystem(kind);
    if (std::exchange(is_gcc_, is_users) == is_users) return;
    for (const auto& [name, other] : llvm::zip(kCompilerMacros, others_)) {
      clang::IdentifierInfo* identifier = preprocessor_.getIdentifierInfo(name);
      clang::MacroInfo* const next = std::exchange(other, macro_named(name));
      if (next != nullptr) {
        preprocessor_.appendDefMacroDirective(identifier, next, place);
      } else if (other != nullptr) {
        preprocessor_.appendMacroDirective(
            identifier, new (preprocessor_.getPreprocessorAllocator()) clang::UndefMacroDirective(place));
      }
    }
  }

 private:
  clang::MacroInfo* macro_named(const std::string& name) {
    return preprocessor_.getMacroInfo(preprocessor_.getIdentifierInfo(name));
  }

  clang::Preprocessor& preprocessor_;
  std::vector<clang::MacroInfo*> others_;  ///< The definitions that are not in force. Null for none.
  bool is_gcc_ = false;
};

}  // namespace

void record_macro_uses(clang::Preprocessor& preprocessor, MacroUses& uses) {
  preprocessor.addPPCallbacks(std::make_unique<MacroRecorder>(preprocessor, uses));
}

std::vector<std::string> gcc_reading_flags() {
  // libstdc++ has the number of the GCC that it comes with.
  return {fmt::format("-D{}__GNUC__={}", kGccPrefix, _GLIBCXX_RELEASE),
          fmt::format("-D{}__GNUC_MINOR__=2", kGccPrefix),
          fmt::format("-D{}__GNUC_PATCHLEVEL__=0", kGccPrefix),
          fmt::format("-D{}__OPTIMIZE__=1", kGccPrefix)};
}

void read_as_gcc(clang::Preprocessor& preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<CompilerSwitch>(preprocessor));
}

}  // namespace logicov::frontend
