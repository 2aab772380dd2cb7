#include "project/copying.h"

#include <fmt/format.h>

#include "frontend/copy/derived_copy.h"
#include "frontend/driver/flags.h"
#include "model/error.h"
#include "project/files.h"

namespace logicov::project {
namespace {

/// As a rule of Make has it.
std::string in_rule(const std::filesystem::path& path) {
  std::string text;
  for (const char letter : path.string()) {
    if (letter == ' ' || letter == '#') text += '\\';
    if (letter == '$') text += '$';
    text += letter;
  }
  return text;
}

}  // namespace

void write_derived_copy(const CopyRequest& request) {
  frontend::Source source{.file = request.file,
                          .reads_as_gcc = request.reads_as_gcc,
                          .flags = request.flags,
                          .stubbed = request.stubbed};
  if (!request.header.empty()) source.host = std::exchange(source.file, request.header);

  if (!request.compiler.empty()) frontend::take_toolchain(request.compiler, source);
  frontend::settle_flags(source);
  if (!request.compiler.empty() && source.target.toolchain.command.empty())
    throw InputError(
        fmt::format("{}: its tests need the headers of `{}`, which is not installed or not on the PATH",
                    request.file.string(), request.compiler.front()));

  const frontend::DerivedCopy copy =
      frontend::derived_copy_of(source, {request.is_for_target, request.renews_statics});
  std::string rule = in_rule(std::filesystem::absolute(request.output)) + ':';
  for (const std::filesystem::path& input : copy.inputs) rule += " \\\n  " + in_rule(input);
  replace_file(request.output.string() + ".d", rule + '\n');
  replace_file(request.output, copy.text);
}

}  // namespace logicov::project
