#include "machine/concrete/memory.h"

#include <algorithm>
#include <utility>

namespace logicov::machine {

Memory::Memory(const Program& program, Run& run)
    : program_(program),
      run_(run),
      is_big_endian_(program.unit.target.is_big_endian),
      addresses_(program.addresses),
      static_addresses_(addresses_.size()) {
  reserve(0);
  for (const ObjectId id : program.statics.ids()) {
    const Static& object = program.statics[id];
    Extent extent{.kind = object.is_constant ? Kind::constant : Kind::global,
                  .alignment = static_cast<std::uint8_t>(std::min(object.alignment, 16U))};
    extent.on_heap = object.is_block;
    extent.is_hidden = object.is_hidden;
    extent.allocator = object.allocator;
    if (!object.other_bytes.empty()) extent.kind = Kind::build_text;
    if (!object.is_supported) {
      extent.kind = Kind::unreadable;
    } else if (object.size > kMaxBytes - top_) {
      extent.kind = Kind::too_large;
    } else {
      extent.size = object.size;
      extent.start = reserve(object.size);
    }
    extents_.push_back(extent);
    initialise(id, 0, extent.size);
    if (extent.kind != Kind::build_text) continue;
    extent.size = object.other_bytes.size();
    extent.start = reserve(extent.size);
    std::ranges::copy(object.other_bytes, &bytes_[extent.start]);
    other_texts_.emplace_back(id, extent);
  }
  static_top_ = top_;
}

void Memory::initialise(ObjectId object, std::uint32_t begin, std::uint32_t end) {
  const Static& initial = program_.statics[object];
  const Position start = (*this)[object].start;
  std::fill(&bytes_[start + begin], &bytes_[start + end], 0);
  if (begin < std::min<std::size_t>(end, initial.bytes.size())) {
    std::copy_n(&initial.bytes[begin], std::min<std::size_t>(end, initial.bytes.size()) - begin,
                &bytes_[start + begin]);
  }
  const bool is_input = !initial.is_constant && !initial.is_hidden;
  std::fill(&marks_[start + begin], &marks_[start + end], is_input ? mark::kUnreadInput : 0);
  // Digits and the space share their top three bits, as do capitals, and small letters.
  for (const std::uint64_t at : initial.timestamp) {
    if (at < begin || at >= end) continue;
    marks_[start + at] |= mark::kUnspecified;
    unknown_[start + at] = 0x1F;
  }
  for (const auto& [at, address] : initial.addresses) {
    for (std::uint64_t byte = std::max<std::uint64_t>(at, begin);
         byte < std::min<std::uint64_t>(at + program_.unit.target.pointer_size(), end); ++byte) {
      marks_[start + byte] |= mark::kAddress;
    }
  }
}

Memory::Position Memory::reserve(std::uint64_t size) {
  const Position start = top_;
  top_ += size;
  if (top_ + kSpareBytes > bytes_.size()) {
    for (Bytes* bytes : {&bytes_, &unknown_, &marks_}) bytes->resize(top_ + top_ / 4 + 4096);
  }
  return start;
}

void Memory::reset(bool has_other_texts) {
  if (std::exchange(has_other_texts_, has_other_texts) != has_other_texts) {
    for (auto& [object, other] : other_texts_) std::swap((*this)[object], other);
  }
  for (const ObjectId object : touched_globals_) {
    Extent& extent = (*this)[object];
    initialise(object, extent.dirty_begin, extent.dirty_end);
    extent.is_touched = false;
    if (extent.kind == Kind::dead) extent.kind = Kind::global;
    extent.input.reset();
  }
  touched_globals_.clear();
  extents_.resize(program_.statics.size());
  top_ = static_top_;
  addresses_.truncate(static_addresses_);
}

Datum Memory::narrow(const Datum& pointer) {
  const unsigned width = program_.unit.target.pointer_width;
  if (width == kPointerWidth) return pointer;
  const Word mask = mask_of(width);
  if (!pointer.is_address()) return {pointer.bits & mask, pointer.unknown & mask, pointer.marks};
  const Extent* extent = find(pointer);
  const auto bits = extent != nullptr ? addresses_.narrow(pointer.bits, extent->size) : std::nullopt;
  return bits ? Datum::address(*bits) : Datum{0, mask, mark::kUnspecified};
}

Datum Memory::widen(const Datum& bits) const {
  if (!bits.is_address() || !bits.is_known() || bits.bits > mask_of(32)) return bits;
  const std::optional<std::uint64_t> address = addresses_.widen(bits.bits);
  return address ? Datum::address(*address) : Datum{0, mask_of(kPointerWidth), mark::kUnspecified};
}

std::optional<ObjectId> Memory::allocate(std::uint64_t size, Kind kind, unsigned alignment) {
  if (size > kMaxBytes - (top_ - static_top_)) return fail(FaultCause::memory_limit);
  const Position start = reserve(size);
  const auto clear = [&](std::size_t count) __attribute__((always_inline)) {
    std::memset(&bytes_[start], 0, count);
    std::memset(&marks_[start], kind == Kind::input ? mark::kUnreadInput : mark::kUninitialised, count);
    std::memset(&unknown_[start], 0xFF, count);
  };
  // Nothing lies behind the new object, and a constant count needs no call of the library.
  size <= kSpareBytes ? clear(kSpareBytes) : clear(size);
  run_.steps += size / 64;
  Extent& extent = extents_.emplace_back();
  extent.start = start;
  extent.size = size;
  extent.kind = kind;
  extent.alignment = alignment;
  extent.on_heap = kind == Kind::heap;
  return static_cast<ObjectId>(extents_.size() - 1);
}

void Memory::release(ObjectId object) {
  Extent& extent = (*this)[object];
  if (extent.kind == Kind::global) touch_global(object, 0, 0, true);
  if (!saved_.empty()) {
    released_.emplace_back(object, extent.kind);
  } else if (extent.start + extent.size == top_ && extent.kind != Kind::global) {
    top_ = extent.start;
  }
  extent.kind = Kind::dead;
}

void Memory::set_in_scope(ObjectId local, bool is_in_scope) {
  Extent& extent = (*this)[local];
  const Kind kind = is_in_scope ? Kind::local : Kind::out_of_scope;
  if (extent.kind == kind) return;
  if (!saved_.empty()) {
    released_.emplace_back(local, extent.kind);
  } else if (is_in_scope) {
    std::fill_n(&marks_[extent.start], extent.size, mark::kUninitialised);
    std::fill_n(&unknown_[extent.start], extent.size, 0xFF);
    run_.steps += extent.size / 64;
  }
  extent.kind = kind;
}

std::nullopt_t Memory::fail(FaultCause cause, std::string_view name) {
  run_.fault = {.cause = cause, .name = name};
  return std::nullopt;
}

std::optional<Memory::Position> Memory::locate_slowly(const Datum& pointer, std::uint64_t size,
                                                      unsigned alignment, bool writes) {
  if ((pointer.marks & mark::kUninitialised) != 0) return fail(FaultCause::uninitialised_address);
  if (!pointer.is_known()) return fail(FaultCause::unspecified_address);
  if (pointer.bits == 0) return fail(FaultCause::null_dereference);
  if (find(pointer) == nullptr) return fail(FaultCause::wild_pointer);

  const ObjectId object = object_at(pointer.bits);
  const Extent& extent = (*this)[object];
  const std::int64_t offset = offset_in(pointer.bits);
  if (extent.kind == Kind::too_large) return fail(FaultCause::globals_limit);
  if (extent.kind == Kind::unreadable)
    return fail(FaultCause::unknown_initial_value, program_.statics[object].name);
  if (extent.is_argument && extent.kind >= Kind::dead) return fail(FaultCause::argument_kept);
  if (extent.kind == Kind::dead) return fail(FaultCause::use_after_free);
  if (extent.kind == Kind::out_of_scope) return fail(FaultCause::use_after_scope);
  run_.uses_surroundings |= extent.kind == Kind::build_text;
  if (offset < 0 || size > extent.size || offset + size > extent.size) {
    if (extent.kind != Kind::input) return fail(FaultCause::out_of_bounds);
    fail(FaultCause::outside_input);
    run_.fault->object = *extent.input;
    run_.fault->size = offset < 0 ? offset : offset + static_cast<std::int64_t>(std::min(size, kMaxBytes));
    return std::nullopt;
  }
  if (writes && extent.kind <= Kind::build_text) return fail(FaultCause::write_to_constant);
  if (!can_be_aligned(extent, offset, alignment)) return std::nullopt;
  if (extent.kind == Kind::global) touch_global(object, offset, offset + size, writes);

  const Position at = extent.start + offset;
  if (writes && !saved_.empty()) {
    saved_.push_back({at,
                      {&bytes_[at], &bytes_[at + size]},
                      {&unknown_[at], &unknown_[at + size]},
                      {&marks_[at], &marks_[at + size]}});
  }
  return at;
}

bool Memory::can_be_aligned(const Extent& extent, std::int64_t offset, unsigned alignment) {
  if (offset % alignment != 0) {
    fail(FaultCause::misaligned_access);
  } else if (alignment <= extent.alignment) {
    return true;
  } else if (extent.kind == Kind::input) {
    run_.over_aligned[*extent.input] = true;
    return true;
  } else {
    fail(FaultCause::unspecified_alignment);
  }
  return false;
}

void Memory::touch_global(ObjectId object, std::uint32_t begin, std::uint32_t end, bool writes) {
  Extent& extent = (*this)[object];
  if (!extent.is_touched) touched_globals_.push_back(object);
  // A constant that is constructed at run time looks like hidden state, so there only writes count.
  run_.touches_hidden_state |=
      program_.statics[object].is_hidden && (writes || !program_.unit.rules().constructs_constants);
  extent.dirty_begin = extent.is_touched ? std::min(extent.dirty_begin, begin) : begin;
  extent.dirty_end = extent.is_touched ? std::max(extent.dirty_end, end) : end;
  extent.is_touched = true;
}

void Memory::note_reads(const Datum& pointer, Position at, std::uint64_t size, bool as_pointer) {
  std::uint8_t any = 0;
  for (std::uint8_t& marks : std::span(&marks_[at], size)) {
    any |= marks;
    marks &= ~mark::kUnreadInput;
  }
  if ((any & mark::kUnreadInput) == 0) return;
  const ObjectId object = object_at(pointer.bits);
  const auto begin = static_cast<std::uint64_t>(offset_in(pointer.bits));
  const bool is_static = index_of(object) < program_.statics.size();
  if (is_static && !program_.statics[object].global) return;
  InputRead& read = run_.reads.emplace_back();
  if (is_static) read.global = program_.statics[object].global;
  read.object = (*this)[object].input.value_or(0);
  read.range.begin = begin;
  read.range.end = begin + size;
  read.range.as_pointer = as_pointer;
}

void Memory::store_unknown(Position at, unsigned width, const Datum& value) {
  const Word unknown = in_byte_order(value.unknown, width);
  for (unsigned byte = 0; byte * 8 < width; ++byte) {
    unknown_[at + byte] = static_cast<std::uint8_t>(unknown >> (byte * 8));
    marks_[at + byte] =
        mark::kWritten | (unknown_[at + byte] != 0 ? value.marks : value.marks & mark::kAddress);
  }
}

void Memory::copy(Position to, const Datum& source, Position from, std::uint64_t size) {
  note_reads(source, from, size, false);
  for (Bytes* bytes : {&bytes_, &unknown_, &marks_}) std::memmove(&(*bytes)[to], &(*bytes)[from], size);
  for (std::uint8_t& marks : std::span(&marks_[to], size)) marks = (marks | mark::kWritten) & ~mark::kDefined;
  run_.steps += size / 16;
}

void Memory::fill(Position at, std::uint64_t size, const Datum& byte) {
  std::fill_n(&bytes_[at], size, static_cast<std::uint8_t>(byte.bits));
  std::fill_n(&unknown_[at], size, static_cast<std::uint8_t>(byte.unknown_bits()));
  std::fill_n(&marks_[at], size, byte.marks | mark::kWritten);
  run_.steps += size / 32;
}

Datum Memory::peek(Position at, unsigned width) const {
  Datum value = Datum::number(in_byte_order(word_at(bytes_, at), width) & mask_of(width));
  std::uint8_t all = mark::kAddress;
  for (unsigned byte = 0; byte * 8 < width; ++byte) {
    const std::uint8_t marks = marks_[at + byte];
    value.marks |= marks & mark::kOfValue;
    all &= marks;
    if ((marks & mark::kUnknownBits) != 0) value.unknown |= Word{unknown_[at + byte]} << (byte * 8);
  }
  if (value.is_address() && all == 0) return {value.bits, mask_of(width), mark::kUnspecified};
  value.unknown = in_byte_order(value.unknown, width) & mask_of(width);
  if (value.unknown == 0) value.marks &= mark::kAddress;
  return value;
}

Datum Memory::peek(ObjectId object, std::int64_t base, const Place& place) const {
  const unsigned shift = shift_of(program_.unit.types, place, is_big_endian_);
  Datum value = peek(extents_[index_of(object)].start + base + place.first_byte(),
                     std::min(shift + place.width, kMaxWidth));
  value.bits >>= shift;
  value.unknown >>= shift;
  if (value.unknown == 0) value.marks &= mark::kAddress;
  return program_.unit.types[place.type].kind == TypeKind::pointer ? widen(value) : value;
}

void Memory::poke(ObjectId object, std::int64_t base, const Place& place, Datum value, bool as_input) {
  if (value.is_address()) value = narrow(value);
  const Extent& extent = (*this)[object];
  if (base + place.end_byte() > extent.size) return;
  if (extent.kind == Kind::global)
    touch_global(object, base + place.first_byte(), base + place.end_byte(), true);
  const Position at = extent.start + base + place.first_byte();
  const unsigned shift = shift_of(program_.unit.types, place, is_big_endian_);
  // A `_Bool` has one value bit, yet an assignment sets its whole byte.
  const Type& type = program_.unit.types[place.type];
  const unsigned width =
      type.kind == TypeKind::boolean && !as_input && shift == 0 && marks_[at] == mark::kUninitialised
          ? 8
          : place.width;
  const Word mask = in_byte_order(mask_of(width) << shift, shift + width);
  blend(bytes_, at, in_byte_order(value.bits << shift, shift + width), mask);
  for (unsigned byte = 0; byte * 8 < shift + width; ++byte) {
    const std::uint8_t still_unknown = marks_[at + byte] & mark::kUnknownBits;
    unknown_[at + byte] &= ~static_cast<std::uint8_t>(mask >> (byte * 8));
    marks_[at + byte] = value.marks | (as_input ? mark::kUnreadInput : mark::kWritten) |
                        (unknown_[at + byte] != 0 ? still_unknown : 0);
  }
}

std::uint32_t Memory::unset_bytes(const Datum& pointer, std::uint32_t size) const {
  const Extent* extent = find(pointer);
  const auto offset = static_cast<std::uint32_t>(pointer.bits);
  if (extent == nullptr || (extent->kind != Kind::local && extent->kind != Kind::heap) ||
      offset >= extent->size)
    return 0;
  size = std::min(size, extent->size - offset);
  while (size > 0 && (marks_[extent->start + offset + size - 1] & mark::kUninitialised) == 0) --size;
  return size;
}

void Memory::define(Position at, unsigned size, PointId definition) {
  if (definitions_.size() < at + size) definitions_.resize(bytes_.size());
  std::fill_n(&definitions_[at], size, definition);
  for (std::uint8_t& marks : std::span(&marks_[at], size)) marks |= mark::kDefined;
}

bool Memory::is_defined_by(Position at, unsigned size, PointId definition) const {
  return std::ranges::all_of(std::views::iota(at, at + size), [&](Position byte) {
    return (marks_[byte] & mark::kDefined) != 0 && definitions_[byte] == definition;
  });
}

void Memory::begin_trial() {
  saved_.push_back({.at = top_});
  extents_before_trial_ = extents_.size();
  addresses_before_trial_ = addresses_.size();
}

void Memory::undo_trial() {
  for (const Saved& saved : saved_ | std::views::reverse) {
    std::ranges::copy(saved.bytes, &bytes_[saved.at]);
    std::ranges::copy(saved.unknown, &unknown_[saved.at]);
    std::ranges::copy(saved.marks, &marks_[saved.at]);
  }
  for (const auto& [object, kind] : released_ | std::views::reverse) (*this)[object].kind = kind;
  top_ = saved_.front().at;
  extents_.resize(extents_before_trial_);
  addresses_.truncate(addresses_before_trial_);
  saved_.clear();
  released_.clear();
}

}  // namespace logicov::machine
