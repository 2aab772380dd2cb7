#include "measure/build_traces.h"

#include <fmt/format.h>
#include <llvm/Support/Process.h>

#include <fstream>

#include "model/error.h"

namespace logicov::measure {

void announce(const TracedUnit& unit, const std::string& slot_line, const frontend::CompilerCall& call) {
  const auto write = [&](const std::filesystem::path& file) {
    std::ofstream stream(file, std::ios::binary);
    if (!(stream << unit.line() << slot_line << std::flush))
      throw InputError("cannot write " + file.string());
  };
  if (!slot_line.empty() && !call.output.starts_with("/dev/") && call.output != "-")
    write(fmt::format("{}{}{}{}", call.output, call.output.empty() ? "" : ".", unit.file.stem().string(),
                      kBuildTraceSuffix));
  const std::filesystem::path folder = llvm::sys::Process::GetEnv("LOGICOV_TRACE_DIR").value_or("");
  if (!folder.is_absolute()) return;
  std::filesystem::create_directories(folder);
  write(folder / fmt::format("{:016x}{}", unit.id(), kBuildTraceSuffix));
}

}  // namespace logicov::measure
