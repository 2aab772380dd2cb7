#include "project/strengthening.h"

#include "frontend/compile.h"
#include "project/store/plan_record.h"

#include <fmt/format.h>

#include <deque>
#include <map>
#include <set>

namespace logicov::project {
namespace {

using nlohmann::json;

json record_of(const PlanRecords& plans, const std::vector<StoredTest>& tests) {
  json records = json::array();
  for (const StoredTest& test : tests) {
    json& record = records.emplace_back(json{{"plan", plans.record_of(test.plan)}});
    if (test.detects) record["detects"] = {test.detects->original, test.detects->replacement};
  }
  return records;
}

std::vector<StoredTest> tests_in(const PlanRecords& plans, const json& records) {
  std::vector<StoredTest> tests;
  for (const json& record : records) {
    StoredTest& test = tests.emplace_back(StoredTest{plans.plan_in(record.at("plan"))});
    if (record.contains("detects")) test.detects = {record["detects"][0], record["detects"][1]};
  }
  return tests;
}

}  // namespace

std::vector<StoredTest> Strengthening::run(Report& report, std::vector<solver::NewTest> tests,
                                           std::span<const StoredTest> earlier) && {
  using Clock = solver::Budget::Clock;
  const PlanRecords own(report);
  std::map<std::size_t, json> results;
  std::set<std::string> troubles;
  json for_cache = json::array();

  const solver::Budget& whole = setting.options.budget;
  const Clock::time_point deadline = std::max(whole.deadline, Clock::now() + whole.least / 2);
  // All of it runs in a worker, since the unit itself is not to be lost with its mutants.
  const auto work = [&](const JobContext& outer) {
    criteria.push_back(&logic::criterion_named("mutation"));
    source.probings.insert({Probing::mutants, Probing::further_mutants});
    frontend::Compiled compiled = frontend::compile(source);
    Report mutated{.unit = std::move(compiled.unit)};
    mutated.unit.abilities = report.unit.abilities;
    mutated.requirements = logic::derive(mutated.unit, criteria, derivation(mutated.unit));
    solver::UnitAnalysis analysis(mutated, *compiled.module, setting.seconds / 2);
    const PlanRecords plans(mutated);
    const auto moved = [&](const Plan& plan) { return plans.plan_in(own.record_of(plan)); };
    for (solver::NewTest& test : tests) test.plan = moved(test.plan);
    std::vector<Plan> earlier_plans;
    for (const StoredTest& test : earlier) earlier_plans.push_back(moved(test.plan));
    const std::vector<solver::StrengthPart> parts = analysis.plan_strengthening(tests, earlier_plans);
    *outer.mark = 0;
    std::deque<Job> jobs;
    for (std::size_t index = 0; index < parts.size(); ++index) {
      const std::string slot = fmt::format("{}\nstronger\n{}", report.unit.file.string(),
                                           own.functions()[parts[index].functions.front()]);
      json key{setting.seconds, report.unit.abilities.key()};
      for (const FunctionId function : parts[index].functions) key.push_back(fingerprint(function));
      for (const Plan& plan : parts[index].plans) key.push_back(plans.record_of(plan));
      if (const std::optional<json> known = setting.cache.load(slot, key)) {
        results[index] = *known;
        continue;
      }
      const auto strengthen = [&, index](const JobContext& context) {
        solver::Budget budget = whole;
        budget.deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                             (deadline - Clock::now()) * context.share);
        budget.expected_work =
            whole.expected_work / (mutated.unit.mutants.size() + 1) * (parts[index].mutants + 1);
        return record_of(plans, analysis.strengthen(index, budget));
      };
      const auto receive = [&, index, slot, key](const JobResult& result) {
        if (result.kind != JobResult::Kind::done) return static_cast<void>(troubles.insert(result.cause));
        results[index] = result.result;
        if (!whole.is_interrupted()) for_cache.push_back({{"slot", slot}, {"key", key}, {"part", index}});
      };
      jobs.push_back({strengthen, receive, static_cast<double>(parts[index].mutants + 1)});
    }
    setting.pool.run(jobs);
    return json{{"results", results}, {"troubles", troubles}, {"for_cache", for_cache}};
  };
  const auto receive = [&](const JobResult& result) {
    if (result.kind == JobResult::Kind::late) {
      report.cut_short = true;
    } else if (result.kind != JobResult::Kind::done) {
      troubles.insert(result.cause);
    } else {
      result.result["results"].get_to(results);
      result.result["troubles"].get_to(troubles);
      for_cache = result.result["for_cache"];
    }
  };
  std::deque<Job> jobs{{.work = work, .done = receive, .mark_by = deadline}};
  setting.pool.run(jobs);
  for (const json& entry : for_cache)
    setting.cache.save(entry["slot"], entry["key"], results.at(entry["part"]));

  std::vector<StoredTest> stronger;
  for (const auto& [index, records] : results) {
    try {
      std::ranges::move(tests_in(own, records), std::back_inserter(stronger));
    } catch (const Outdated& error) {
      // What a `void*` points to is guessed from the code, which the mutants change. The first tests then
      // stay.
      troubles.insert(error.what());
    }
  }
  for (const std::string& trouble : troubles)
    report.unit.notes.push_back("some tests could not be given values that catch more faults: " + trouble);
  return stronger;
}

}  // namespace logicov::project
