// The part of the mutator that finds one side of a comparison among the inputs, and puts the other there.
#include <algorithm>
#include <string>

#include "machine/environment/signature.h"
#include "machine/plan/editing.h"
#include "solver/search/mutator.h"
#include "solver/search/numbers.h"

namespace logicov::solver {

bool Mutator::satisfy_comparison() {
  const machine::Comparison& comparison = corpus_.attempts().choose(
      one_sided_.empty() || random_.one_in(2) ? parent_.comparisons : one_sided_, random_);
  const bool is_reversed = random_.one_in(3);
  const Word from = is_reversed ? comparison.b : comparison.a;
  Word to = is_reversed ? comparison.a : comparison.b;
  if (comparison.width <= 64 && (from == to || random_.one_in(3)))
    to = (to + (random_.one_in(2) ? 1 : -1)) & mask_of(comparison.width);

  // Many inputs may have the value. Most often, the one that was read just before is meant.
  const std::size_t earlier =
      std::ranges::upper_bound(numbers_, comparison.reads, {}, &machine::Slot::read) - numbers_.begin();
  std::size_t start = earlier - 1;
  if (earlier == 0 || random_.one_in(3)) {
    start = random_.below(numbers_.size());
  } else if (!random_.one_in(2)) {
    start -= random_.below(std::min<std::size_t>(earlier, 4));
  }
  if (!letters_.empty() && !comparison.is_real && comparison.width >= 16 && comparison.width <= 64 &&
      random_.one_in(3) && replace_digits(to_signed(from, comparison.width), to_signed(to, comparison.width)))
    return true;
  if (!elements_.empty() && !comparison.is_real && comparison.width >= 16 && comparison.width <= 64 &&
      (from | to) > 0xFF && !random_.one_in(3) && replace_bytes(start, comparison, from, to))
    return false;
  const std::size_t tries = random_.one_in(6) ? 0 : std::min<std::size_t>(numbers_.size(), 64);
  for (std::size_t step = 0; step < tries; ++step) {
    const machine::Slot& slot = numbers_[(start + numbers_.size() - step) % numbers_.size()];
    const auto bits =
        substitute(unit_.types[slot.place.type], slot.place.width, get(slot).bits, comparison, from, to);
    if (bits) return set(slot, Value::number(*bits)), false;
  }
  const machine::Slot& slot = numbers_[start];
  set(slot, Value::number(move_by_difference(unit_.types[slot.place.type], slot.place.width, get(slot).bits,
                                             comparison, from, to, random_)));
  return false;
}

bool Mutator::replace_bytes(std::size_t start, const machine::Comparison& comparison, Word from, Word to) {
  constexpr std::size_t kMaxPlaces = 48;
  const unsigned least = (std::bit_width(static_cast<std::uint64_t>(from | to)) + 7) / 8;
  const unsigned size = random_.one_in(2)   ? std::bit_ceil(least)
                        : random_.one_in(2) ? least
                                            : std::max(least, comparison.width / 8U);
  if (random_.one_in(2)) std::tie(from, to) = std::pair(reversed_bytes(from, size), reversed_bytes(to, size));
  for (std::size_t step = 0; step < std::min(numbers_.size(), kMaxPlaces); ++step) {
    const machine::Slot& first = numbers_[(start + numbers_.size() - step) % numbers_.size()];
    if (first.place.width != 8 || get(first).bits != (from & 0xFFU)) continue;
    const std::vector<machine::Slot> bytes = bytes_from(first, size);
    Word spelled = 0;
    for (const machine::Slot& byte : bytes | std::views::reverse) spelled = spelled << 8U | get(byte).bits;
    if (bytes.size() != size || spelled != from) continue;
    for (const machine::Slot& byte : bytes) set(byte, Value::number(std::exchange(to, to >> 8U)));
    return true;
  }
  return false;
}

std::vector<machine::Slot> Mutator::bytes_from(const machine::Slot& first, std::size_t count) const {
  std::vector<machine::Slot> bytes;
  if (first.kind == machine::Slot::Kind::write) {
    const auto start = std::ranges::find(numbers_, first);
    bytes.assign(start, start + std::min<std::ptrdiff_t>(count, numbers_.end() - start));
  } else if (first.kind == machine::Slot::Kind::content || first.kind == machine::Slot::Kind::global) {
    const bool is_global = first.kind == machine::Slot::Kind::global;
    const TypeId element = is_global ? unit_.globals[static_cast<GlobalId>(first.owner)].type
                                     : plan_.objects[first.owner].element;
    const std::uint64_t size =
        is_global ? unit_.types[element].size : machine::size_of(unit_.types, plan_.objects[first.owner]);
    const std::uint64_t begin = first.place.first_byte();
    for (const Place& place : places_in(unit_.types, element, {begin, std::min(begin + count, size)}))
      bytes.emplace_back(first).place = place;
  }
  bytes.erase(std::ranges::find_if(bytes,
                                   [&](const machine::Slot& slot) {
                                     return slot.kind != first.kind || slot.place.width != 8 ||
                                            !unit_.types[slot.place.type].is_byte();
                                   }),
              bytes.end());
  return bytes;
}

void Mutator::match_text() {
  const machine::TextComparison& texts = corpus_.attempts().choose(parent_.texts, random_);
  const auto is_letter = [&](const machine::Slot& slot, char letter) {
    return get(slot).bits == static_cast<unsigned char>(letter);
  };
  // The text may have been copied, so it is sought by its letters, from a random start.
  std::optional<machine::Slot> best;
  std::size_t longest = 0;
  const std::size_t start = random_.below(numbers_.size());
  for (std::size_t step = 0; step < std::min<std::size_t>(numbers_.size(), 256); ++step) {
    const machine::Slot& slot = numbers_[(start + step) % numbers_.size()];
    if (slot.place.width != 8 || (!texts.seen.empty() && !is_letter(slot, texts.seen.front()))) continue;
    const std::vector<machine::Slot> bytes = bytes_from(slot, std::max<std::size_t>(texts.seen.size(), 1));
    const std::size_t length = std::ranges::mismatch(bytes, texts.seen, is_letter).in1 - bytes.begin();
    if (bytes.empty() || (best && length <= longest)) continue;
    best = slot;
    longest = length;
    if (length == texts.seen.size()) break;
  }
  if (!best) return;

  // It may be a whole word, or only start with one.
  const bool is_whole = !random_.one_in(3);
  const bool is_array =
      best->kind == machine::Slot::Kind::content && unit_.types[plan_.objects[best->owner].element].is_byte();
  std::string text = texts.constant;
  if (is_array) {
    const std::size_t replaced = is_whole ? longest : random_.below(std::min(longest, text.size()) + 1);
    shift(best->owner, best->place.first_byte(), std::ssize(text) - static_cast<std::int64_t>(replaced));
  } else if (is_whole) {
    text.push_back(0);
  }
  const std::vector<machine::Slot> bytes = bytes_from(*best, text.size());
  for (std::size_t index = 0; index < bytes.size(); ++index)
    set(bytes[index], Value::number(static_cast<unsigned char>(text[index])));
}

}  // namespace logicov::solver
