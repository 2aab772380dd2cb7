#include "measure/workshop.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

#include <fstream>

#include <fmt/format.h>
#include "model/error.h"

namespace logicov {

Workshop::Workshop() {
  llvm::SmallString<128> name;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("logicov", name)) {
    throw InputError("cannot make a temporary folder: " + error.message());
  }
  path_ = name.c_str();
}

Workshop::~Workshop() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void Workshop::write(std::string_view name, std::string_view contents) const {
  if (!(std::ofstream(path_ / name, std::ios::binary) << contents << std::flush))
    throw InputError("cannot write " + *this / name);
}

std::string Workshop::read(std::string_view name) const {
  const auto contents = llvm::MemoryBuffer::getFile(*this / name);
  return contents ? (*contents)->getBuffer().str() : "";
}

Workshop::Outcome Workshop::run(const std::vector<std::string>& words, double seconds,
                                const std::vector<std::string>& environment,
                                const std::filesystem::path& folder) const {
  const std::string log = *this / "output.txt";
  std::filesystem::remove(log);
  // LLVM's own time limit uses a signal, which threads cannot share.
  const std::string limit = fmt::format("{:.3f}", seconds);
  std::vector<llvm::StringRef> arguments{"/usr/bin/env", "-C", folder.native()};
  arguments.insert(arguments.end(), environment.begin(), environment.end());
  arguments.insert(arguments.end(), {"timeout", "--kill-after=1", limit});
  arguments.insert(arguments.end(), words.begin(), words.end());
  std::string error;
  const int status = llvm::sys::ExecuteAndWait(arguments.front(), arguments, std::nullopt,
                                               {llvm::StringRef(), log, log}, 0, 0, &error);
  return {status, read("output.txt") + error};
}

}  // namespace logicov
