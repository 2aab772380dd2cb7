#include "measure/build_folder.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>
#include "model/error.h"

namespace logicov::measure {

BuildFolder::BuildFolder() {
  llvm::SmallString<128> name;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("logicov", name)) {
    throw InputError("cannot make a temporary folder: " + error.message());
  }
  path_ = name.c_str();
}

BuildFolder::~BuildFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void BuildFolder::write(std::string_view name, std::string_view contents) const {
  if (!(std::ofstream(path_ / name, std::ios::binary) << contents << std::flush))
    throw InputError("cannot write " + *this / name);
}

std::string BuildFolder::read(std::string_view name) const {
  const auto contents = llvm::MemoryBuffer::getFile(*this / name);
  return contents ? (*contents)->getBuffer().str() : "";
}

BuildFolder::Outcome BuildFolder::run(const std::vector<std::string>& words, double seconds,
                                      const std::vector<std::string>& environment,
                                      const std::filesystem::path& folder,
                                      const std::function<void()>& prepare) const {
  std::vector<std::string> command{"/usr/bin/env", "-C", folder.string()};
  command.insert(command.end(), environment.begin(), environment.end());
  command.insert(command.end(), {"timeout", "--kill-after=1", fmt::format("{:.3f}", seconds)});
  command.insert(command.end(), words.begin(), words.end());
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });

  const std::string log = *this / "output.txt";
  std::filesystem::remove(log);
  const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (output < 0) throw InputError("cannot write " + log);
  const pid_t child = fork();
  if (child == 0) {
    constexpr int kCannotStart = 126;
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    try {
      if (prepare) prepare();
      execv(arguments.front(), arguments.data());
    } catch (const std::exception& error) {
      dprintf(STDERR_FILENO, "%s\n", error.what());
    }
    _exit(kCannotStart);
  }
  close(output);
  int status = 0;
  if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) != child)
    throw InputError(fmt::format("cannot run {}: {}", words.front(), std::generic_category().message(errno)));
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read("output.txt")};
}

}  // namespace logicov::measure
