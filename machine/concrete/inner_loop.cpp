// The part of the interpreter that runs the usual case of each instruction, on known values of at most 64
// bits. It must do exactly what `instructions.cpp` does, to which it leaves every other case.
#include <algorithm>

#include "machine/concrete/interpreter.h"

namespace logicov::machine {
namespace {

using Low = Registers::Low;

[[gnu::always_inline]] inline void give(Low& result, std::uint64_t bits, std::uint32_t marks = 0) {
  result.bits = bits;
  result.marks = marks;
}

[[gnu::always_inline]] inline bool is_one_object(const Low& a, const Low& b) {
  return a.marks == mark::kAddress && b.marks == mark::kAddress && object_at(a.bits) == object_at(b.bits);
}

/// Whether two operands, of which some are marked, compare as their bits do wherever objects lie.
[[gnu::always_inline]] inline bool compare_as_bits(const Decoded& now, const Low& a, const Low& b) {
  return now.operation.from == kPointerWidth &&
         (is_one_object(a, b) || (a.marks == mark::kAddress && b.marks == 0 && b.bits == 0 && a.bits != 0));
}

[[gnu::always_inline]] inline bool overflows(Operation operation, std::uint64_t a, std::uint64_t b) {
  const unsigned spare = 64 - operation.from;
  const auto x = static_cast<std::int64_t>(a << spare);
  const auto y = static_cast<std::int64_t>(b << spare);
  std::int64_t ignored = 0;
  if (operation.op == Op::signed_add_overflows) return __builtin_add_overflow(x, y, &ignored);
  if (operation.op == Op::signed_subtract_overflows) return __builtin_sub_overflow(x, y, &ignored);
  return __builtin_mul_overflow(x, y >> spare, &ignored);
}

}  // namespace

bool Interpreter::execute(Frame& frame, std::uint32_t position) {
  using Kind = Decoded::Kind;
  const DecodedRoutine& routine = frame.decoded;
  const Registers registers = frame.registers;
  Low* const r = registers.low;
  const Decoded* const code = routine.code.data();
  const Decoded* at = code + position;
  const Decoded* uncounted = at;
  Run& run = run_;
  const bool traces = traces_;
  const bool has_rows = !in_trial_ && version_.is_plain();

  // Each of these says whether it has done the instruction's work.
  const auto compute = [&](auto operation) __attribute__((always_inline)) {
    if ((r[at->a].marks | r[at->b].marks) != 0) return false;
    give(r[at->result], operation(r[at->a].bits, r[at->b].bits) & at->constant);
    return true;
  };
  const auto compare = [&]() __attribute__((always_inline)) {
    const std::uint64_t x = r[at->a].bits ^ at->constant;
    const std::uint64_t y = r[at->b].bits ^ at->constant;
    const unsigned result = at->c >> (static_cast<unsigned>(x >= y) + static_cast<unsigned>(x > y)) & 1U;
    if ((r[at->a].marks | r[at->b].marks) != 0) {
      if (!compare_as_bits(*at, r[at->a], r[at->b])) return false;
    } else {
      if (traces) return false;
      std::uint64_t& nearest = run.distances.touch(2 * at->extra + result);
      nearest = std::min({nearest, x < y ? y - x : x - y, Run::kFar - 1});
    }
    give(r[at->result], result);
    return true;
  };
  const auto load = [&]<class Bits>(Bits) __attribute__((always_inline)) {
    const Low& pointer = r[at->a];
    return pointer.marks == mark::kAddress && object_at(pointer.bits) != extra_area_ &&
           memory_.try_load<Bits>(pointer.bits, at->c, frame.routine.code[at - code], r[at->result]);
  };
  const auto store = [&]<class Bits>(Bits) __attribute__((always_inline)) {
    return r[at->a].marks == mark::kAddress && r[at->b].marks <= mark::kAddress &&
           memory_.try_store<Bits>(r[at->a].bits, at->c, r[at->b]);
  };
  // Steps are counted, and their limit is checked, only where a block ends.
  const auto go = [&](std::uint32_t edge, bool chooses = true) __attribute__((always_inline)) {
    const std::uint64_t steps = run.steps + (at - uncounted) + 1;
    if (steps > step_limit_) return false;
    run.steps = steps;
    at = uncounted = code + follow(routine, registers, edge, chooses);
    return true;
  };

  for (;;) {
    const Decoded& now = *at;
    bool is_done = false;
    switch (now.kind) {
      case Kind::general: break;
      case Kind::add: is_done = compute(std::plus()); break;
      case Kind::subtract:
        is_done = compute(std::minus());
        if (is_done || now.operation.from != kPointerWidth || !is_one_object(r[now.a], r[now.b])) break;
        give(r[now.result], r[now.a].bits - r[now.b].bits);
        is_done = true;
        break;
      case Kind::multiply: is_done = compute(std::multiplies()); break;
      case Kind::bit_and: is_done = compute(std::bit_and()); break;
      case Kind::bit_or: is_done = compute(std::bit_or()); break;
      case Kind::bit_xor: is_done = compute(std::bit_xor()); break;
      case Kind::resize:
        is_done =
            r[now.a].marks == 0 || (r[now.a].marks == mark::kAddress && now.operation.from == kPointerWidth &&
                                    now.operation.width == kPointerWidth);
        if (is_done) give(r[now.result], r[now.a].bits & now.constant, r[now.a].marks);
        break;
      case Kind::compute:
        is_done = compute([&](std::uint64_t x, std::uint64_t y) {
          return static_cast<std::uint64_t>(apply(now.operation, x, y));
        });
        break;

      case Kind::no_overflow:
        if ((r[now.a].marks | r[now.b].marks) != 0 || overflows(now.operation, r[now.a].bits, r[now.b].bits))
          break;
        give(r[now.result], 0);
        at += 2;
        continue;
      case Kind::select:
        is_done = r[now.a].marks == 0;
        if (is_done) registers.copy(now.result, registers, r[now.a].bits != 0 ? now.b : now.c);
        break;
      case Kind::offset: {
        const Low& pointer = r[now.a];
        const auto index = static_cast<std::int64_t>(r[now.b].bits);
        if (pointer.marks != mark::kAddress || r[now.b].marks != 0 ||
            index != static_cast<std::int32_t>(index))
          break;
        const std::int64_t distance = index * now.extra;
        const std::int64_t offset = offset_in(pointer.bits) + distance;
        is_done = offset == static_cast<std::int32_t>(offset) &&
                  (now.c == 1 || memory_.is_plainly_aligned(pointer.bits, now.c));
        if (is_done) give(r[now.result], pointer.bits + distance, mark::kAddress);
        break;
      }

      case Kind::load_half: is_done = load(std::uint16_t{}); break;
      case Kind::load_word: is_done = load(std::uint32_t{}); break;
      case Kind::load_double_word: is_done = load(std::uint64_t{}); break;
      case Kind::store_byte: is_done = store(std::uint8_t{}); break;
      case Kind::store_half: is_done = store(std::uint16_t{}); break;
      case Kind::store_word: is_done = store(std::uint32_t{}); break;
      case Kind::store_double_word: is_done = store(std::uint64_t{}); break;
      case Kind::check: is_done = r[now.a].marks <= mark::kAddress && r[now.a].bits != r[now.b].bits; break;
      case Kind::enter:
        report(Events::start(static_cast<ProbeId>(now.extra)));
        is_done = true;
        break;
      // These often follow each other, and to test for the next one is quicker than the switch.
      case Kind::begin:
        if (!in_trial_) r[now.c].bits = now.extra;
        if ((++at)->kind != Kind::load_byte) continue;
        [[fallthrough]];
      case Kind::load_byte:
        if (!load(std::uint8_t{})) break;
        if ((++at)->kind != Kind::sign_extend) continue;
        [[fallthrough]];
      case Kind::sign_extend:
        if (!compute([spare = 64U - at->operation.from](std::uint64_t x, std::uint64_t /*same*/) {
              return static_cast<std::uint64_t>(static_cast<std::int64_t>(x << spare) >> spare);
            }))
          break;
        if ((++at)->kind != Kind::compare) continue;
        [[fallthrough]];
      case Kind::compare:
        if (!compare()) break;
        if ((++at)->kind != Kind::clause) continue;
        [[fallthrough]];
      case Kind::clause:
        if (r[at->a].marks != 0) break;
        give(r[at->result], r[at->a].bits);
        if (has_rows)
          add_letter(r[at->c], static_cast<ProbeId>(at->extra), static_cast<ClauseIndex>(at->constant),
                     r[at->a].bits != 0);
        if ((++at)->kind != Kind::decided) continue;
        [[fallthrough]];
      case Kind::decided:
        if (has_rows) report(static_cast<Events::Prefix>(r[at->c].bits));
        if ((++at)->kind != Kind::branch) continue;
        [[fallthrough]];
      case Kind::branch:
        if (r[at->a].marks == 0 && (r[at->a].bits != 0 ? go(at->b) : go(at->b + 1))) continue;
        break;
      case Kind::cases:
        is_done = r[now.a].marks == 0 && r[now.a].bits < DecodedRoutine::Table().size();
        if (is_done) report(Events::start(static_cast<ProbeId>(routine.tables[now.constant][r[now.a].bits])));
        break;
      case Kind::version:
        give(r[now.result], now.extra != 0 ? static_cast<std::uint32_t>(version_.checks) : version_.number);
        is_done = true;
        break;
      case Kind::call: {
        run.steps += at - uncounted;
        auto next = static_cast<std::uint32_t>(at - code);
        if (!execute_call(frame, next) && !resume_after_jump(frame, next)) return stop_at(frame, next);
        uncounted = code + next;
        at = uncounted + 1;
        continue;
      }
      case Kind::jump:
        if (go(now.b, false)) continue;
        break;
      case Kind::multiway:
        if (r[now.a].marks == 0 && r[now.a].bits < DecodedRoutine::Table().size() && !traces &&
            go(routine.tables[now.constant][r[now.a].bits]))
          continue;
        break;
      case Kind::leave:
        run.steps += at - uncounted + 1;
        frame.results = now.b;
        return true;
      default: __builtin_unreachable();
    }
    if (is_done) [[likely]] {
      ++at;
      continue;
    }
    run.steps += at - uncounted + 1;
    const auto here = static_cast<std::uint32_t>(at - code);
    const std::uint32_t next = execute_one(frame, here);
    if (next == kFailed) return stop_at(frame, here);
    if (next == kCopied) return true;
    at = uncounted = code + next;
  }
}

template <class Body>
[[gnu::always_inline]] inline bool Interpreter::in_frame(RoutineId id, Body body) {
  const Routine& routine = program_.routines[id];
  DecodedRoutine& decoded = decoded_of(id);
  const bool is_recursive = decoded.is_running;
  const std::size_t first_register = stack_top_;
  if (depth_ == kMaxDepth || stack_top_ + decoded.low.size() > kStackRegisters)
    return fail(FaultCause::depth_limit);
  Frame frame{routine, decoded, {decoded.low.data(), decoded.rest.data()}, ++serial_, ticks_top_};
  if (is_recursive) {
    const Registers own{&low_stack_[stack_top_], &rest_stack_[stack_top_]};
    for (Register index = 0; index < routine.constants.size(); ++index)
      own.copy(index, frame.registers, index);
    frame.registers = own;
    stack_top_ += decoded.low.size();
    run_.steps += routine.constants.size() / 4;
  }
  const std::size_t first_local = locals_.size();
  run_.steps += 4;
  decoded.is_running = true;
  ++depth_;
  const bool returned = body(frame);
  --depth_;
  decoded.is_running = is_recursive;
  for (; locals_.size() > first_local; locals_.pop_back()) {
    local_bytes_ -= memory_[locals_.back()].size;
    memory_.release(locals_.back());
  }
  stack_top_ = first_register;
  ticks_top_ = frame.ticks;
  return returned;
}

bool Interpreter::run_routine(RoutineId id, Data arguments) {
  return in_frame(id, [&](Frame& frame) {
    const Routine& routine = frame.routine;
    const std::span<const Register> parameters = routine.list(routine.parameters);
    if (routine.restricted != 0) watch_restricted(frame, arguments);
    for (std::size_t index = 0; index < parameters.size(); ++index)
      frame.registers.set(parameters[index], arguments[index], routine.widths[parameters[index]]);
    if ((routine.is_variadic &&
         !pass_variadic(frame, arguments.subspan(parameters.size()), argument_widths_)) ||
        !execute(frame, 0))
      return false;
    results_.clear();
    for (const Register value : routine.list(frame.results)) results_.push_back(frame.registers[value]);
    return true;
  });
}

/// Values go from register to register where the callee is plain, and the call fits it.
bool Interpreter::execute_call(Frame& caller, std::uint32_t position) {
  const Decoded& call = caller.decoded.code[position];
  const Routine& routine = caller.routine;
  if (call.constant == 0 || traces_ || run_.steps > step_limit_)
    return call_generally(caller, routine.code[position]);
  const auto named = static_cast<RoutineId>(call.constant - 1);
  const RoutineId id = version_.is_plain() ? named : program_.routine_in(version_, named);
  const Routine& callee = program_.routines[id];
  const std::span<const Register> arguments = routine.list(call.b);
  if (!decoded_of(id).is_plain || arguments.size() != callee.list(callee.parameters).size())
    return call_generally(caller, routine.code[position]);

  const auto pass = [](const Frame& target, Register to, const Frame& source, Register from)
                        __attribute__((always_inline)) {
                          const unsigned width = target.routine.widths[to];
                          if (source.routine.widths[from] > width) [[unlikely]]
                            return target.registers.set(to, source.registers[from], width);
                          target.registers.copy(to, source.registers, from);
                        };
  const bool returned = in_frame(id, [&](Frame& frame) __attribute__((always_inline)) {
    const std::span<const Register> parameters = callee.list(callee.parameters);
    for (std::size_t index = 0; index < parameters.size(); ++index)
      pass(frame, parameters[index], caller, arguments[index]);
    if (!execute(frame, 0)) return false;
    const std::span<const Register> given = callee.list(frame.results);
    for (std::size_t index = 0; const Register result : routine.list(call.c)) {
      if (index < given.size())
        pass(caller, result, frame, given[index++]);
      else
        caller.registers.set(result, Datum::uninitialised(routine.widths[result]));
    }
    return true;
  });
  if (!returned && routine.is_subject) name_library_function(program_.routines[named]);
  return returned;
}

}  // namespace logicov::machine
