// The part of the interpreter that carries out `ir/primitive.h`.
#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "machine/concrete/interpreter.h"
#include "machine/environment/variadic_arguments.h"
#include "machine/ir/mathematics.h"

namespace logicov::machine {

bool Interpreter::call_primitive(const Routine& routine, Data x) {
  if (routine.primitive >= Primitive::takes_script) return world_.call_hook(routine.primitive, x, results_);
  const Target& target = program_.unit.target;
  const bool passes_anything = routine.primitive == Primitive::fill_bytes;
  if (!passes_anything && !std::ranges::all_of(x, [&](const Datum& value) { return depend_on(value); }))
    return false;
  const auto allocator = [&] {
    if (x.size() == 1)
      return routine.primitive == Primitive::release ? Allocator::malloc : Allocator::runtime;
    return x[1].bits != 0 ? Allocator::array_new : Allocator::scalar_new;
  };
  switch (routine.primitive) {
    case Primitive::copy_bytes: return transfer(x, false);
    case Primitive::move_bytes: return transfer(x, true);
    case Primitive::fill_bytes: {
      if (!depend_on(x[2])) return false;
      if (x[2].bits == 0) return true;
      const auto at = memory_.locate(x[0], x[2].bits, 1, true);
      if (at) memory_.fill(*at, x[2].bits, x[1]);
      return at.has_value();
    }
    case Primitive::allocate:
      if (world_.grant_allocation()) return allocate(x[0], Allocator::malloc);
      results_.push_back(Datum::number(0));
      return true;
    case Primitive::allocate_surely: {
      const std::optional<bool> is_granted = world_.grant_new(allocator());
      if (is_granted == false) results_.push_back(Datum::number(0));
      return is_granted && (!*is_granted || allocate(x[0], allocator()));
    }
    case Primitive::release: return release(x[0], allocator());
    case Primitive::size_of:
      if (!memory_.locate(x[0], 0, 1, false)) return false;
      results_.push_back(Datum::number(memory_.find(x[0])->size));
      return true;
    case Primitive::exit:
      run_.ending = Ending::exits;
      exit_status_ = static_cast<std::uint8_t>(x[0].bits);
      return false;
    case Primitive::abort: run_.ending = Ending::aborts; return false;
    case Primitive::require: return x[0].bits != 0 || fail(FaultCause::invalid_library_argument);
    case Primitive::disjoint: return check_disjoint(x[0], x[1].bits, x[2], x[3].bits);
    case Primitive::in_bounds: return x[1].bits == 0 || memory_.locate(x[0], x[1].bits, 1, false);
    case Primitive::unsupported: return fail(FaultCause::unmodelled_library_use);
    case Primitive::inexact:
    case Primitive::synchronise: return true;
    case Primitive::require_in_range: return x[0].bits != 0 || fail(FaultCause::overflow_in_library);
    case Primitive::takes_alternative:
      run_.uses_surroundings = true;
      results_.push_back(Datum::number(variation_.has_other_surroundings ? 1 : 0));
      return true;
    case Primitive::line_number: {
      // A test may rely on its being positive, which its sign and its highest bit show.
      const unsigned width = target.int_width;
      const Word highest = std::bit_floor(static_cast<std::uint64_t>(x[0].bits));
      results_.push_back({x[0].bits, mask_of(width - 1) & ~highest, mark::kUnspecified});
      return true;
    }
    case Primitive::sign: {
      // Only the sign bit is kept, and for a positive number one more bit, which says that it is not zero.
      const SignedWord difference = to_signed(x[0].bits, target.int_width);
      const Word unknown = mask_of(target.int_width - 1) - (difference < 0 ? 0 : 1);
      results_.push_back(difference == 0 ? x[0]
                                         : Datum{difference < 0 ? mask_of(target.int_width) : 1, unknown,
                                                 mark::kUnspecified});
      return true;
    }
    case Primitive::parse_real: return parse_real(x);
    case Primitive::format_real: return format_real(x);
    case Primitive::start_variadic:
      return std::ranges::all_of(va_list_of(target).fields, [&](const VaList::Field& field) {
        return write(x[0], field.offset, field.width,
                     field.value ? Datum::number(*field.value) : memory_.narrow(caller_->variadic));
      });
    case Primitive::observing:
      results_.push_back(Datum::number(world_.notes() != nullptr ? 1 : 0));
      return true;
    case Primitive::note: return note(x[0], x[1].bits);
    case Primitive::threw:
      run_.ending = Ending::throws;
      exit_status_ = static_cast<int>(x[0].bits);
      return false;

    case Primitive::set_jump: return set_jump(x[0]);
    case Primitive::long_jump: return long_jump(x[0], x[1]);
    case Primitive::mathematics: return call_mathematics(routine, x);
    default: break;
  }
  return false;
}

bool Interpreter::transfer(Data x, bool may_overlap) {
  const auto size = static_cast<std::uint64_t>(x[2].bits);
  if (size == 0) return true;
  const auto from = memory_.locate(x[1], size, 1, false);
  const auto to = from ? memory_.locate(x[0], size, 1, true) : std::nullopt;
  // Assigning a record to itself is such a copy too.
  if (!to || !(may_overlap || *to == *from || check_disjoint(x[0], size, x[1], size))) return false;
  memory_.copy(*to, x[1], *from, size);
  return true;
}

bool Interpreter::allocate(const Datum& size, Allocator allocator) {
  const std::optional<ObjectId> block = memory_.allocate(size.bits, Memory::Kind::heap, 16);
  if (!block) return false;
  memory_[*block].allocator = allocator;
  results_.push_back(Datum::address(address_of(*block)));
  return true;
}

bool Interpreter::release(const Datum& block, Allocator allocator) {
  const Memory::Extent* extent = memory_.find(block);
  if (extent == nullptr) return fail(FaultCause::wild_pointer);
  if (extent->kind == Memory::Kind::dead) return fail(FaultCause::double_free);
  if (offset_in(block.bits) == 0 && extent->on_heap) {
    if (extent->allocator != allocator && extent->allocator != Allocator::runtime)
      return fail(FaultCause::mismatched_free);
    memory_.release(object_at(block.bits));
    return true;
  }
  const bool is_mendable = offset_in(block.bits) == 0 && extent->kind == Memory::Kind::input;
  if (is_mendable && !program_.unit.tests_track_heap()) return fail(FaultCause::argument_freed);
  fail(is_mendable ? FaultCause::input_freed : FaultCause::invalid_free);
  run_.fault->object = extent->input.value_or(0);
  return false;
}

bool Interpreter::check_disjoint(const Datum& a, Word a_size, const Datum& b, Word b_size) {
  const bool overlap = a_size != 0 && b_size != 0 && object_at(a.bits) == object_at(b.bits) &&
                       a.bits < b.bits + b_size && b.bits < a.bits + a_size;
  return !overlap || fail(FaultCause::overlapping_copy);
}

bool Interpreter::read_text(Datum pointer, std::string& text) {
  for (;; ++pointer.bits, ++run_.steps) {
    const auto at = memory_.locate(pointer, 1, 1, false);
    if (!at) return false;
    const Datum letter = memory_.load(pointer, *at, 8, false);
    if (!depend_on(letter)) return false;
    if (letter.bits == 0) return true;
    text.push_back(static_cast<char>(letter.bits));
  }
}

bool Interpreter::write(Datum pointer, std::uint64_t offset, unsigned width, const Datum& value) {
  if (pointer.is_address()) pointer.bits += offset;
  const auto at = memory_.locate(pointer, (width + 7) / 8, 1, true);
  if (at) memory_.store(*at, width, value);
  return at.has_value();
}

bool Interpreter::note(const Datum& start, std::uint64_t size) {
  const auto at = size != 0 ? memory_.locate(start, size, 1, false) : 0;
  if (!at) return false;
  Note& bytes = world_.notes()->emplace_back(std::in_place);
  for (std::uint64_t index = 0; bytes && index < size; ++index) {
    const Datum byte = memory_.peek(*at + index, 8);
    bytes->push_back(static_cast<char>(byte.bits));
    if (byte.marks != 0) bytes.reset();
  }
  return true;
}

bool Interpreter::parse_real(Data x) {
  std::string text;
  if (!read_text(x[0], text)) return false;
  char* end = nullptr;
  errno = 0;
  const double real = x[1].bits != 0 ? std::strtof(text.c_str(), &end) : std::strtod(text.c_str(), &end);
  const int error = errno;
  results_.push_back(Datum::number(from_real(real, 64)));
  return write(x[2], 0, program_.unit.target.pointer_width, Datum::number(end - text.c_str())) &&
         write(x[3], 0, program_.unit.target.int_width, Datum::number(error));
}

bool Interpreter::format_real(Data x) {
  std::string format;
  if (!read_text(x[2], format)) return false;
  // The model passes one floating conversion, but its width and precision are the user's.
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  const bool is_huge = std::ranges::search_n(format, 4, true, {}, is_digit).begin() != format.end();
  if (is_huge) return fail(FaultCause::digit_limit);
  std::string text(4096, '\0');
  const int length =
      std::snprintf(text.data(), text.size(), format.c_str(), static_cast<double>(to_real(x[3].bits, 64)));
  const std::uint64_t written = std::min<Word>(x[1].bits, length + 1);
  for (std::uint64_t index = 0; index < written; ++index) {
    if (!write(x[0], index, 8,
               Datum::number(index + 1 == written ? 0 : static_cast<std::uint8_t>(text[index]))))
      return false;
  }
  results_.push_back(Datum::number(length));
  return true;
}

bool Interpreter::call_mathematics(const Routine& routine, Data x) {
  const MathFunction& function = *math_function_named(routine.name);
  MathFunction::Arguments arguments{};
  std::ranges::transform(x.first(std::min(x.size(), arguments.size())), arguments.begin(), &Datum::bits);
  const MathFunction::Result result = function.call(arguments);
  results_.push_back(Datum::number(result.bits));
  run_.steps += 10;
  if (function.output_width != 0 && !write(x.back(), 0, function.output_width, Datum::number(result.output)))
    return false;
  return result.error_number == 0 || program_.error_number == ObjectId::none ||
         write(Datum::address(address_of(program_.error_number)), 0, program_.unit.target.int_width,
               Datum::number(result.error_number));
}

bool Interpreter::set_jump(const Datum& buffer) {
  // The size of glibc's on x86-64. Another target's holds at least what is stored below.
  const unsigned size = program_.unit.target.is_host() ? 200 : 8;
  const auto at = memory_.locate(buffer, size, 1, true);
  if (!at) return false;
  jump_targets_.push_back(
      {caller_->serial, static_cast<std::uint32_t>(call_site_ - caller_->routine.code.data())});
  memory_.fill(*at, size, {0, 0xFF, mark::kUnspecified});
  memory_.store(*at, 64, {jump_targets_.size(), mask_of(64), mark::kUnspecified});
  results_.push_back(Datum::number(0));
  return true;
}

bool Interpreter::long_jump(const Datum& buffer, const Datum& value) {
  const auto at = memory_.locate(buffer, 8, 1, false);
  if (!at) return false;
  const Datum saved = memory_.peek(*at, 64);
  if (saved.marks != mark::kUnspecified || saved.bits - 1 >= jump_targets_.size()) {
    return fail(FaultCause::jump_out_of_test);
  }
  // If its frame is gone, the jump leaves the outermost call, where it is seen as a fault.
  jump_ = jump_targets_[saved.bits - 1];
  jump_->value = value.bits == 0 ? Datum::number(1) : value;
  return false;
}

}  // namespace logicov::machine
