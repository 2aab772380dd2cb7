// The part of the shrinker that moves numbers toward zero, where they come to rest on a boundary.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "solver/suite/shrinker.h"

namespace logicov::solver {
namespace {

/// Numbers up to here are plain enough to be left as they are when none can move alone.
constexpr Word kSmall = 16;

Word magnitude(SignedWord value) {
  return value < 0 ? -static_cast<Word>(value) : static_cast<Word>(value);
}

}  // namespace

bool Shrinker::attempt_value(const machine::Slot& slot, Word bits) {
  return attempt([&](Plan& plan) { machine::set_value(unit_, plan, slot, Value::number(bits)); });
}

SignedWord Shrinker::signed_in(const machine::Slot& slot) const {
  return unit_.types[slot.place.type].is_signed ? to_signed(bits_in(slot), slot.place.width)
                                                : static_cast<SignedWord>(bits_in(slot));
}

void Shrinker::shrink_numbers() {
  std::vector<machine::Slot> integers;
  for (const machine::Slot& slot : machine::slots_set(unit_, plan_)) {
    const Type& type = unit_.types[slot.place.type];
    const auto is_named = [&](const Enumerator& name) {
      return (name.value & mask_of(slot.place.width)) == bits_in(slot) || attempt_value(slot, name.value);
    };
    if (!type.is_number() || std::ranges::any_of(type.enumerators, is_named) || bits_in(slot) == 0) continue;
    if (type.is_character()) {
      shrink_letter(slot);
    } else if (type.kind == TypeKind::floating) {
      shrink_real(slot);
    } else {
      shrink_integer(slot);
      if (bits_in(slot) != 0 && type.kind == TypeKind::integer) integers.push_back(slot);
    }
  }
  if (integers.size() <= 12) shrink_together(integers);
}

void Shrinker::shrink_integer(const machine::Slot& slot) {
  const bool is_signed = unit_.types[slot.place.type].is_signed;
  if (attempt_value(slot, 0) || bits_in(slot) == 1 || attempt_value(slot, 1)) return;
  const auto size = [&] { return is_signed ? magnitude(signed_in(slot)) : bits_in(slot); };
  if (is_signed && signed_in(slot) < 0) attempt_value(slot, size());
  for (Word small = 1; small < std::min(size(), kSmall); ++small) {
    if ((small > 1 && attempt_value(slot, small)) || (is_signed && attempt_value(slot, -small))) return;
  }
  const bool is_negative = is_signed && signed_in(slot) < 0;
  const auto will_do = [&](Word smaller) { return attempt_value(slot, is_negative ? -smaller : smaller); };
  // Flags and masks are not ordered: they lose their bits one by one.
  bisect(kSmall, size(), will_do);
  for (unsigned bit = slot.place.width; size() > kSmall && bit-- > 0;) {
    if ((size() >> bit & 1U) != 0) will_do(size() & ~(Word{1} << bit));
  }
}

/// Numbers that are compared with each other can only move together.
void Shrinker::shrink_together(const std::vector<machine::Slot>& slots) {
  const auto move = [&](const machine::Slot& a, SignedWord to_a, const machine::Slot& b, SignedWord to_b) {
    if (magnitude(to_a) + magnitude(to_b) >= magnitude(signed_in(a)) + magnitude(signed_in(b))) return false;
    return attempt([&](Plan& plan) {
      machine::set_value(unit_, plan, a, Value::number(to_a));
      machine::set_value(unit_, plan, b, Value::number(to_b));
    });
  };
  for (const machine::Slot& a : slots) {
    for (const machine::Slot& b : slots) {
      if (&a == &b || a.place.width > 64 || b.place.width > 64) continue;
      for (const SignedWord sign : {1, -1}) {
        const SignedWord x = signed_in(a);
        const SignedWord y = signed_in(b);
        if (magnitude(x) <= 2) continue;
        bisect(0, magnitude(x), [&](Word size) {
          const SignedWord to = x < 0 ? -static_cast<SignedWord>(size) : static_cast<SignedWord>(size);
          return move(a, to, b, y + sign * (to - x));
        });
      }
      while (magnitude(signed_in(a)) > kSmall && move(a, signed_in(a) / 2, b, signed_in(b) / 2)) {
      }
    }
  }
}

void Shrinker::shrink_real(const machine::Slot& slot) {
  const unsigned width = slot.place.width;
  const auto will_do = [&](long double real) {
    return from_real(real, width) == bits_in(slot) || attempt_value(slot, from_real(real, width));
  };
  if (std::ranges::any_of(std::array{0.0L, 1.0L, -1.0L, 2.0L, 0.5L, 3.0L, -2.0L, -0.5L}, will_do)) return;
  if (std::isnan(to_real(bits_in(slot), width))) {
    will_do(std::numeric_limits<long double>::quiet_NaN());
    return;
  }
  const auto current = [&] { return to_real(bits_in(slot), width); };
  if (current() < 0) will_do(-current());
  const long double sign = current() < 0 ? -1 : 1;
  constexpr long double kLargestWhole = 1e15L;
  if (std::fabs(current()) > kLargestWhole) will_do(sign * kLargestWhole);
  if (std::fabs(current()) > 1 && std::fabs(current()) <= kLargestWhole &&
      (will_do(std::trunc(current())) || will_do(std::trunc(current()) + sign))) {
    bisect(2, static_cast<Word>(std::fabs(current())),
           [&](Word whole) { return will_do(sign * static_cast<long double>(whole)); });
    return;
  }
  for (long double tenth = 0.1L; std::fabs(current()) < tenth && tenth > 1e-12L && !will_do(sign * tenth);)
    tenth /= 10;
  for (int digits = 0; std::isfinite(current()) && digits < 12; ++digits) {
    if (will_do(std::strtold(fmt::format("{:.{}e}", current(), digits).c_str(), nullptr))) return;
  }
}

void Shrinker::shrink_letter(const machine::Slot& slot) {
  const auto will_do = [&](Word letter) { return bits_in(slot) == letter || attempt_value(slot, letter); };
  if (slot.kind != machine::Slot::Kind::content && will_do(0)) return;
  if (std::ranges::any_of(std::string_view("abz019AZ "), will_do) ||
      (bits_in(slot) >= ' ' && bits_in(slot) <= '~'))
    return;
  if (!std::ranges::any_of(std::views::iota('!', '~'), will_do)) shrink_integer(slot);
}

}  // namespace logicov::solver
