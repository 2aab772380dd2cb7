#include "frontend/driver/target.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/MacroBuilder.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>
#include <llvm/ADT/StringExtras.h>

#include "frontend/driver/clang_versions.h"

namespace logicov::frontend {
namespace {

std::vector<std::string> macros_of(const clang::TargetInfo& target, const clang::LangOptions& language) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  clang::MacroBuilder builder(stream);
  target.getTargetDefines(language, builder);
  std::vector<std::string> names;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    if (line.consume_front("#define ")) names.push_back(line.substr(0, line.find_first_of(" (")).str());
  }
  return names;
}

VariadicConvention variadic_convention_of(const llvm::Triple& triple) {
  using enum VariadicConvention::List;
  switch (triple.getArch()) {
    case llvm::Triple::x86_64: return {triple.isOSWindows() || triple.isX32() ? unknown : x86_64, 8, 16};
    case llvm::Triple::aarch64:
      return {triple.isOSDarwin() || triple.isOSWindows() ? unknown : aarch64, 8, 16};
    case llvm::Triple::ppc: return {triple.isOSBinFormatELF() ? powerpc : unknown, 4, 8};
    case llvm::Triple::arm:
    case llvm::Triple::armeb:
    case llvm::Triple::thumb:
    case llvm::Triple::thumbeb:
    case llvm::Triple::riscv32: return {triple.isOSBinFormatELF() ? pointer : unknown, 4, 8};
    case llvm::Triple::riscv64: return {pointer, 8, 16};
    case llvm::Triple::x86: return {pointer, 4, 4};
    case llvm::Triple::avr:
    case llvm::Triple::msp430: return {pointer, 2, 1};
    default: return {unknown};
  }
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
  return MachineKind{target->getTriple().str(),
                     invocation->getLangOpts().CharIsSigned != 0,
                     macros_of(*target, invocation->getLangOpts()),
                     {{"__SIZEOF_INT__", target->getIntWidth() / 8},
                      {"__SIZEOF_LONG__", target->getLongWidth() / 8},
                      {"__SIZEOF_POINTER__", target->getPointerWidth(clang::LangAS::Default) / 8},
                      {"__SIZEOF_DOUBLE__", target->getDoubleWidth() / 8},
                      {"__SIZEOF_LONG_DOUBLE__", target->getLongDoubleWidth() / 8}}};
}

bool is_this_machine(const std::string& triple) {
  const llvm::Triple kind(llvm::Triple::normalize(triple));
  return kind.getArch() == llvm::Triple::x86_64 && kind.isOSLinux() && !kind.isX32();
}

void describe_target(const clang::ASTContext& context, Target& target) {
  target.pointer_width = context.getTypeSize(context.VoidPtrTy);
  target.int_width = context.getTypeSize(context.IntTy);
  target.double_width = context.getTypeSize(context.DoubleTy);
  target.is_big_endian = context.getTargetInfo().isBigEndian();
  target.variadic = variadic_convention_of(context.getTargetInfo().getTriple());
  const auto compare = [&](const char* name, clang::QualType type, std::size_t ours) {
    const auto size = static_cast<unsigned>(context.getTypeSizeInChars(type).getQuantity());
    if (size != ours) target.sizes[name] = size;
  };
  compare("int", context.IntTy, sizeof(int));
  compare("long", context.LongTy, sizeof(long));
  compare("size_t", context.getSizeType(), sizeof(std::size_t));
  compare("void*", context.VoidPtrTy, sizeof(void*));
  compare("wchar_t", context.getWideCharType(), sizeof(wchar_t));
  compare("double", context.DoubleTy, sizeof(double));
  compare("long double", context.LongDoubleTy, sizeof(long double));
}

}  // namespace logicov::frontend
