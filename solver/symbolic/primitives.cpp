// The part of the executor that carries out `ir/primitive.h`.
#include <fmt/format.h>

#include <algorithm>

#include "machine/environment/variadic_arguments.h"
#include "machine/ir/mathematics.h"
#include "solver/symbolic/symbolic_executor.h"

namespace logicov::solver {

SymbolicExecutor::Results SymbolicExecutor::call_primitive(State& state, const machine::Routine& routine,
                                                           std::span<const Term> x, Setting::Widths results) {
  if (routine.primitive >= machine::Primitive::takes_script) return call_hook(state, routine.primitive, x);
  const auto give = [](auto... values) { return Results(std::vector<Term>{values...}); };
  const auto size = [&](std::size_t index) { return terms_.resize(x[index], machine::kPointerWidth); };
  const Target& target = program_.unit.target;
  // C lets a library function set `errno` even when it succeeds, and those of the heap do.
  const bool may_set_errno = routine.primitive == machine::Primitive::allocate ||
                             routine.primitive == machine::Primitive::allocate_surely ||
                             routine.primitive == machine::Primitive::release ||
                             routine.primitive == machine::Primitive::mathematics;
  if (may_set_errno && open_world_ != nullptr && program_.error_number != machine::ObjectId::none)
    setting_.store(state, setting_.address(machine::address_of(program_.error_number)),
                   {target.int_width / 8}, terms_.variable(target.int_width));
  switch (routine.primitive) {
    case machine::Primitive::copy_bytes:
    case machine::Primitive::move_bytes: setting_.copy(state, x[0], x[1], x[2]); return give();
    case machine::Primitive::fill_bytes: setting_.fill(state, x[0], x[2], x[1]); return give();
    case machine::Primitive::allocate: return give(setting_.allocate(state, size(0)));
    case machine::Primitive::allocate_surely:
      return give(open_world_ != nullptr ? setting_.allocate(state, size(0))
                                         : setting_.new_local(state, size(0), false));
    case machine::Primitive::size_of: return give(setting_.size_of(x[0]));
    case machine::Primitive::release:
    case machine::Primitive::disjoint:
      setting_.check_bounds(state, x[0], terms_.constant(0, machine::kPointerWidth));
      return give();
    case machine::Primitive::in_bounds: setting_.check_bounds(state, x[0], size(1)); return give();
    case machine::Primitive::require:
    case machine::Primitive::require_in_range:
      setting_.check(state, terms_.negate(terms_.equals(x[0], 0)),
                     routine.primitive == machine::Primitive::require ? Undefined::library_argument
                                                                      : Undefined::signed_overflow);
      return give();
    case machine::Primitive::synchronise:
      return synchronise(state, {ReasonKind::synchronisation}) ? give() : std::nullopt;
    case machine::Primitive::takes_alternative: return give(terms_.constant(0, 32));
    case machine::Primitive::line_number: {
      if (open_world_ == nullptr) return give(x[0]);
      recorder_.approximate({ReasonKind::unmodelled_construct, "`__LINE__`"});
      const Term line = terms_.resize(terms_.variable(terms_.width(x[0]) - 1), terms_.width(x[0]));
      return give(terms_.choose(terms_.equals(line, 0), x[0], line));
    }
    case machine::Primitive::inexact: return give();
    case machine::Primitive::sign: return give(setting_.sign(x[0]));
    case machine::Primitive::observing: return give(Term::no);
    case machine::Primitive::note: return give();

    case machine::Primitive::threw:
    case machine::Primitive::exit:
    case machine::Primitive::abort: return std::nullopt;
    case machine::Primitive::start_variadic:
      for (const machine::VaList::Field& field : machine::va_list_of(target).fields) {
        store(state, terms_.pointer(x[0], terms_.constant(field.offset, machine::kPointerWidth)),
              {field.width / 8},
              field.value ? terms_.constant(*field.value, field.width)
                          : setting_.narrow(frames_.back()->variadic));
      }
      return give();
    case machine::Primitive::set_jump: return give(terms_.constant(0, 32));
    case machine::Primitive::long_jump:
      // No proof runs a routine that calls `setjmp`, so there the jump leaves all that is run.
      if (open_world_ == nullptr) setting_.skip(state, false);
      return std::nullopt;
    case machine::Primitive::mathematics:
      return call_mathematics(state, routine, x, results.empty() ? 64 : results[0]);
    default: break;
  }
  return skip(state, false, results, {ReasonKind::unmodelled_construct, "a library function"});
}

SymbolicExecutor::Results SymbolicExecutor::call_hook(State& state, machine::Primitive hook,
                                                      std::span<const Term> x) {
  if (hook == machine::Primitive::round)
    return setting_.leaves_loop(state) ? std::nullopt : Results(std::in_place);
  if (hook == machine::Primitive::assembly && open_world_ != nullptr)
    return skip(state, false, {}, {ReasonKind::unmodelled_construct, "inline assembly"});
  if (hook == machine::Primitive::assembly || hook == machine::Primitive::assembly_operand)
    return Results(std::in_place);
  const Term is_fixed = setting_.is_fixed_address(x[1]);
  if (hook == machine::Primitive::writes_register || open_world_ != nullptr) return std::vector{is_fixed};

  const FunctionId stub = *program_.routines[setting_.routine_at(x[0]).value()].function;
  if (const auto handler = setting_.interrupt_before_read(state, stub); handler && !is_in_handler_) {
    is_in_handler_ = true;
    const Results results = call(state, *program_.routine_of[*handler], {}, {});
    is_in_handler_ = false;
    if (!results) return std::nullopt;
  }
  const bool is_volatile = (terms_.value(x[2]).value_or(0) & hooks::kNotVolatile) == 0;
  return std::vector{is_volatile && setting_.has_script(stub) ? Term::yes : is_fixed};
}

SymbolicExecutor::Results SymbolicExecutor::call_mathematics(State& state, const machine::Routine& routine,
                                                             std::span<const Term> x, unsigned width) {
  if (routine.name == "fabs" || routine.name == "fabsf") {
    return std::vector{terms_.compute(machine::Op::bit_and, x[0],
                                      terms_.constant(sign_bit(terms_.width(x[0])) - 1, terms_.width(x[0])))};
  }
  recorder_.approximate({ReasonKind::unseen_call, routine.name});
  const machine::MathFunction& function = *machine::math_function_named(routine.name);
  const auto estimate = [&](unsigned bits, Word machine::MathFunction::Result::* part) {
    return setting_.opaque(bits, x, [&](std::span<const Word> numbers) {
      machine::MathFunction::Arguments arguments{};
      std::copy_n(numbers.begin(), std::min(numbers.size(), arguments.size()), arguments.begin());
      return function.call(arguments).*part;
    });
  };
  if (function.output_width != 0) {
    store(state, x.back(), {function.output_width / 8, false},
          estimate(function.output_width, &machine::MathFunction::Result::output));
  }

  return std::vector{estimate(width, &machine::MathFunction::Result::bits)};
}

}  // namespace logicov::solver
