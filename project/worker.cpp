#include "project/worker.h"

#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <llvm/Support/raw_ostream.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/error.h"

namespace logicov::project {
namespace {

nlohmann::json message_of(const Job& job, const JobContext& context) {
  try {
    return {{"result", job.work(context)}};
  } catch (const InputError& error) {
    return {{"refusal", error.what()}};
  } catch (const std::filesystem::filesystem_error& error) {
    return {{"refusal", fmt::format("{}: {}", error.path1().string(), error.code().message())}};
  } catch (const std::exception& error) {
    return {{"fault", error.what()}};
  }
}

}  // namespace

Worker::Worker(Job job, double share) : job_(std::move(job)) {
  std::array<int, 2> ends{};
  std::fflush(nullptr);
  const pid_t parent = getpid();
  pid_ = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  if (pid_ == 0) serve(parent, ends[1], share);
  close(ends[1]);
  pipe_ = ends[0];
}
Worker::~Worker() {
  close(pipe_);
  if (pid_ == 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

bool Worker::receive() {
  std::array<char, 1U << 16U> buffer;
  const ssize_t count = read(pipe_, buffer.data(), buffer.size());
  if (count > 0) bytes_.append(buffer.data(), static_cast<std::size_t>(count));
  return count != 0;
}

/// A limit on the address space would not do, since the stack and the libraries reserve far more than they
/// use.
void Worker::limit_to(std::size_t mebibytes) {
  std::size_t size = 0;
  std::size_t resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid_)) >> size >> resident;
  if (resident * static_cast<std::size_t>(getpagesize()) <= mebibytes << 20U) return;
  overrun_ = fmt::format("it needs more than the {} MiB of --memory", mebibytes);
  kill(pid_, SIGKILL);
}

void Worker::stop_if_late() {
  if (*mark_ >= 0 || std::chrono::steady_clock::now() < job_.mark_by) return;
  is_late_ = true;
  kill(pid_, SIGKILL);
}

void Worker::finish() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  job_.done(job_result(status));
}

void Worker::serve(pid_t parent, int pipe, double share) const {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  // The first process sets a flag that all can see. The programs that this one starts still end.
  std::signal(SIGINT, [](int /*signal*/) {});
  std::string bytes;
  nlohmann::json::to_cbor(message_of(job_, {share, mark_.get()}), bytes);
  llvm::raw_fd_ostream(pipe, false) << bytes;
  _exit(0);
}

JobResult Worker::job_result(int status) const {
  using enum JobResult::Kind;
  if (is_late_) return {late};
  // The kernel, too, kills what takes too much.
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
    return {out_of_memory,
            {},
            overrun_.empty() ? "its worker was killed, most likely for lack of memory" : overrun_,
            *mark_};
  if (WIFSIGNALED(status))
    return {crashed, {}, fmt::format("its worker crashed ({})", strsignal(WTERMSIG(status))), *mark_};
  if (status != 0)
    return {crashed, {}, fmt::format("its worker exited with {}", WEXITSTATUS(status)), *mark_};
  nlohmann::json message = nlohmann::json::from_cbor(bytes_);
  if (message.contains("result")) return {done, std::move(message["result"])};
  return {message.contains("refusal") ? refused : crashed, {}, message.front(), *mark_};
}

void Worker::check_limits(std::size_t mebibytes) {
  stop_if_late();
  limit_to(mebibytes);
}

}  // namespace logicov::project
