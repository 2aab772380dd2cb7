#include "machine/ir/address_map.h"

#include <algorithm>

#include "model/id.h"

namespace logicov::machine {

std::optional<std::uint64_t> AddressMap::narrow(std::uint64_t address, std::uint64_t size) {
  if (width_ == kPointerWidth) return address;
  const std::uint32_t object = index_of(object_at(address));
  if (object >= numbers_.size()) numbers_.resize(object + 1);
  if (numbers_[object] == 0) {
    // Few devices have registers from here on.
    const std::uint64_t first = width_ > 16 ? 0x7000'0000 : 0x1100;
    const std::uint64_t start = spans_.empty() ? first : spans_.back().end + 2 * margin() + 1;
    if (start + size + margin() > mask_of(width_)) return std::nullopt;
    spans_.push_back({start, start + size, object_at(address)});
    numbers_[object] = spans_.size();
  }
  const Span& span = spans_[numbers_[object] - 1];
  const std::uint64_t bits = span.start + offset_in(address);
  return bits >= span.start - margin() && bits <= span.end + margin() ? std::optional(bits) : std::nullopt;
}

std::optional<std::uint64_t> AddressMap::widen(std::uint64_t bits) const {
  if (width_ == kPointerWidth) return bits;
  const auto span =
      std::ranges::partition_point(spans_, [&](const Span& one) { return one.end + margin() < bits; });
  if (span == spans_.end() || bits < span->start - margin()) return std::nullopt;
  return address_of(span->object) + (bits - span->start);
}

void AddressMap::truncate(std::size_t count) {
  for (; spans_.size() > count; spans_.pop_back()) numbers_[index_of(spans_.back().object)] = 0;
}

}  // namespace logicov::machine
