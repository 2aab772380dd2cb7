#include "project/worker_pool.h"

#include <list>

namespace logicov::project {
namespace {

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
    poll(pipes.data(), pipes.size(), Worker::kPollMilliseconds);
    auto worker = workers.begin();
    for (const pollfd& pipe : pipes) {
      if (pipe.revents == 0 || worker->receive()) {
        (worker++)->check_limits(mebibytes_);
      } else {
        worker->finish();
        worker = workers.erase(worker);
      }
    }
  }
  *free_lanes_ += static_cast<std::int64_t>(lanes) - 1;
}

}  // namespace logicov::project
