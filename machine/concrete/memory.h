// The checked memory of a concrete run. Every access is tested against its object's bounds, life
// and alignment, and every byte knows whether it is initialised.
#pragma once

#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include "machine/concrete/datum.h"
#include "machine/concrete/registers.h"
#include "machine/concrete/run.h"

namespace logicov::machine {

class Memory {
 public:
  /// The most bytes that the objects of one run may have together, and so may its globals.
  static constexpr std::uint64_t kMaxBytes = 64U << 20U;

  enum class Kind : std::uint8_t {
    constant,
    build_text,  ///< A constant that another build gives another length.
    global,
    input,
    local,
    heap,
    dead,
    out_of_scope,  ///< A local that lives again when its scope starts again.
    too_large,
    unreadable,
  };

  struct Extent {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    Kind kind = Kind::dead;
    std::uint8_t alignment = 1;
    bool on_heap = false;
    Allocator allocator = Allocator::malloc;
    bool is_argument = false;  ///< An adapter has made it for one call.
    bool is_touched = false;
    bool is_hidden = false;              ///< As its `Static` is.
    std::optional<std::uint32_t> input;  ///< Its index in the plan.
    std::uint32_t dirty_begin = 0;       ///< The part of a global that the next run must restore.
    std::uint32_t dirty_end = 0;
  };

  /// A position in the bytes of all objects.
  using Position = std::uint32_t;

  /// Faults and reads of inputs are written to `run`.
  Memory(const Program& program, Run& run);

  /// Forgets the last run.
  void reset(bool has_other_texts);

  std::optional<ObjectId> allocate(std::uint64_t size, Kind kind, unsigned alignment);
  void release(ObjectId object);
  void set_in_scope(ObjectId local, bool is_in_scope);
  Extent& operator[](ObjectId object) { return extents_[index_of(object)]; }
  [[nodiscard]] std::size_t object_count() const { return extents_.size(); }
  [[nodiscard]] const Extent* find(const Datum& pointer) const {
    const std::uint32_t index = index_of(object_at(pointer.bits));
    return pointer.marks == mark::kAddress && index < extents_.size() ? &extents_[index] : nullptr;
  }

  /// Where an access lies, or nothing after recording why it may not be made.
  [[gnu::always_inline]] std::optional<Position> locate(const Datum& pointer, std::uint64_t size,
                                                        unsigned alignment, bool writes) {
    const Position at =
        pointer.marks == mark::kAddress ? locate_plainly(pointer.bits, size, alignment, writes) : kNowhere;
    return at != kNowhere ? at : locate_slowly(pointer, size, alignment, writes);
  }

  /// These do an access of a little-endian number or address, if it is valid and nothing about it is special.
  template <class Bits>
  [[gnu::always_inline]] bool try_load(std::uint64_t address, unsigned alignment, const Instruction& load,
                                       Registers::Low& result) {
    const Position at = locate_plainly(address, sizeof(Bits), alignment, false);
    if (at == kNowhere) return false;
    const Bits marks = word_at<Bits>(marks_, at) & repeated<Bits>(~mark::kWritten);
    if (marks == repeated<Bits>(mark::kUnreadInput))
      note_reads(Datum::address(address), at, sizeof(Bits), load.is_pointer);
    else if (marks != 0 && marks != repeated<Bits>(mark::kAddress))
      return false;
    result.bits = word_at<Bits>(bytes_, at);
    result.marks = marks & mark::kAddress;
    return true;
  }

  template <class Bits>
  [[gnu::always_inline]] bool try_store(std::uint64_t address, unsigned alignment,
                                        const Registers::Low& value) {
    const Position at = locate_plainly(address, sizeof(Bits), alignment, true);
    if (at != kNowhere) put<Bits>(at, value.bits, value.marks | mark::kWritten);
    return at != kNowhere;
  }

  /// If this is false, `is_aligned` may still hold.
  [[nodiscard]] bool is_plainly_aligned(std::uint64_t address, unsigned alignment) const {
    const std::uint32_t index = index_of(object_at(address));
    return (address & (alignment - 1)) == 0 && index < extents_.size() &&
           alignment <= extents_[index].alignment;
  }

  /// `poke` for the numbers among a plan's inputs, most of which are whole bytes or words.
  void provide(ObjectId object, const Place& place, Word bits) {
    const Extent& extent = (*this)[object];
    const Position at = extent.start + place.first_byte();
    if (extent.kind == Kind::input && place.bit_offset % 8 == 0 && place.end_byte() <= extent.size &&
        !is_big_endian_) {
      if (place.width == 8) return put<std::uint8_t>(at, bits, mark::kUnreadInput);
      if (place.width == 16) return put<std::uint16_t>(at, bits, mark::kUnreadInput);
      if (place.width == 32) return put<std::uint32_t>(at, bits, mark::kUnreadInput);
      if (place.width == 64) return put<std::uint64_t>(at, bits, mark::kUnreadInput);
    }
    poke(object, 0, place, Datum::number(bits), true);
  }

  /// Otherwise it records why not.
  [[gnu::always_inline]] bool is_aligned(const Datum& pointer, unsigned alignment) {
    const Extent* extent = find(pointer);
    const bool is_multiple = (pointer.bits & (alignment - 1)) == 0;
    if (extent == nullptr) {
      if (!is_multiple) fail(FaultCause::wild_pointer);
      return is_multiple;
    }
    return (is_multiple && alignment <= extent->alignment) ||
           can_be_aligned(*extent, offset_in(pointer.bits), alignment);
  }
  [[gnu::always_inline]] Datum load(const Datum& pointer, Position at, unsigned width, bool as_pointer) {
    const Word mask = mask_of((width + 7) & ~7U);
    if ((word_at(marks_, at) & mask & repeated(~mark::kWritten)) == 0 && !is_big_endian_)
      return Datum::number(word_at(bytes_, at) & mask_of(width));
    note_reads(pointer, at, (width + 7) / 8, as_pointer);
    return peek(at, width);
  }

  [[gnu::always_inline]] void store(Position at, unsigned width, const Datum& value) {
    const Word mask = mask_of((width + 7) & ~7U);
    blend(bytes_, at, in_byte_order(value.bits, width), mask);
    if (value.is_known()) {
      blend(marks_, at, repeated(value.marks | mark::kWritten), mask);
    } else {
      store_unknown(at, width, value);
    }
  }

  /// Between a pointer as registers hold it and one of the target's width. A number stays what it is.
  Datum narrow(const Datum& pointer);
  [[nodiscard]] Datum widen(const Datum& bits) const;

  void copy(Position to, const Datum& source, Position from, std::uint64_t size);
  void fill(Position at, std::uint64_t size, const Datum& byte);

  /// These read and write for the test itself, so they check and record nothing.
  [[nodiscard]] Datum peek(Position at, unsigned width) const;
  [[nodiscard]] Datum peek(ObjectId object, std::int64_t base, const Place& place) const;
  void poke(ObjectId object, std::int64_t base, const Place& place, Datum value, bool as_input);
  /// How far the uninitialised ones among the next `size` bytes reach.
  [[nodiscard]] std::uint32_t unset_bytes(const Datum& pointer, std::uint32_t size) const;
  [[nodiscard]] bool was_written(Position at) const { return (marks_[at] & mark::kWritten) != 0; }

  /// The bytes hold what `definition` wrote, until anything else writes them.
  void define(Position at, unsigned size, PointId definition);
  [[nodiscard]] bool is_defined_by(Position at, unsigned size, PointId definition) const;

  /// Between these two calls, everything that changes is changed back. They do not nest.
  void begin_trial();
  void undo_trial();

  /// Always nothing.
  std::nullopt_t fail(FaultCause cause, std::string_view name = {});

 private:
  using Bytes = std::vector<std::uint8_t>;

  struct Saved {
    Position at = 0;
    Bytes bytes;
    Bytes unknown;
    Bytes marks;
  };

  static constexpr Position kNowhere = ~0U;
  /// The arrays have this many more at their end.
  static constexpr std::size_t kSpareBytes = 32;

  template <class Bits = Word>
  static constexpr Bits repeated(std::uint8_t byte) {
    return static_cast<Bits>(~Word{0} / 0xFFU) * byte;
  }

  template <class Bits>
  [[gnu::always_inline]] void put(Position at, Bits bits, std::uint8_t marks) {
    const Bits all_marks = repeated<Bits>(marks);
    std::uint8_t* const marks_at = &marks_[at];
    std::memcpy(&bytes_[at], &bits, sizeof bits);
    std::memcpy(marks_at, &all_marks, sizeof all_marks);
  }

  /// Where an access lies, if it is valid and there is nothing to record about it.
  [[gnu::always_inline]] [[nodiscard]] Position locate_plainly(std::uint64_t address, std::uint64_t size,
                                                               unsigned alignment, bool writes) const {
    const std::uint32_t index = index_of(object_at(address));
    if (index >= extents_.size()) return kNowhere;
    const Extent& extent = extents_[index];
    const auto offset = static_cast<std::uint32_t>(address);
    if (size > extent.size || offset > extent.size - size || (offset & (alignment - 1)) != 0 ||
        alignment > extent.alignment || (writes && !saved_.empty()))
      return kNowhere;
    if (is_plain(extent.kind, writes)) [[likely]]
      return extent.start + offset;
    const bool is_recorded = extent.kind == Kind::global && extent.is_touched &&
                             offset >= extent.dirty_begin && offset + size <= extent.dirty_end &&
                             (!extent.is_hidden || !writes || run_.touches_hidden_state);
    return is_recorded ? extent.start + offset : kNowhere;
  }
  /// Converts between a number and its bytes in memory, either way.
  [[gnu::always_inline]] [[nodiscard]] Word in_byte_order(Word bits, unsigned width) const {
    if (is_big_endian_) [[unlikely]]
      return reversed_bytes(bits, (width + 7) / 8);
    return bits;
  }
  static constexpr bool is_plain(Kind kind, bool writes) {
    return kind == Kind::input || kind == Kind::local || kind == Kind::heap ||
           (kind == Kind::constant && !writes);
  }
  /// With the spare bytes, any scalar can be reached as a whole word.
  template <class Bits = Word>
  static Bits word_at(const Bytes& bytes, Position at) {
    Bits word = 0;
    std::memcpy(&word, &bytes[at], sizeof word);
    return word;
  }
  static void blend(Bytes& bytes, Position at, Word value, Word mask) {
    const Word word = (word_at(bytes, at) & ~mask) | (value & mask);
    std::memcpy(&bytes[at], &word, sizeof word);
  }

  std::optional<Position> locate_slowly(const Datum& pointer, std::uint64_t size, unsigned alignment,
                                        bool writes);
  bool can_be_aligned(const Extent& extent, std::int64_t offset, unsigned alignment);
  void touch_global(ObjectId object, std::uint32_t begin, std::uint32_t end, bool writes);
  void note_reads(const Datum& pointer, Position at, std::uint64_t size, bool as_pointer);
  void store_unknown(Position at, unsigned width, const Datum& value);
  void initialise(ObjectId object, std::uint32_t begin, std::uint32_t end);
  Position reserve(std::uint64_t size);

  const Program& program_;
  Run& run_;
  bool is_big_endian_;
  AddressMap addresses_;
  std::size_t static_addresses_;
  std::size_t addresses_before_trial_ = 0;
  Bytes bytes_;
  Bytes unknown_;
  Bytes marks_;
  std::vector<PointId> definitions_;
  Position top_ = 0;
  Position static_top_ = 0;
  std::vector<Extent> extents_;
  std::vector<ObjectId> touched_globals_;
  std::vector<std::pair<ObjectId, Extent>> other_texts_;  ///< The extents that are not in use.
  bool has_other_texts_ = false;

  std::vector<Saved> saved_;  ///< Not empty during a trial.
  std::vector<std::pair<ObjectId, Kind>> released_;
  std::size_t extents_before_trial_ = 0;
};

}  // namespace logicov::machine
