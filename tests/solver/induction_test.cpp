// Proofs that hold for any number of rounds: loop invariants, and mutants compared in lockstep.
#include <fmt/format.h>

#include "machine/ir/lower.h"
#include "solver/proof/equivalence.h"
#include "catch.h"
#include "analysis.h"
#include "random_code.h"

namespace logicov {
namespace {

Status status_of(const Report& report, const std::string& clause) {
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const std::optional<ProbeId> major = major_probe(report.unit, report.requirements[index]);
    if (major && report.unit.probes[*major].text == clause) return report.verdicts[index].status;
  }
  throw std::logic_error("no requirement is about " + clause);
}

/// The mutants of `text` that are proved equivalent though no test was sought, as "original -> replacement".
std::multiset<std::string> proved_equivalent(const std::string& text, const std::set<MutantId>* only = nullptr) {
  const frontend::Compiled compiled = compiled_for(text, logic::criterion_named("mutation"));
  const machine::Program program = machine::lower(compiled.unit, *compiled.module);
  const solver::Level level{.round = 1};
  solver::Equivalence proofs(program, level, false);
  std::multiset<std::string> proved;
  for (const MutantId id : compiled.unit.mutants.ids()) {
    const Mutant& mutant = compiled.unit.mutants[id];
    if ((only == nullptr || only->contains(id)) && proofs.never_propagates(id))
      proved.insert(mutant.original + " -> " + mutant.replacement);
  }
  return proved;
}

}  // namespace

TEST_CASE("a proof uses the invariants of a loop, in variables and in memory") {
  const Report report = analyse(R"(
    struct ring { unsigned head; };
    int wrap(struct ring* ring, unsigned count) {
      ring->head = 0;
      for (unsigned i = 0; i < count; i++) {
        if (ring->head > 5) return -1;
        if (++ring->head == 6) ring->head = 0;
      }
      return 0;
    }
    int pace(unsigned count) {
      unsigned slow = 0, fast = 0;
      while (slow != count) slow += 1, fast += 2;
      return fast != 2 * count ? -1 : 0;
    })");
  CHECK(status_of(report, "ring->head > 5") == Status::infeasible);
  CHECK(status_of(report, "fast != 2 * count") == Status::infeasible);
  const auto proved = std::ranges::find(report.verdicts, Status::infeasible, &Verdict::status);
  CHECK(reason_at(report, proved - report.verdicts.begin()).find("any number of rounds of the loop on line 5") != std::string::npos);
}

TEST_CASE("no proof uses what holds only in the first rounds, or only if nothing else writes") {
  const std::string step = GENERATE("if (i == 3000000000u) ring->head = 9;", "if (i == 3000000000u) *other = 9;",
                                    "if (i == 3000000000u) unseen();");
  const Report report = analyse(fmt::format(R"(
    struct ring {{ unsigned head; }};
    void unseen(void);
    int wrap(struct ring* ring, unsigned* other, unsigned count) {{
      ring->head = 0;
      for (unsigned i = 0; i < count; i++) {{
        if (ring->head > 5) return -1;
        if (++ring->head == 6) ring->head = 0;
        {}
      }}
      return 0;
    }})", step));
  CHECK(status_of(report, "ring->head > 5") == Status::unknown);
}

TEST_CASE("a mutant in a loop with calls is equivalent only if each round does the same") {
  const std::multiset<std::string> proved = proved_equivalent(R"(
    int next(void);
    void send(int);
    int largest(int count) {
      int best = 0;
      for (int i = 0; i < count; i++) {
        int value = next();
        if (value > best) best = value;
        if (value > 7) send(best);
      }
      return best;
    })");
  CHECK(proved.contains("value > best -> value >= best"));
  CHECK_FALSE(proved.contains("value > 7 -> value >= 7"));
  CHECK_FALSE(proved.contains("i < count -> i <= count"));
}

TEST_CASE("no mutant that a test kills is proved equivalent") {
  const std::string text = RandomCode(GENERATE(4U, 11U)).function();
  const Report report = analyse(text, "mutation");
  std::set<MutantId> killed;
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    if (report.verdicts[index].kill && index % 3 == 0) killed.insert(report.unit.probes[report.requirements[index].probe].mutant);
  }
  REQUIRE(killed.size() > 10);
  CHECK(proved_equivalent(text, &killed).empty());
}

}  // namespace logicov
