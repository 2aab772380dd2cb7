// Graphs, data flow, boundaries and mutants, with the answers that samples/classroom.c gives.
#include <numeric>
#include <set>
#include "desk.h"

namespace logicov {
namespace {

nlohmann::json graph_answer(Words words) {
  words.insert(words.begin(), {LOGICOV_PROGRAM, "graph", "--format", "json"});
  return nlohmann::json::parse(Desk().must(words));
}

nlohmann::json classroom(const std::string& function, const std::string& criteria,
                         const std::string& assumption = "1") {
  return Desk().generate({Desk::sample("classroom.c"), "--function", function, "--criterion", criteria,
                          "--assume", assumption, "--budget", "5"});
}

TEST_CASE("the textbook's graph has nine prime paths") {
  const nlohmann::json answer = graph_answer({Desk::sample("loop.edges"), "--initial", "1", "--final", "7"});
  std::set<std::string> paths;
  for (const Words path : answer["requirements"])
    paths.insert(std::accumulate(path.begin(), path.end(), std::string()));
  CHECK(paths ==
        std::set<std::string>{"12347", "12357", "12356", "1347", "1357", "1356", "657", "656", "565"});
  CHECK_THAT(Desk().must({LOGICOV_PROGRAM, "graph", Desk::sample("loop.edges"), "--format", "svg"}),
             ContainsSubstring("<svg"));
}

TEST_CASE("two ifs in a row have four prime paths, and two tests take every edge") {
  const Words function{Desk::sample("classroom.c"), "--function", "two_ifs", "--criterion"};
  CHECK(graph_answer({function[0], function[1], function[2], function[3], "ppc"})["requirements"].size() ==
        4);
  CHECK(graph_answer({function[0], function[1], function[2], function[3], "ec"})["tests"].size() == 2);
  CHECK(statuses(classroom("two_ifs", "ppc"), "ppc") == "cccc");
}

TEST_CASE("the boundary shows what statement coverage misses") {
  CHECK(statuses(classroom("sign", "statement", "x != 0"), "statement") == "ccc");
  CHECK(statuses(classroom("sign", "boundary", "x != 0"), "boundary") == "cic");
  CHECK(classroom("sign", "boundary")["tests"].size() == 3);
}

TEST_CASE("an infeasible outcome points at a fault") {
  const nlohmann::json report = classroom("is_accepted", "branch,pc");
  CHECK(statuses(report, "branch") == "cc");
  CHECK(statuses(report, "pc") == "ccci");
}

TEST_CASE("a mutant that is reached and infects need not propagate") {
  CHECK(status_of_mutant(classroom("smaller", "mutation"), "x < y") == "infeasible");
  const nlohmann::json report = classroom("smaller", "weak-mutation,mutation", "x == 1 && y == 1");
  CHECK(status_of_mutant(report, "x != y", "weak-mutation") == "covered");
  CHECK(status_of_mutant(report, "x != y") == "unknown");
}

TEST_CASE("paths, pairs, boundaries and kills hold natively") {
  const std::string criteria = GENERATE(
      "call,line,statement,block,branch,epc,ppc,loop,all-defs,all-uses,all-du-paths", "boundary,mutation");
  const Desk desk;
  const nlohmann::json report = desk.generate(
      {Desk::data("flow.c"), "--criterion", criteria, "--tour", "sidetrips", "--verify", "--budget", "12"});
  for (const auto& [criterion, counts] : report["summary"].items())
    CHECK(counts["covered"] > 3 * counts["unknown"].get<int>());
}

}  // namespace
}  // namespace logicov
