// Proofs that hold for any number of rounds: loop invariants, and mutants compared in lockstep.
#include <fmt/format.h>

#include "analysis.h"
#include "catch.h"
#include "machine/ir/lower.h"
#include "machine/plan/editing.h"
#include "model/random.h"
#include "random_code.h"
#include "solver/proof/equivalence.h"
#include "solver/suite/mutant_runner.h"

namespace logicov {
namespace {

Status status_of(const Report& report, const std::string& clause) {
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const std::optional<ProbeId> major = major_probe(report.unit, report.requirements[index]);
    if (major && report.unit.probes[*major].text == clause) return report.verdicts[index].status;
  }
  throw std::logic_error("no requirement is about " + clause);
}

struct Mutants {
  explicit Mutants(const std::string& text)
      : compiled(compiled_for(text, logic::criterion_named("mutation"))) {}

  [[nodiscard]] bool is_proved_equivalent(MutantId mutant) const {
    const solver::Level level;
    return solver::Equivalence(program, level, false).never_propagates(mutant).has_value();
  }

  [[nodiscard]] bool is_proved_equivalent(const std::string& replacement) const {
    const auto mutant = std::ranges::find(compiled.unit.mutants, replacement, &Mutant::replacement);
    REQUIRE(mutant != compiled.unit.mutants.end());
    return is_proved_equivalent(static_cast<MutantId>(mutant - compiled.unit.mutants.begin()));
  }

  frontend::Compiled compiled;
  machine::Program program = machine::lower(compiled.unit, *compiled.module);
};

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
    int more(void);
    int hop(void) {
      int state = 1;
      while (more()) {
        if (state == 3) return -1;
        state = state == 1 ? 4 : 1;
      }
      return 0;
    }
    int pace(unsigned count) {
      unsigned slow = 0, fast = 0;
      while (slow != count) slow += 1, fast += 2;
      return fast != 2 * count ? -1 : 0;
    })");
  CHECK(status_of(report, "ring->head > 5") == Status::infeasible);
  CHECK(status_of(report, "state == 3") == Status::infeasible);
  CHECK(status_of(report, "fast != 2 * count") == Status::infeasible);
  const auto proved = std::ranges::find(report.verdicts, Status::infeasible, &Verdict::status);
  CHECK(reason_at(report, proved - report.verdicts.begin())
            .find("any number of rounds of the loop on line 5") != std::string::npos);
}

TEST_CASE("no proof uses what holds only in the first rounds, or only if nothing else writes") {
  const std::string step = GENERATE("if (i == 3000000000u) ring->head = 9;",
                                    "if (i == 3000000000u) *other = 9;", "if (i == 3000000000u) unseen();");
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
    }})",
                                            step),
                                "mcdc", {}, {}, true);
  CHECK(status_of(report, "ring->head > 5") == Status::unknown);
}

TEST_CASE("a mutant in a loop with calls is equivalent only if each round does the same") {
  const Mutants mutants(R"(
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
  CHECK(mutants.is_proved_equivalent("value >= best"));
  CHECK_FALSE(mutants.is_proved_equivalent("value >= 7"));
  CHECK_FALSE(mutants.is_proved_equivalent("i <= count"));
}

TEST_CASE("no mutant that a test kills is proved equivalent") {
  constexpr unsigned kStride = 7;
  const unsigned seed = GENERATE(range(1U, 5U));
  const Mutants mutants(RandomCode(seed).function());
  const Unit& unit = mutants.compiled.unit;
  machine::Machine machine(mutants.program);
  Plan plan;
  machine::insert_call(plan, unit, 0, FunctionId{1});
  Random random({seed});
  std::set<MutantId> killed;
  for (unsigned input = 0; input < 40; ++input) {
    plan.calls[0].arguments = {Value::number(random.below(256)), Value::number(random.below(256))};
    if (machine.run(plan).fault) continue;
    solver::MutantRunner runner(machine, plan);
    std::ranges::copy_if(unit.mutants.ids(), std::inserter(killed, killed.end()),
                         [&](MutantId id) { return index_of(id) % kStride == seed && runner.kills(id); });
  }
  for (const MutantId id : killed) {
    INFO(unit.mutants[id].original << " -> " << unit.mutants[id].replacement);
    CHECK_FALSE(mutants.is_proved_equivalent(id));
  }
}

}  // namespace logicov
