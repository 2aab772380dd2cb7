#include "frontend/driver/target.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "frontend/driver/clang_versions.h"
#include "frontend/driver/system_paths.h"

namespace logicov::frontend {
namespace {

constexpr std::string_view kStandInFolder = "/logicov/include";

/// This machine's C library serves, since the models and the tests know it. Its integer types of fixed width
/// are fixed to this machine, though, so Clang's take their place.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> with_stand_in_headers(const std::string& resources) {
  const auto headers = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto add = [&](const char* name, const std::string& text) {
    headers->addFile(fmt::format("{}/{}", kStandInFolder, name), 0,
                     llvm::MemoryBuffer::getMemBufferCopy(text));
  };
  std::string integers = fmt::format(
      "#pragma push_macro(\"__STDC_HOSTED__\")\n#undef __STDC_HOSTED__\n#define __STDC_HOSTED__ 0\n"
      "#include \"{}/include/stdint.h\"\n#pragma pop_macro(\"__STDC_HOSTED__\")\n",
      resources);
  // glibc has types of these names.
  for (const int width : {8, 16, 32, 64})
    integers += fmt::format("#undef __int_least{0}_t\n#undef __uint_least{0}_t\n", width);
  add("stdint.h", integers);
  for (const char* name : {"bits/stdint-intn.h", "bits/stdint-uintn.h"}) add(name, "#include <stdint.h>\n");
  for (const char* name : {"gnu/stubs-32.h", "gnu/stubs-x32.h"}) add(name, "");
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  files->pushOverlay(headers);
  return files;
}

}  // namespace

std::optional<MachineKind> describe_machine(const std::vector<std::string>& flags, bool is_for_cpp) {
  std::vector<const char*> words{LOGICOV_CLANG, "-fsyntax-only", "-w", "-x", is_for_cpp ? "c++" : "c", "-"};
  for (const std::string& flag : flags) words.push_back(flag.c_str());
  clang::DiagnosticConsumer counter;
  const DiagnosticOptionsOwner options(new clang::DiagnosticOptions);
  const auto diagnostics = new_diagnostics(options, counter);
  const auto invocation = clang::createInvocation(words, {.Diags = diagnostics});
  if (!invocation) return std::nullopt;
  const llvm::IntrusiveRefCntPtr target = new_target(*invocation, *diagnostics);
  if (!target || diagnostics->hasErrorOccurred()) return std::nullopt;
  return MachineKind{target->getTriple().str(), target->isBigEndian(),
                     invocation->getLangOpts().CharIsSigned != 0};
}

bool is_this_machine(const std::string& triple) {
  const llvm::Triple kind(llvm::Triple::normalize(triple));
  return kind.getArch() == llvm::Triple::x86_64 && kind.isOSLinux() && !kind.isX32();
}

bool is_in_host_library(const clang::SourceManager& sources, clang::SourceLocation place) {
  const clang::FileEntry* file = sources.getFileEntryForID(sources.getFileID(sources.getSpellingLoc(place)));
  if (file == nullptr) return false;
  const std::string path = as_system_path(file->tryGetRealPathName());
  return path.starts_with("/usr/include/") && !path.starts_with("/usr/include/clang/") &&
         path.find("/c++/") == std::string::npos;
}

std::vector<std::string> emulation_flags() {
  return {"-isystem", std::string(kStandInFolder)};
}

void emulate(clang::CompilerInstance& compiler, clang::CompilerInstance& target,
             clang::FrontendAction& action) {
  if (!target.createTarget() || !compiler.createTarget()) return;
  read_from(target, llvm::vfs::getRealFileSystem());
  target.createPreprocessor(clang::TU_Complete);

  clang::TransferrableTargetInfo& sizes = compiler.getTarget();
  const clang::TransferrableTargetInfo ours = sizes;
  sizes = target.getTarget();
  sizes.PointerWidth = ours.PointerWidth;
  sizes.PointerAlign = ours.PointerAlign;

  read_from(compiler, with_stand_in_headers(compiler.getHeaderSearchOpts().ResourceDir));
  if (!action.BeginSourceFile(compiler, compiler.getFrontendOpts().Inputs.front())) return;
  // libstdc++ counts on the first. An assertion about a layout may not hold with our pointers.
  const std::string macros =
      compiler.getLangOpts().CPlusPlus
          ? "#define _GNU_SOURCE 1\n#define static_assert(...) static_assert(true || (__VA_ARGS__))\n"
          : "#define _Static_assert(...) _Static_assert(1, \"\")\n";
  compiler.getPreprocessor().setPredefines(macros + target.getPreprocessor().getPredefines());
  // This lets C++ cast our pointers to the target's `uintptr_t`. It comes too late to bring keywords with it.
  if (compiler.getLangOpts().CPlusPlus) compiler.getLangOpts().MicrosoftExt = true;
  llvm::consumeError(action.Execute());
  action.EndSourceFile();
}

std::map<std::string, unsigned> sizes_unlike_ours(const clang::ASTContext& context) {
  std::map<std::string, unsigned> sizes;
  const auto compare = [&](const char* name, clang::QualType type, std::size_t ours) {
    const auto size = static_cast<unsigned>(context.getTypeSizeInChars(type).getQuantity());
    if (size != ours) sizes[name] = size;
  };
  compare("int", context.IntTy, sizeof(int));
  compare("long", context.LongTy, sizeof(long));
  compare("size_t", context.getSizeType(), sizeof(std::size_t));
  compare("void*", context.getIntPtrType(), sizeof(void*));
  compare("wchar_t", context.getWideCharType(), sizeof(wchar_t));
  compare("double", context.DoubleTy, sizeof(double));
  compare("long double", context.LongDoubleTy, sizeof(long double));
  return sizes;
}

}  // namespace logicov::frontend
