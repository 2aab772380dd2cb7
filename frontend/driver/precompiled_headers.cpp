#include "frontend/driver/precompiled_headers.h"

#include <clang/Basic/FileManager.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Serialization/ASTReader.h>
#include <clang/Serialization/PCHContainerOperations.h>

#include <filesystem>
#include <regex>

#include "frontend/driver/clang_versions.h"
#include "model/text.h"

namespace logicov::frontend {
namespace {

/// The header that a precompiled one was made from. The latter need not exist if it is named after it.
std::string header_of(const std::filesystem::path& precompiled, const clang::FileSystemOptions& options) {
  const std::filesystem::path header = std::filesystem::path(precompiled).replace_extension();
  if (std::filesystem::is_regular_file(options.WorkingDir / header)) return header.string();
  clang::FileManager files(options);
  const DiagnosticOptionsOwner defaults(new clang::DiagnosticOptions);
  clang::IgnoringDiagConsumer ignored;
  return clang::ASTReader::getOriginalSourceFile(precompiled.string(), files, clang::RawPCHContainerReader(),
                                                 *new_diagnostics(defaults, ignored));
}

}  // namespace

void read_precompiled_headers_as_text(clang::CompilerInvocation& invocation) {
  clang::PreprocessorOptions& options = invocation.getPreprocessorOpts();
  if (!options.ImplicitPCHInclude.empty()) {
    const std::string header = header_of(options.ImplicitPCHInclude, invocation.getFileSystemOpts());
    if (header.empty()) return;  // Clang will say what is wrong with it.
    options.ImplicitPCHInclude.clear();
    if (!llvm::is_contained(options.Includes, header))
      options.Includes.insert(options.Includes.begin(), header);
  }
}

std::vector<std::string> without_cmake_pch(const std::vector<std::string>& words,
                                           const std::filesystem::path& directory) {
  const std::regex inclusion(R"(#include ["<](.*)[">])");
  std::vector<std::string> result;
  for (const std::string& word : words) {
    const std::filesystem::path file = directory / word;
    const auto option =
        std::find_if(result.rbegin(), result.rend(), [](const std::string& one) { return one != "-Xclang"; });
    const bool is_list = option != result.rend() && *option == "-include" && std::filesystem::exists(file);
    if (!is_cmake_pch(file) || (!is_list && (option == result.rend() || *option != "-include-pch"))) {
      result.push_back(word);
      continue;
    }
    result.erase(std::prev(option.base()), result.end());
    if (!result.empty() && result.back() == "-Xclang") result.pop_back();
    const std::string text = is_list ? contents_of(file) : "";
    for (std::sregex_iterator match(text.begin(), text.end(), inclusion), end; match != end; ++match)
      result.insert(result.end(), {"-include", match->str(1)});
  }
  return result;
}

}  // namespace logicov::frontend
