#include "cli/files.h"

#include <fmt/format.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include "model/error.h"

namespace logicov {

std::string read_file(const std::filesystem::path& file) {
  const auto contents = llvm::MemoryBuffer::getFileOrSTDIN(file.string());
  if (!contents) throw InputError(fmt::format("{}: {}", file.string(), contents.getError().message()));
  return (*contents)->getBuffer().str();
}

void replace_file(const std::filesystem::path& file, const std::string& text) {
  llvm::Error error =
      llvm::writeToOutput(std::filesystem::absolute(file).string(), [&](llvm::raw_ostream& stream) {
        stream << text;
        return llvm::Error::success();
      });
  if (error) throw InputError("cannot write " + llvm::toString(std::move(error)));
}

}  // namespace logicov
