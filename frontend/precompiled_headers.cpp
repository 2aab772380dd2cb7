#include "frontend/precompiled_headers.h"

#include <clang/Basic/FileManager.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Serialization/ASTReader.h>
#include <clang/Serialization/PCHContainerOperations.h>

#include <filesystem>
#include <regex>

#include "model/text.h"

namespace logicov {
namespace {

/// The header that a precompiled one was made from. The latter need not exist if it is named after it.
std::string header_of(const std::filesystem::path& precompiled, const clang::FileSystemOptions& options) {
  const std::filesystem::path header = std::filesystem::path(precompiled).replace_extension();
  if (std::filesystem::is_regular_file(options.WorkingDir / header)) return header.string();
  clang::FileManager files(options);
  clang::DiagnosticsEngine ignored(new clang::DiagnosticIDs, new clang::DiagnosticOptions,
                                   new clang::IgnoringDiagConsumer);
  return clang::ASTReader::getOriginalSourceFile(precompiled.string(), files, clang::RawPCHContainerReader(),
                                                 ignored);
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
  // CMake's list of headers calls itself a system header, which would make all of them ones.
  const std::regex pragma(R"(#pragma \w+ system_header)");
  for (const std::string& name : options.Includes) {
    const std::filesystem::path file =
        invocation.getFileSystemOpts().WorkingDir / std::filesystem::path(name);
    if (file.stem() != "cmake_pch" || !std::filesystem::exists(file)) continue;
    options.addRemappedFile(
        name, llvm::MemoryBuffer::getMemBufferCopy(std::regex_replace(contents_of(file), pragma, ""), name)
                  .release());
  }
}

}  // namespace logicov
