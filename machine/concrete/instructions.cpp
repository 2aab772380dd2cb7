// The part of the interpreter that says what each instruction does, in every case.
#include <algorithm>
#include <stdexcept>

#include "machine/concrete/interpreter.h"

namespace logicov::machine {
namespace {

FaultCause cause_of_failed(const Instruction& check) {
  if (check.is_pointer) return FaultCause::failed_null_check;
  if (check.undefined == Undefined::library_argument) return FaultCause::invalid_library_argument;
  return is_overflow(check.undefined) ? FaultCause::failed_overflow_check : FaultCause::failed_check;
}

/// Maps an operand to a number whose order is the one that the comparison uses.
Word rank_of(Operation operation, Word bits) {
  const Word sign = sign_bit(operation.from);
  if (is_real(operation.op)) return (bits & sign) != 0 ? ~bits & mask_of(operation.from) : bits | sign;
  return operation.op == Op::unsigned_less || operation.op == Op::unsigned_less_equal ? bits : bits ^ sign;
}

}  // namespace

Datum Interpreter::compute(const Instruction& now, const Datum& a, const Datum& b) {
  if ((a.marks | b.marks) != 0) {
    return now.operation.from < kPointerWidth && (a.is_address() || b.is_address())
               ? compute_with_narrow_address(now.operation, a, b)
               : compute_marked(now.operation, a, b);
  }
  const Word result = apply(now.operation, a.bits, b.bits);
  if (now.code == Code::compare) {
    const std::uint32_t site = 2 * now.extra + (result != 0 ? 1 : 0);
    const Word x = rank_of(now.operation, a.bits);
    const Word y = rank_of(now.operation, b.bits);
    std::uint64_t& nearest = run_.distances.touch(site);
    nearest = std::min<Word>({nearest, x < y ? y - x : x - y, Run::kFar - 1});
    if (traces_) trace_comparison(now.operation, a.bits, b.bits, site);
  }
  return Datum::number(result);
}

bool Interpreter::move_pointer(const Frame& frame, const Instruction& now) {
  const Datum pointer = frame.registers[now.a];
  const Datum index = frame.registers[now.b];
  Datum result = pointer;
  if (now.is_pointer || pointer.bits != 0 || index.bits != 0 || (pointer.marks | index.marks) != 0) {
    const SignedWord distance = SignedWord{static_cast<std::int64_t>(index.bits)} * now.extra;
    const SignedWord offset = offset_in(pointer.bits) + distance;
    result.bits = static_cast<std::uint64_t>(pointer.bits + distance);
    const bool stays_in_object =
        pointer.marks == mark::kAddress && index.marks == 0 && offset == static_cast<std::int32_t>(offset);
    if (!stays_in_object && !move_slowly(pointer, index, distance, result)) return false;
    if (now.alignment != 1 && !memory_.is_aligned(pointer, now.alignment)) return false;
  }
  frame.registers.set(now.result, result);
  return true;
}

bool Interpreter::access_memory(Frame& frame, const Instruction& now) {
  const Datum pointer = frame.registers[now.a];
  const bool writes = now.code == Code::store;
  if (!writes && object_at(pointer.bits) == extra_area_ && !check_extra(pointer, now)) return false;
  const unsigned width = now.operation.width;
  const auto place = memory_.locate(pointer, (width + 7) / 8, now.alignment, writes);
  if (!place || (now.extra != 0 && !check_restricted(frame, now))) return false;
  if (writes)
    memory_.store(*place, width, frame.registers[now.b]);
  else
    frame.registers.set(now.result, memory_.load(pointer, *place, width, now.is_pointer));
  return true;
}

bool Interpreter::check(const Instruction& now, const Datum& value, const Datum& forbidden) {
  const bool has_failed = value.bits == forbidden.bits;
  if (now.is_tolerated) {
    run_.shifts_into_sign |= !in_trial_ && has_failed;
    return true;
  }
  if (has_failed && now.undefined == Undefined::signed_overflow && version_.number != 0 && !version_.checks) {
    run_.has_wrapped = true;
    return true;
  }
  return depend_on(value) && (!has_failed || fail(cause_of_failed(now), program_.texts[now.extra]));
}

std::uint32_t Interpreter::execute_one(Frame& frame, std::uint32_t position) {
  const Routine& routine = frame.routine;
  const Instruction& now = routine.code[position];
  const Registers& r = frame.registers;
  const auto probe = static_cast<ProbeId>(now.extra);
  const bool has_rows = !in_trial_ && version_.is_plain();
  const auto next_if = [&](bool goes_on) { return goes_on ? position + 1 : kFailed; };
  const auto give = [&](const Datum& value) {
    r.set(now.result, value);
    return position + 1;
  };
  const auto go = [&](std::uint32_t edge) {
    return run_.steps <= step_limit_ ? follow(frame.decoded, r, edge, now.code != Code::jump)
                                     : next_if(fail(FaultCause::step_limit));
  };

  switch (now.code) {
    case Code::compute:
    case Code::compare: return give(compute(now, r[now.a], r[now.b]));
    case Code::select: return depend_on(r[now.a]) ? give(r[r[now.a].bits != 0 ? now.b : now.c]) : kFailed;
    case Code::unset: return give(Datum::uninitialised(routine.widths[now.result]));
    case Code::offset: return next_if(move_pointer(frame, now));
    case Code::local: {
      Datum local{};
      if (!new_local(r[now.a], now.alignment, local)) return kFailed;
      // An adapter's locals are the arguments that a test builds.
      if (depth_ == 1 && routine.function && program_.unit.functions[*routine.function].adapter)
        memory_[locals_.back()].is_argument = true;
      return give(local);
    }
    case Code::narrow: return give(memory_.narrow(r[now.a]));
    case Code::widen: return give(memory_.widen(r[now.a]));
    case Code::life: memory_.set_in_scope(object_at(r[now.a].bits), now.extra != 0); break;
    case Code::operand: return pass_boundary(frame, now) + 1;
    case Code::load:
    case Code::store: return next_if(access_memory(frame, now));
    case Code::check: return next_if(check(now, r[now.a], r[now.b]));
    case Code::unsupported:
      return next_if(
          fail(now.has_fixed_address ? FaultCause::fixed_address : FaultCause::unsupported_construct,
               program_.texts[now.extra]));
    case Code::clause:
      if (!depend_on(r[now.a])) return kFailed;
      if (has_rows) add_letter(r.low[now.c], probe, program_.unit.probes[probe].clause, r[now.a].bits != 0);
      return give(Datum::number(r[now.a].bits));
    case Code::cases:
      if (!depend_on(r[now.a])) return kFailed;
      report(
          Events::start(probe_for(program_.unit.switches[now.extra], r[now.a].bits, routine.widths[now.a])));
      break;
    case Code::visit:
    case Code::access:
      if (has_rows) pass_point(frame, now);
      break;
    case Code::mark:
      if (!depend_on(r[now.a])) return kFailed;
      if (r[now.a].bits != 0) report(Events::start(probe));
      break;
    case Code::jump: return go(now.b);
    case Code::branch: return depend_on(r[now.a]) ? go(r[now.a].bits != 0 ? now.b : now.b + 1) : kFailed;
    case Code::multiway:
      if (!depend_on(r[now.a])) return kFailed;
      if (traces_) trace_cases(frame, now);
      return go(edge_for(routine, now, r[now.a].bits));
    case Code::copy:
      if (has_rows) try_copy(frame, now);
      return go(now.b + 1);
    case Code::copied: results_.assign(1, r[now.a]); return depend_on(r[now.a]) ? kCopied : kFailed;
    case Code::unreachable: return next_if(fail(FaultCause::unreachable_reached));
    case Code::call:
    case Code::enter:
    case Code::begin:
    case Code::decided:
    case Code::version:
    case Code::leave: throw std::logic_error("the inner loop has left an instruction that has only one case");
  }
  return position + 1;
}

/// Gives the instruction after which the run goes on.
std::uint32_t Interpreter::pass_boundary(const Frame& frame, const Instruction& instruction) {
  std::vector<OperandGroup>& groups = run_.operand_groups;
  auto group = std::ranges::find(groups, instruction.c, &OperandGroup::number);
  if (group == groups.end()) {
    group = groups.insert(group, {instruction.c});
    if (frame.routine.is_subject)
      std::tie(group->function, group->line) = std::pair(frame.routine.function, instruction.line);
  }
  if (!in_trial_) group->unfinished += 1 - instruction.b;
  return std::ranges::count(variation_.reversed, instruction.c) != 0
             ? instruction.extra
             : &instruction - frame.routine.code.data();
}

void Interpreter::report_first(Events::Prefix row) {
  const std::optional<EventId> event = events_.finish(row);
  if (!event) return;
  if (index_of(*event) >= reported_in_.size()) reported_in_.resize(events_.size());
  if (std::exchange(reported_in_[index_of(*event)], run_number_) != run_number_)
    run_.events.push_back(*event);
}

void Interpreter::pass_point(Frame& frame, const Instruction& instruction) {
  const auto id = static_cast<PointId>(instruction.extra);
  const FlowPoint& point = program_.unit.points[id];
  const logic::Monitor& monitor = monitors_[point.function];
  if (monitor.local(id) == 0) {
    ticks_top_ = frame.ticks + monitor.state_size();
    ticks_.resize(std::max(ticks_.size(), ticks_top_));
    logic::Monitor::start(&ticks_[frame.ticks], ++now_);
  }
  // The access itself has been checked, unless it is the store of an update, which is still to come.
  const Memory::Extent* extent =
      instruction.code == Code::access ? memory_.find(frame.registers[instruction.a]) : nullptr;
  const auto offset = extent != nullptr ? static_cast<std::uint32_t>(frame.registers[instruction.a].bits) : 0;
  const auto size = extent != nullptr ? static_cast<unsigned>(frame.registers[instruction.b].bits) : 0;
  const bool is_placed = extent != nullptr && std::uint64_t{offset} + size <= extent->size;
  if (is_placed && point.kind == FlowPoint::Kind::definition)
    memory_.define(extent->start + offset, size, id);
  const auto carries = [&](PointId definition) {
    return instruction.code == Code::visit ||
           (is_placed && memory_.is_defined_by(extent->start + offset, size, definition));
  };
  monitor.match(&ticks_[frame.ticks], ++now_, id, carries,
                [&](ProbeId probe) { report(Events::start(probe)); });
  monitor.pass(&ticks_[frame.ticks], now_, id);
  run_.steps += monitor.branches_at(id).size() / 4;
}

}  // namespace logicov::machine
