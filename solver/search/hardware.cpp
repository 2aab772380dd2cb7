// `hardware.h`, and the part of the mutator that changes what the hardware does.
#include "solver/search/hardware.h"

#include <algorithm>

#include "machine/plan/editing.h"
#include "solver/search/mutator.h"

namespace logicov::solver {
namespace {

/// A register that is read this much more often than its script says is being polled.
constexpr std::uint32_t kPollingReads = 8;
constexpr std::size_t kMaxReads = 48;
constexpr std::size_t kMaxInterrupts = 8;
constexpr std::uint32_t kMaxRounds = 64;

void add_interrupt(Plan& plan, Interrupt interrupt) {
  std::erase_if(plan.interrupts, [&](const Interrupt& one) {
    return one.stub == interrupt.stub && one.read == interrupt.read;
  });
  plan.interrupts.insert(std::ranges::upper_bound(plan.interrupts, interrupt), interrupt);
}

/// Lets a stub that the wait calls in each round change the variable that it polls. That needs no derived
/// copy.
bool end_wait_by_stub(const Unit& unit, Plan& plan, const machine::Run& run, FunctionId variable,
                      Random& random) {
  const auto global = std::ranges::find(unit.globals, unit.functions[variable].name, &Global::name);
  const auto use = std::ranges::find_if(run.stubs, [&](const machine::StubUse& one) {
    return one.calls >= kPollingReads && unit.logs_calls_of(one.stub);
  });
  if (global == unit.globals.end() || use == run.stubs.end() || !unit.types[global->type].is_number())
    return false;
  const Script* script = plan.script_of(use->stub);
  const std::size_t next = script != nullptr ? script->answers.size() : 0;
  const Place place{0, unit.types[global->type].width, global->type};
  const Word bits = random.one_in(2) ? random.below(2) : random.next() & mask_of(place.width);
  const auto id = static_cast<GlobalId>(global - unit.globals.begin());
  std::vector<Answer::Write>& writes = machine::answer_for(plan, use->stub, std::min(next, kMaxReads)).writes;
  std::erase_if(writes, [&](const Answer::Write& write) { return write.global == id; });
  writes.push_back({.global = id, .cell = {place, Value::number(bits)}});
  return true;
}

}  // namespace

Value any_fixed_address(const Target& target, Random& random) {
  return Value::number(target.pointer_width > 16
                           ? 0x4000'0000 + 0x400 * random.below(4) + 0x10 * random.below(2)
                           : 0x80 + 0x10 * random.below(4));
}

bool end_wait(const FunctionIndex& function_index, Plan& plan, const machine::Run& run, Random& random) {
  const Unit& unit = function_index.unit();
  if (run.rounds > 1 && plan.rounds == 0) {
    plan.rounds = 1;
    return true;
  }
  if (!run.last_read) return false;
  const FunctionId stub = *run.last_read;
  const auto use = std::ranges::find(run.stubs, stub, &machine::StubUse::stub);
  const Script* script = plan.script_of(stub);
  const std::size_t spelled = script != nullptr ? script->answers.size() : 0;
  if (use == run.stubs.end() || std::max(use->reads, use->calls) < spelled + kPollingReads ||
      spelled >= kMaxReads)
    return false;

  // A run that is long because it repeats a call is no wait.
  const auto needs_no_copy = [&](const Call& call) {
    return function_index[call.function].has_stubs_for_waits || (call.repeats > 1 && unit.target.is_host());
  };
  if (use->calls == 0 && !run.uses_hardware && std::ranges::any_of(plan.calls, needs_no_copy))
    return end_wait_by_stub(unit, plan, run, stub, random);
  const std::vector<FunctionId>& handlers = function_index[plan.calls.back().function].handlers;
  if (use->calls == 0 && !handlers.empty() && plan.interrupts.size() < kMaxInterrupts && !random.one_in(3)) {
    std::uint32_t read = 1;
    for (const Interrupt& earlier : plan.interrupts) read = earlier.stub == stub ? earlier.read : read;
    add_interrupt(plan, {stub, read + 1, random.pick(handlers)});
    return true;
  }
  // The value that it has been reading is not the one that it waits for.
  const Word mask = mask_of(unit.types[unit.result_of(stub)].width);
  const Word polled = script != nullptr ? script->answers.back().result.bits : 0;
  const bool tries_zero = (polled != 0 || use->calls == 0) && random.one_in(2);
  machine::answer_for(plan, stub, spelled).result = Value::number(tries_zero ? 0 : ~polled & mask);
  return true;
}

void Mutator::edit_reads(const machine::StubUse& use) {
  rule_ = MutationRule::edit_reads;
  const std::uint32_t reads = std::max(use.reads, use.calls);
  const bool is_in_memory = use.calls == 0;
  if (is_in_memory && has_stubs_for_waits_) return;
  if (is_in_memory && !facts_.handlers.empty() && random_.one_in(2)) {
    rule_ = MutationRule::edit_interrupts;
    if (!plan_.interrupts.empty() && (random_.one_in(4) || plan_.interrupts.size() == kMaxInterrupts)) {
      plan_.interrupts.erase(plan_.interrupts.begin() + random_.between(0, std::ssize(plan_.interrupts) - 1));
    } else {
      const auto read = static_cast<std::uint32_t>(1 + random_.below(std::min(reads, kPollingReads)));
      add_interrupt(plan_, {use.stub, read, random_.pick(facts_.handlers)});
    }
    return;
  }
  const bool is_forced = unit_.functions[use.stub].hardware == Hardware::variable || unit_.target.is_host();
  if (reads == 0 || (is_in_memory && is_forced && !may_force_)) return;

  // One read more or fewer moves the later values to other places in the code.
  const std::size_t index = random_.below(std::min<std::size_t>(reads, kMaxReads));
  machine::answer_for(plan_, use.stub, index);
  std::vector<Answer>& answers = std::ranges::find(plan_.scripts, use.stub, &Script::stub)->answers;
  const auto at = answers.begin() + static_cast<std::ptrdiff_t>(index);
  if (answers.size() > 1 && random_.one_in(4)) {
    answers.erase(at);
  } else if (answers.size() < kMaxReads) {
    const Place place = machine::Slot::result(unit_, use.stub, index).place;
    const Answer added{new_number(place, random_.one_in(2) ? at->result.bits : 0)};
    answers.insert(at + random_.between(0, 1), added);
  }
}

void Mutator::edit_rounds() {
  rule_ = MutationRule::edit_rounds;
  plan_.rounds = 1 + random_.below(random_.one_in(4) ? kMaxRounds : 4);
}

}  // namespace logicov::solver
