// Worker processes.
#include <csignal>
#include <thread>

#include "desk.h"
#include "model/error.h"
#include "project/work.h"
#include "project/worker_pool.h"

namespace logicov {
namespace {

TEST_CASE("a worker that crashes, runs out of memory or refuses costs only its errand") {
  std::map<std::string, project::JobResult> deliveries;
  std::deque<project::Job> jobs;
  const auto add = [&](const std::string& name,
                       const std::function<nlohmann::json(const project::JobContext&)>& work) {
    jobs.push_back({work, [&deliveries, name](project::JobResult job_result) {
                      deliveries[name] = std::move(job_result);
                    }});
  };
  add("crash", [](const project::JobContext& context) {
    *context.mark = 7;
    std::signal(SIGSEGV, SIG_DFL);
    return std::raise(SIGSEGV);
  });
  add("glutton", [](const project::JobContext&) {
    const std::string hoard(400U << 20U, 'x');
    std::this_thread::sleep_for(std::chrono::minutes(1));
    return hoard.back();
  });
  add("refusal", [](const project::JobContext&) -> int { throw InputError("no"); });
  add("large", [](const project::JobContext&) { return std::string(1U << 20U, '\xff'); });
  add("slow", [](const project::JobContext&) {
    std::this_thread::sleep_for(std::chrono::minutes(1));
    return 0;
  });
  jobs.back().mark_by = std::chrono::steady_clock::now();
  project::WorkerPool(2, 300).run(jobs);

  CHECK(deliveries["crash"].kind == project::JobResult::Kind::crashed);
  CHECK(deliveries["crash"].mark == 7);
  CHECK(deliveries["glutton"].kind == project::JobResult::Kind::out_of_memory);
  CHECK_THAT(deliveries["glutton"].cause, ContainsSubstring("300 MiB"));
  CHECK(deliveries["refusal"].kind == project::JobResult::Kind::refused);
  CHECK(deliveries["refusal"].cause == "no");
  CHECK(deliveries["slow"].kind == project::JobResult::Kind::late);
  CHECK(deliveries["large"].result.get<std::string>().size() == 1U << 20U);
}

TEST_CASE("workers and their own workers never take more than the lanes") {
  const project::WorkerPool pool(3, 2000);
  const auto busy = project::shared_with_workers(0);
  int most = 0;
  const auto all_of = [&](const std::function<nlohmann::json(const project::JobContext&)>& work) {
    std::deque<project::Job> jobs(4, {work, [&](const project::JobResult& job_result) {
                                        most = std::max(most, job_result.result.get<int>());
                                      }});
    pool.run(jobs);
    return most;
  };
  all_of([&](const project::JobContext&) {
    return all_of([&](const project::JobContext&) {
      const int count = ++*busy;
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      --*busy;
      return count;
    });
  });
  CHECK(most >= 1);
  CHECK(most <= 3);
}

TEST_CASE("a crash in the search costs one function") {
  const Desk desk;
  std::string source;
  for (const std::string name : {"a", "b", "c", "d"})
    source +=
        "int " + name +
        "(unsigned long x) { for (int i = 0; i < 99; ++i) x = x * x * 31 + (x >> 7); return x == 77; }\n";
  desk.write("a.c", source);
  // A worker that has been stopped cannot finish before the signal comes.
  desk.write("crash.sh", R"sh("$1" generate a.c -o out --budget 3 &
child_of() { cat /proc/"$1"/task/*/children 2>/dev/null | cut -d' ' -f1; }
until worker=$(child_of "$(child_of $!)") && kill -STOP "$worker" 2>/dev/null && sleep 0.1 && grep -q '^State:.T' /proc/"$worker"/status; do
  kill -0 $! || exit 9
  kill -CONT "$worker" 2>/dev/null
done
kill -SEGV "$worker"; kill -CONT "$worker"
wait $!)sh");
  const Desk::Outcome outcome = desk.start({"bash", "crash.sh", LOGICOV_PROGRAM});
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.output, ContainsSubstring("its worker crashed"));
  const std::string entries = statuses(nlohmann::json::parse(desk.read("out/report.json")), "function");
  CHECK(std::ranges::count(entries, 'c') == 3);
  CHECK(std::ranges::count(entries, 'u') == 1);
}

}  // namespace
}  // namespace logicov
