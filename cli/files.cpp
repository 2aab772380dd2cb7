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

std::string read_if_there(const std::filesystem::path& file) {
  return std::filesystem::is_regular_file(file) ? read_file(file) : "";
}

std::filesystem::path whole_path(const std::filesystem::path& file) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(file));
}

std::filesystem::path short_path(const std::filesystem::path& file) {
  const std::filesystem::path near = whole_path(file).lexically_relative(std::filesystem::current_path());
  return *near.begin() == ".." ? whole_path(file) : near;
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
