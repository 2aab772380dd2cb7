// Addresses the scalars inside an object by position and type, and names them as C would.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <optional>
#include "model/type.h"

namespace logicov::inline model {

/// A scalar inside an array of some element type.
struct Place {
  std::uint64_t bit_offset = 0;
  unsigned width = 0;
  TypeId type{};

  [[nodiscard]] std::uint64_t first_byte() const { return bit_offset / 8; }
  [[nodiscard]] std::uint64_t end_byte() const { return (bit_offset + width + 7) / 8; }
  [[nodiscard]] bool overlaps(const Place& other) const {
    return bit_offset < other.bit_offset + other.width && other.bit_offset < bit_offset + width;
  }

  friend auto operator<=>(const Place&, const Place&) = default;
};

/// Where the lowest bit of `place` is in the number that its bytes make. A big-endian target counts the bits
/// of a bit-field from the top.
inline unsigned shift_of(const Types& types, const Place& place, bool is_big_endian) {
  const unsigned first = place.bit_offset % 8;
  if (!is_big_endian || types[place.type].kind == TypeKind::boolean) return first;
  return (place.end_byte() - place.first_byte()) * 8 - first - place.width;
}

/// Bytes of an object, and whether they are used as a pointer, which picks among a union's members.
struct ByteRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  bool as_pointer = false;

  friend auto operator<=>(const ByteRange&, const ByteRange&) = default;
};

/// The scalars that overlap `range` in an array of `element`, in ascending order.
/// An "array" of a record with a flexible member is one record with room after it.
std::vector<Place> places_in(const Types& types, TypeId element, ByteRange range);

/// The indices and fields that lead from an array of `element` to one of its places.
struct Path {
  struct Step {
    std::string field;  ///< Empty for an index.
    std::uint64_t index = 0;
  };
  std::uint64_t element = 0;
  std::vector<Step> steps;
};

Path path_to(const Types& types, TypeId element, const Place& place);

/// The way to the outermost field or element of type `part` that starts at byte `offset`. Nothing if there is
/// none, or if it is packed, since its address may then not be taken.
std::optional<Path> path_to_part(const Types& types, TypeId element, std::uint64_t offset, TypeId part);

/// The reverse of `path_to`. Nothing if the type has no such scalar.
std::optional<Place> place_at(const Types& types, TypeId element, const Path& path);

}  // namespace logicov::inline model
