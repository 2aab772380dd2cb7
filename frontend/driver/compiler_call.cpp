#include "frontend/driver/compiler_call.h"

#include <llvm/Option/ArgList.h>
#include <llvm/Support/CommandLine.h>

#include <filesystem>

#include "frontend/driver/clang_versions.h"
#include "model/error.h"

namespace logicov::frontend {
bool is_compiled_file(const std::filesystem::path& file) {
  return llvm::is_contained({".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CC", ".CPP", ".CXX"},
                            file.extension().string());
}

CompilerCall read_compiler_call(const std::vector<std::string>& words) {
  namespace options = clang_driver::options;
  llvm::BumpPtrAllocator allocator;
  llvm::SmallVector<const char*> pointers;
  for (const std::string& word : words) pointers.push_back(word.c_str());
  if (llvm::Error error = llvm::cl::ExpansionContext(allocator, llvm::cl::TokenizeGNUCommandLine)
                              .expandResponseFiles(pointers))
    throw InputError(llvm::toString(std::move(error)));

  CompilerCall call{{pointers.begin(), pointers.end()}};
  unsigned missing_index = 0;
  unsigned missing_count = 0;
  const llvm::opt::InputArgList list = clang_driver::getDriverOptTable().ParseArgs(
      pointers, missing_index, missing_count, llvm::opt::Visibility(options::ClangOption));
  call.only_preprocesses = list.hasArg(options::OPT_E);
  if (missing_count != 0 ||
      list.hasArg(options::OPT_E, options::OPT_M, options::OPT_MM, options::OPT_fsyntax_only,
                  options::OPT__analyze, options::OPT__precompile, options::OPT_emit_ast,
                  options::OPT__HASH_HASH_HASH))
    return call;

  std::string language = "none";
  for (const llvm::opt::Arg* argument : list) {
    const auto is = [&](auto... kinds) { return (argument->getOption().matches(kinds) || ...); };
    if (is(options::OPT_x)) language = argument->getValue();
    if (is(options::OPT_o)) call.output = argument->getValue();

    if (is(options::OPT_INPUT) && std::filesystem::is_regular_file(argument->getValue()) &&
        (language == "none" ? is_compiled_file(argument->getValue()) : language == "c" || language == "c++"))
      call.sources.push_back({argument->getIndex(), language});
    else if (is(options::OPT_INPUT))
      call.other_inputs.push_back(argument->getIndex());
    if (is(options::OPT_INPUT, options::OPT__DASH_DASH, options::OPT_x, options::OPT_o,
           options::OPT_Action_Group, options::OPT_M_Group, options::OPT_Link_Group, options::OPT_l,
           options::OPT_L, options::OPT_v, options::OPT_H, options::OPT_save_temps_EQ,
           options::OPT__serialize_diags))
      continue;
    llvm::opt::ArgStringList rendered;
    argument->render(list, rendered);
    // Only those that switch a warning off can decide whether the source compiles.
    if (is(options::OPT_W_Group) && !llvm::StringRef(rendered.front()).starts_with("-Wno-")) continue;
    if (is(options::OPT_D, options::OPT_U, options::OPT_I)) {
      call.flags.push_back(argument->getOption().getPrefixedName().str() + argument->getValue());
      continue;
    }
    call.flags.insert(call.flags.end(), rendered.begin(), rendered.end());
    if (is(options::OPT_target, options::OPT_m_Group, options::OPT__sysroot_EQ, options::OPT_ffreestanding,
           options::OPT_mbig_endian, options::OPT_mlittle_endian))
      call.target_flags.insert(call.target_flags.end(), rendered.begin(), rendered.end());
  }
  return call;
}

}  // namespace logicov::frontend
