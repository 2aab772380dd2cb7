// The part of the machine that plays the hardware: it answers the hooks of `model/hardware.h`, and runs
// the plan's interrupts.
#include <algorithm>

#include "machine/concrete/machine.h"
#include "machine/environment/signature.h"

namespace logicov::machine {
namespace {

bool is_device_address(const Datum& address, Word flags) {
  return address.marks == 0 && address.bits < kEndOfFixedAddresses &&
         (address.bits != 0 || (flags & hooks::kMayBeAtZero) != 0);
}

}  // namespace

StubUse& Machine::use_of(FunctionId stub) {
  const auto use = std::ranges::find(run_.stubs, stub, &StubUse::stub);
  return use != run_.stubs.end() ? *use : run_.stubs.emplace_back(StubUse{stub});
}

bool Machine::call_hook(Primitive hook, Data arguments, Results& results) {
  const auto stub = [&] { return *program_.routines[*program_.routine_at(arguments[0].bits)].function; };
  switch (hook) {
    case Primitive::takes_script: return read_register(stub(), arguments, results);
    case Primitive::writes_register: return write_register(stub(), arguments, results);
    case Primitive::assembly_operand:
      operands_.push_back(Operand::of(arguments[0].plain_number()));
      return true;
    case Primitive::assembly: run_assembly(stub(), arguments); return true;
    default: break;
  }
  if (interpreter_.in_trial() || ++run_.rounds <= plan_->rounds || plan_->rounds == 0) return true;
  run_.ending = Ending::loops;
  run_.uses_hardware = true;
  return false;
}

bool Machine::read_register(FunctionId stub, Data arguments, Results& results) {
  const Datum address = arguments[1];
  const Word flags = arguments[2].bits;
  const bool is_volatile = (flags & hooks::kNotVolatile) == 0;
  const bool is_fixed = is_device_address(address, flags);
  // Memory that is not volatile must give back what was written to it, which a script does not.
  const auto is_near = [&](std::uint64_t written) {
    return written + 8 > address.bits && address.bits + 8 > written;
  };
  if (is_fixed && !is_volatile && std::ranges::any_of(plain_writes_, is_near)) {
    memory_.fail(FaultCause::unsupported_construct,
                 "a read of what was written to a fixed address that is not volatile");
    return false;
  }

  const std::uint32_t read = is_fixed || is_volatile ? ++use_of(stub).reads : 0;
  for (const Interrupt& interrupt : plan_->interrupts) {
    if (interrupt.stub != stub || interrupt.read != read || is_in_handler_) continue;
    run_.uses_hardware = is_in_handler_ = true;
    const bool has_returned = interpreter_.call(*program_.routine_of[interrupt.handler], {});
    is_in_handler_ = false;
    if (!has_returned) return false;
  }
  if (is_volatile && !is_in_handler_) run_.last_read = stub;

  // A script does not make a wild pointer valid.
  const bool is_scripted = is_volatile && address.is_address() && plan_->script_of(stub) != nullptr;
  if (is_scripted && !memory_.locate(address, 1, 1, false)) return false;
  run_.uses_hardware |= (is_fixed || is_scripted) && !interpreter_.in_trial();
  results.clear();
  results.push_back(Datum::number(is_fixed || is_scripted ? 1 : 0));
  return true;
}

bool Machine::write_register(FunctionId stub, Data arguments, Results& results) {
  const Word flags = arguments[2].bits;
  const bool is_fixed = is_device_address(arguments[1], flags);
  const bool is_volatile = (flags & hooks::kNotVolatile) == 0;
  results.push_back(Datum::number(is_fixed ? 1 : 0));
  if (interpreter_.in_trial() || (flags & hooks::kOfVariable) != 0 || (!is_fixed && !is_volatile))
    return true;
  run_.uses_hardware |= is_fixed;
  if (const auto use = std::ranges::find(run_.stubs, stub, &StubUse::stub); use != run_.stubs.end())
    use->is_written = true;
  if (!is_volatile && std::ranges::count(plain_writes_, arguments[1].bits) == 0) {
    plain_writes_.push_back(arguments[1].bits);
    run_.steps += plain_writes_.size() / 8;
  }
  if (observer_)
    log({stub,
         {Operand::of(arguments[3].plain_number())},
         is_fixed && (flags & hooks::kComputed) != 0 ? arguments[1].plain_number() : std::nullopt});
  return true;
}

void Machine::run_assembly(FunctionId stub, Data arguments) {
  const auto first = operands_.end() - static_cast<std::ptrdiff_t>(arguments[1].bits);
  if (observer_) log({stub, {first, operands_.end()}});
  operands_.erase(first, operands_.end());
  run_.uses_hardware |= !interpreter_.in_trial();
  run_.has_unfilled_outputs |= arguments[2].bits != 0;
}

}  // namespace logicov::machine
