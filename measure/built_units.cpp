#include "measure/built_units.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBuffer.h>

#include <fstream>

#include "model/error.h"
#include "model/paths.h"

namespace logicov::measure {
namespace {

namespace fs = std::filesystem;

void add_unit_lines(llvm::StringRef bytes, Traces& traces) {
  for (std::size_t at = bytes.find(kUnitLineStart); at != llvm::StringRef::npos;
       at = bytes.find(kUnitLineStart, at + 1)) {
    try {
      traces.add("", bytes.slice(at, bytes.find('\n', at) + 1), false);
    } catch (const InputError&) {
      continue;  // Any program may have such a string.
    }
  }
}

/// With link-time optimisation an object file is bitcode, in which strings are packed.
void add_unit_lines_of_bitcode(llvm::MemoryBufferRef bytes, Traces& traces) {
  llvm::LLVMContext context;
  llvm::Expected<std::unique_ptr<llvm::Module>> module = llvm::getLazyBitcodeModule(bytes, context);
  if (!module) return llvm::consumeError(module.takeError());
  for (const llvm::GlobalVariable& variable : (*module)->globals()) {
    const auto* data = variable.hasInitializer()
                           ? llvm::dyn_cast<llvm::ConstantDataArray>(variable.getInitializer())
                           : nullptr;
    if (data != nullptr) add_unit_lines(data->getRawDataValues(), traces);
  }
}

llvm::file_magic kind_of_file(const fs::path& file) {
  std::array<char, 32> start{};
  std::ifstream(file, std::ios::binary).read(start.data(), start.size());
  return llvm::identify_magic({start.data(), start.size()});
}

bool is_top_of_build(const fs::path& folder) {
  return std::ranges::any_of(std::array{"CMakeCache.txt", "config.status", "build.ninja"},
                             [&](const char* name) { return fs::exists(folder / name); });
}

}  // namespace

std::set<fs::path> build_folders_of(const Traces& traces) {
  std::set<fs::path> folders;
  for (const auto& [id, unit] : traces.units()) {
    if (!fs::exists(unit.directory)) continue;
    fs::path top = unit.directory;
    while (top.has_relative_path() && !is_top_of_build(top)) top = top.parent_path();
    // A build by Make alone compiles in the folders of its sources.
    const bool is_here = is_within(fs::current_path(), unit.directory);
    folders.insert(top.has_relative_path() ? top : is_here ? fs::current_path() : unit.directory);
  }
  return folders;
}

Traces units_built_in(const fs::path& folder) {
  using llvm::file_magic;
  Traces traces;
  fs::recursive_directory_iterator entries(folder, fs::directory_options::skip_permission_denied);
  for (const fs::directory_entry& entry : entries) {
    // Another build below this one has tests of its own.
    if (entry.path().filename() == ".git" ||
        (entry.is_directory() && fs::exists(entry.path() / "CMakeCache.txt")))
      entries.disable_recursion_pending();
    if (entry.is_symlink() || !entry.is_regular_file()) continue;
    const file_magic kind = kind_of_file(entry.path());
    if (!llvm::is_contained({file_magic::bitcode, file_magic::archive, file_magic::elf_relocatable,
                             file_magic::elf_executable, file_magic::elf_shared_object},
                            kind))
      continue;
    const auto bytes = llvm::MemoryBuffer::getFile(entry.path().string(), false, false);
    if (!bytes) throw InputError(entry.path().string() + ": " + bytes.getError().message());
    if (kind == file_magic::bitcode) add_unit_lines_of_bitcode(**bytes, traces);
    add_unit_lines((*bytes)->getBuffer(), traces);
  }
  return traces;
}

}  // namespace logicov::measure
