// Compiles a source as the user's own build does, but with probes.
#pragma once

#include "frontend/compile.h"
#include "frontend/driver/parse.h"

namespace clang {
class FunctionDecl;
}

namespace logicov::frontend {

/// A function template, or a method of a class template.
struct TemplateDefinition {
  std::filesystem::path file;
  std::string name;
  std::uint32_t line = 0;  ///< On which its body starts.
  std::uint32_t column = 0;
  bool is_constexpr = false;
};

/// Paths are canonical. Of the unit's interface only the subjects are described.
struct NativeCompilation : Compiled {
  std::vector<TemplateDefinition> templates;
  std::set<std::filesystem::path> test_files;  ///< They define tests, so they have no subjects.
  /// The text of each file that the source includes, unless it is the machine's own.
  std::map<std::filesystem::path, std::string> included;
};

enum class NativeScope {
  file,      ///< The subjects are the functions of `Source::file`.
  included,  ///< And those of each file that it includes, but for system headers and test frameworks.
};

/// Gives `compilation` all but its unit and its module.
std::vector<clang::FunctionDecl*> native_subjects(const Parsed& parsed, NativeScope scope,
                                                  NativeCompilation& compilation);

NativeCompilation compile_natively(Source source, NativeScope scope);

}  // namespace logicov::frontend
