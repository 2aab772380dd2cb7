#include "project/worker_pool.h"

#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <list>

#include <fcntl.h>
#include <fmt/format.h>
#include <llvm/Support/raw_ostream.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/error.h"
#include "project/work.h"

namespace logicov::project {
namespace {

constexpr int kPollMilliseconds = 10;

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

class Worker {
 public:
  Worker(Job job, double share) : job_(std::move(job)) {
    std::array<int, 2> ends{};
    std::fflush(nullptr);
    const pid_t parent = getpid();
    pid_ = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
    if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a worker");
    if (pid_ == 0) serve(parent, ends[1], share);
    close(ends[1]);
    pipe_ = ends[0];
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    close(pipe_);
    if (pid_ == 0) return;
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }

  [[nodiscard]] pollfd watch() const { return {pipe_, POLLIN}; }

  /// Returns false once there is no more.
  bool receive() {
    std::array<char, 1U << 16U> buffer;
    const ssize_t count = read(pipe_, buffer.data(), buffer.size());
    if (count > 0) bytes_.append(buffer.data(), static_cast<std::size_t>(count));
    return count != 0;
  }

  /// A limit on the address space would not do, since the stack and the libraries reserve far more than they
  /// use.
  void limit_to(std::size_t mebibytes) {
    std::size_t size = 0;
    std::size_t resident = 0;
    std::ifstream(fmt::format("/proc/{}/statm", pid_)) >> size >> resident;
    if (resident * static_cast<std::size_t>(getpagesize()) <= mebibytes << 20U) return;
    overrun_ = fmt::format("it needs more than the {} MiB of --memory", mebibytes);
    kill(pid_, SIGKILL);
  }

  void stop_if_late() {
    if (*mark_ >= 0 || std::chrono::steady_clock::now() < job_.mark_by) return;
    is_late_ = true;
    kill(pid_, SIGKILL);
  }

  void finish() {
    int status = 0;
    waitpid(std::exchange(pid_, 0), &status, 0);
    job_.done(job_result(status));
  }

 private:
  [[noreturn]] void serve(pid_t parent, int pipe, double share) const {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    // The first process sets a flag that all can see. The programs that this one starts still end.
    std::signal(SIGINT, [](int /*signal*/) {});
    std::string bytes;
    nlohmann::json::to_cbor(message_of(job_, {share, mark_.get()}), bytes);
    llvm::raw_fd_ostream(pipe, false) << bytes;
    _exit(0);
  }

  [[nodiscard]] JobResult job_result(int status) const {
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

  Job job_;
  std::shared_ptr<std::atomic<std::int64_t>> mark_ = shared_with_workers<std::int64_t>(-1);
  pid_t pid_ = 0;
  int pipe_ = -1;
  std::string bytes_;
  std::string overrun_;
  bool is_late_ = false;
};

bool take_lane(std::atomic<std::int64_t>& free) {
  std::int64_t count = free;
  return count > 0 && free.compare_exchange_strong(count, count - 1);
}

}  // namespace

WorkerPool::WorkerPool(unsigned lanes, std::size_t mebibytes_each)
    : free_lanes_(shared_with_workers<std::int64_t>(lanes - 1)), mebibytes_(mebibytes_each) {}

void WorkerPool::run(std::deque<Job>& jobs) const {
  std::list<Worker> workers;
  std::size_t lanes = 1;  // While this process waits, it lends its own.
  while (!jobs.empty() || !workers.empty()) {
    while (!jobs.empty() && (workers.size() < lanes || take_lane(*free_lanes_))) {
      lanes = std::max(lanes, workers.size() + 1);
      double waiting = 0;
      for (const Job& job : jobs) waiting += job.weight;
      const double share = jobs.front().weight / waiting * static_cast<double>(lanes + *free_lanes_);
      workers.emplace_back(std::move(jobs.front()), std::min(share, 1.0));
      jobs.pop_front();
    }
    for (; lanes > workers.size(); --lanes) ++*free_lanes_;

    std::vector<pollfd> pipes;
    for (const Worker& worker : workers) pipes.push_back(worker.watch());
    poll(pipes.data(), pipes.size(), kPollMilliseconds);
    auto worker = workers.begin();
    for (const pollfd& pipe : pipes) {
      if (pipe.revents == 0 || worker->receive()) {
        worker->stop_if_late();
        (worker++)->limit_to(mebibytes_);
      } else {
        worker->finish();
        worker = workers.erase(worker);
      }
    }
  }
  *free_lanes_ += static_cast<std::int64_t>(lanes) - 1;
}

}  // namespace logicov::project
