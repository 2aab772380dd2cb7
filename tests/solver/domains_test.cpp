// One instruction semantics, two value domains: numbers and terms must agree, and Z3 with both.
#include <random>
#include <set>

#include "catch.h"
#include "frontend/compile.h"
#include "machine/concrete/machine.h"
#include "machine/ir/lower.h"
#include "machine/plan/editing.h"
#include "random_code.h"
#include "solver/smt/arithmetic_laws.h"
#include "solver/smt/evaluate.h"
#include "solver/smt/solver.h"
#include "solver/symbolic/explore.h"

namespace logicov {
namespace {

std::set<Event> events_under(const solver::Trace& trace, solver::Valuation& value) {
  std::set<Event> events;
  for (const solver::Passage& passage : trace.passages) {
    if (value(passage.reached) == 0) continue;
    Row row;
    for (const solver::Letter& letter : passage.letters)
      row += value(letter.has_value) != 0 ? letter_of(value(letter.value) != 0) : kNoValue;
    events.insert({passage.probe, row});
  }
  return events;
}

TEST_CASE("a concrete run and the merged formula report the same rows and the same faults") {
  const unsigned seed = GENERATE(range(1U, 61U));
  const std::string text = RandomCode(seed).function();
  INFO(text);
  const frontend::Compiled compiled = frontend::compile(
      {.file = "unit.c", .text = text, .readings = {seed % 2 == 0 ? Reading::evaluated : Reading::textbook}});
  const machine::Program program = machine::lower(compiled.unit, *compiled.module);
  machine::Machine machine(program);
  Plan plan;
  machine::insert_call(plan, compiled.unit, 0, FunctionId{1});
  solver::Terms terms;
  solver::Holes holes(program, terms, plan);
  const solver::Trace trace = solver::explore_plan(program, terms, holes, {8, 100'000});

  std::mt19937 random(seed);
  for (int round = 0; round < 150; ++round) {
    solver::Valuation value(terms);
    for (const auto& [slot, hole] : holes.all()) {
      const Word bits = random() % (round < 30 ? 6 : 256);
      value.assign(hole, bits);
      machine::set_value(compiled.unit, plan, slot, Value::number(bits));
    }
    INFO(static_cast<int>(plan.calls[0].arguments[0].bits)
         << ", " << static_cast<int>(plan.calls[0].arguments[1].bits));
    const machine::Run& run = machine.run(plan);
    std::set<Event> concrete;
    for (const machine::EventId event : run.events) concrete.insert(machine.events()[event]);
    REQUIRE((value(trace.is_clean) != 0) == !run.fault);
    REQUIRE((events_under(trace, value) == concrete));
  }
}

/// Terms over two variables, each with the value that `apply` gives it.
class RandomTerms {
 public:
  RandomTerms(solver::Terms& terms, unsigned seed, unsigned width)
      : terms_(terms), random_(seed), width_(width) {
    for (int count = 0; count < 2; ++count) made.emplace_back(terms.variable(width), number());
  }

  void add(machine::Op first, machine::Op last) {
    const auto op = static_cast<machine::Op>(
        static_cast<unsigned>(first) +
        random_() % (static_cast<unsigned>(last) - static_cast<unsigned>(first) + 1));
    const bool is_truth = machine::is_comparison(op) || (op >= machine::Op::signed_add_overflows &&
                                                         op <= machine::Op::unsigned_multiply_overflows);
    const machine::Operation operation{op, static_cast<std::uint8_t>(is_truth ? 1 : width_),
                                       static_cast<std::uint8_t>(width_)};
    const auto [a, x] = operand();
    const auto [b, y] = operand();
    const solver::Term term = terms_.apply(operation, a, b);
    const Word value = machine::apply(operation, x, y);
    if (is_truth) {
      made.emplace_back(terms_.choose(term, a, b), value != 0 ? x : y);
    } else if (random_() % 4 == 0) {
      // A narrow value that was widened again has a small range, on which much simplification rests.
      const machine::Operation widen{random_() % 2 == 0 ? machine::Op::sign_extend : machine::Op::resize,
                                     operation.width, 5};
      const solver::Term narrow = terms_.slice(term, 0, 5);
      made.emplace_back(terms_.apply(widen, narrow, narrow), machine::apply(widen, value & 31U, 0));
    } else {
      made.emplace_back(term, value);
    }
  }

  Word number() {
    const std::array<Word, 8> choices{
        0, 1, 2, ~Word{0}, sign_bit(width_), sign_bit(width_) - 1, random_() % 40, random_()};
    return choices[random_() % choices.size()] & mask_of(width_);
  }

  std::vector<std::pair<solver::Term, Word>> made;

 private:
  std::pair<solver::Term, Word> operand() {
    if (random_() % 3 != 0) return made[random_() % made.size()];
    const Word bits = number();
    return {terms_.constant(bits, width_), bits};
  }

  solver::Terms& terms_;
  std::mt19937_64 random_;
  unsigned width_;
};

TEST_CASE("simplified terms keep their values, also in Z3") {
  for (unsigned seed = 1; seed <= 3000; ++seed) {
    INFO("seed " << seed);
    const bool asks_z3 = seed % 20 == 0;
    solver::Terms terms;
    RandomTerms random(terms, seed, asks_z3 ? 8 : 8U << (seed % 4));
    for (int count = 0; count < 12; ++count) random.add(machine::Op::add, machine::Op::signed_less_equal);
    solver::Valuation value(terms);
    std::vector<solver::Term> conditions;
    for (const auto& [variable, bits] : std::span(random.made).first(2)) {
      value.assign(variable, bits);
      conditions.push_back(terms.equals(variable, bits));
    }
    solver::Term differs = solver::Term::no;
    for (const auto& [term, bits] : random.made) {
      REQUIRE((value(term) == bits));
      differs = terms.either(differs, terms.negate(terms.equals(term, bits)));
    }
    conditions.push_back(differs);
    if (asks_z3) REQUIRE(solver::Solver(terms).check(conditions, {}) == solver::Satisfiable::no);
  }
}

TEST_CASE("a goal that has a solution keeps one without its hard arithmetic") {
  using machine::Op;
  for (unsigned seed = 1; seed <= 300; ++seed) {
    INFO("seed " << seed);
    solver::Terms terms;
    RandomTerms random(terms, seed, 8);
    const Op hard =
        std::array{Op::signed_divide, Op::signed_remainder, Op::unsigned_divide, Op::multiply}[seed % 4];
    for (int count = 0; count < 3; ++count) random.add(Op::subtract, Op::subtract);
    for (int count = 0; count < 6; ++count) random.add(hard, hard);
    solver::Term goal = solver::Term::yes;
    for (const auto& [term, bits] : random.made) goal = terms.both(goal, terms.equals(term, bits));
    const std::array conditions{solver::without_hard_arithmetic(terms, goal)};
    REQUIRE(solver::Solver(terms).check(conditions, {}) == solver::Satisfiable::yes);
  }
}

TEST_CASE("sampling meets a condition that is easy to meet, and never a contradiction") {
  solver::Terms terms;
  const solver::Term a = terms.variable(32);
  const solver::Term b = terms.variable(32);
  const solver::Term divides = terms.equals(terms.apply({machine::Op::unsigned_remainder, 32, 32}, a, b), 0);
  CHECK(solver::holds_for_a_sample(terms, std::array{divides, terms.equals(b, 2)}));
  CHECK_FALSE(solver::holds_for_a_sample(terms, std::array{divides, terms.equals(b, 2), terms.equals(a, 7)}));
}

TEST_CASE("Z3 compares and adds floats as the machine does") {
  const std::array specials{0.0L,
                            -0.0L,
                            1.5L,
                            -3.0L,
                            1e-45L,
                            3e38L,
                            std::numeric_limits<long double>::infinity(),
                            std::numeric_limits<long double>::quiet_NaN()};
  for (const machine::Op op : {machine::Op::real_equal, machine::Op::real_less, machine::Op::real_less_equal,
                               machine::Op::real_unordered, machine::Op::real_add}) {
    solver::Terms terms;
    solver::Solver solver(terms);
    const solver::Term a = terms.variable(32);
    const solver::Term b = terms.variable(32);
    const machine::Operation operation{op, static_cast<std::uint8_t>(op == machine::Op::real_add ? 32 : 1),
                                       32};
    for (const long double x : specials) {
      for (const long double y : specials) {
        const Word expected = machine::apply(operation, from_real(x, 32), from_real(y, 32));
        // The bits of a NaN are left open.
        if (op == machine::Op::real_add && std::isnan(to_real(expected, 32))) continue;
        const std::array conditions{terms.equals(a, from_real(x, 32)), terms.equals(b, from_real(y, 32)),
                                    terms.negate(terms.equals(terms.apply(operation, a, b), expected))};
        REQUIRE(solver.check(conditions, {}) == solver::Satisfiable::no);
      }
    }
  }
}

}  // namespace
}  // namespace logicov
