#include "frontend/compile.h"

#include <clang/AST/ASTContext.h>
#include <clang/Frontend/CompilerInstance.h>
#include <fmt/format.h>

#include "frontend/assumptions.h"
#include "frontend/cpp/compile_cpp.h"
#include "frontend/generate.h"
#include "frontend/interface.h"
#include "frontend/linking.h"
#include "frontend/parse.h"
#include "model/error.h"

namespace logicov {
namespace {

void generate_c(const Parsed& parsed, const Source& source, Compiled& compiled) {
  const std::vector<clang::FunctionDecl*> subjects = subjects_of(parsed);
  std::vector<std::string> names;
  names.reserve(subjects.size());
  for (const clang::FunctionDecl* subject : subjects) names.push_back(subject->getNameAsString());
  generate(parsed, source, subjects, names, compiled, [&](clang::CodeGenerator& generator) {
    read_interface(parsed.compiler.getASTContext(), generator, subjects, compiled.unit);
  });
}

}  // namespace

Compiled compile(const Source& source) {
  if (!source.text && !std::filesystem::is_regular_file(source.file)) {
    const bool is_folder = std::filesystem::is_directory(source.file);
    throw InputError(fmt::format("{}: {}", source.file.string(), is_folder ? "is a folder" : "no such file"));
  }
  if (is_cpp(source)) return compile_cpp(source);
  if (!source.instantiations.empty())
    throw InputError(fmt::format("{}: is C, which has no templates", source.file.string()));

  Source extended = source;
  if (!source.assumptions.empty()) {
    parse(source, [&](const Parsed& parsed) {
      extended.text =
          with_assumptions(parsed.compiler.getASTContext(), subjects_of(parsed), source.assumptions);
    });
  }
  Compiled compiled{.unit = {.file = source.file,
                             .directory = source.directory,
                             .flags = source.flags,
                             .assumptions = source.assumptions}};
  parse(extended, [&](const Parsed& parsed) { generate_c(parsed, extended, compiled); });
  if (!compiled.module) throw InputError(fmt::format("{}: is not a C source file", source.file.string()));
  for (const std::filesystem::path& file : source.linked) {
    link(compiled,
         compile({.file = file, .flags = source.flags, .directory = source.directory, .readings = {}}));
  }
  return compiled;
}

bool is_source_file(const std::filesystem::path& file) {
  return file.extension() == ".c" || file.extension() == ".h" || is_cpp({.file = file});
}

}  // namespace logicov
