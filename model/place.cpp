#include "model/place.h"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace logicov::inline model {
namespace {

bool is_padding(const Field& field) {
  return field.name.empty() && field.bit_width;
}

class Collector {
 public:
  Collector(const Types& types, ByteRange range) : types_(types), range_(range) {}

  void elements(TypeId element, std::uint64_t base, std::uint64_t count, std::vector<Place>& out) const {
    const std::uint64_t size = types_[element].size;
    if (size == 0) return;
    for (std::uint64_t index = range_.begin > base ? (range_.begin - base) / size : 0;
         index < count && base + index * size < range_.end; ++index) {
      value(element, base + index * size, out);
    }
  }

  void value(TypeId id, std::uint64_t base, std::vector<Place>& out) const {
    const Type& type = types_[id];
    if (type.is_scalar()) {
      scalar({base * 8, type.width, id}, out);
    } else if (type.kind == TypeKind::array) {
      elements(type.target, base, type.count != 0 ? type.count : std::numeric_limits<std::uint64_t>::max(),
               out);
    } else if (type.is_union) {
      best_member(type, base, out);
    } else {
      for (const Field& field : type.fields) member(field, base, out);
    }
  }

 private:
  void scalar(const Place& place, std::vector<Place>& out) const {
    if (place.first_byte() < range_.end && range_.begin < place.end_byte()) out.push_back(place);
  }

  void member(const Field& field, std::uint64_t base, std::vector<Place>& out) const {
    if (is_padding(field)) return;
    if (field.bit_width) {
      scalar({base * 8 + field.bit_offset, *field.bit_width, field.type}, out);
    } else {
      value(field.type, base + field.bit_offset / 8, out);
    }
  }

  /// A member that is used just as it is declared wins; otherwise the one with the most bits in range.
  void best_member(const Type& type, std::uint64_t base, std::vector<Place>& out) const {
    std::vector<Place> best;
    std::uint64_t best_score = 0;
    for (const Field& field : type.fields) {
      std::vector<Place> places;
      member(field, base, places);
      std::uint64_t score = 0;
      for (const Place& place : places) {
        const bool exact = place.first_byte() == range_.begin && place.end_byte() == range_.end;
        const bool same_use = (types_[place.type].kind == TypeKind::pointer) == range_.as_pointer;
        score += (exact && same_use ? 1U << 20U : 0U) + (same_use ? 2 * place.width : place.width);
      }
      if (score > best_score) {
        best_score = score;
        best = std::move(places);
      }
    }
    out.insert(out.end(), best.begin(), best.end());
  }

  const Types& types_;
  ByteRange range_;
};

/// The field called `name`, which may lie in anonymous members.
std::optional<Field> field_named(const Types& types, TypeId record, const std::string& name) {
  for (const Field& field : types[record].fields) {
    if (field.name == name) return field;
    if (std::optional<Field> inner =
            field.name.empty() ? field_named(types, field.type, name) : std::nullopt) {
      inner->bit_offset += field.bit_offset;
      return inner;
    }
  }
  return std::nullopt;
}

/// Appends the steps from a value of type `id`, which starts at bit `base`, if `place` lies in it.
bool descend(const Types& types, TypeId id, std::uint64_t base, const Place& place, Path& path) {
  const Type& type = types[id];
  if (place.bit_offset < base) return false;
  if (type.is_scalar()) return id == place.type && base == place.bit_offset;
  const std::size_t depth = path.steps.size();
  if (type.kind == TypeKind::array && types[type.target].size != 0) {
    const std::uint64_t stride = types[type.target].size * 8;
    const std::uint64_t index = (place.bit_offset - base) / stride;
    path.steps.push_back({.index = index});
    if ((type.count == 0 || index < type.count) &&
        descend(types, type.target, base + index * stride, place, path)) {
      return true;
    }
  }
  for (const Field& field : type.fields) {
    if (is_padding(field)) continue;
    if (types[field.type].is_scalar() && field.bit_width.value_or(types[field.type].width) != place.width)
      continue;
    path.steps.resize(depth);
    if (!field.name.empty()) path.steps.push_back({.field = field.name});
    if (descend(types, field.type, base + field.bit_offset, place, path)) return true;
  }
  path.steps.resize(depth);
  return false;
}

bool descend_to_part(const Types& types, TypeId id, std::uint64_t offset, TypeId part, Path& path) {
  const Type& type = types[id];
  if (id == part && offset == 0) return true;
  if (offset >= type.size || type.alignment < types[part].alignment) return false;
  const std::size_t depth = path.steps.size();
  if (type.kind == TypeKind::array) {
    const std::uint64_t stride = types[type.target].size;
    path.steps.push_back({.index = offset / stride});
    return descend_to_part(types, type.target, offset % stride, part, path);
  }
  return std::ranges::any_of(type.fields, [&](const Field& field) {
    path.steps.resize(depth);
    if (!field.name.empty()) path.steps.push_back({.field = field.name});
    return !field.bit_width && field.bit_offset / 8 <= offset &&
           descend_to_part(types, field.type, offset - field.bit_offset / 8, part, path);
  });
}

}  // namespace

std::vector<Place> places_in(const Types& types, TypeId element, ByteRange range) {
  std::vector<Place> places;
  const std::uint64_t count = flexible_member(types, element) ? 1 : std::numeric_limits<std::uint64_t>::max();
  if (count == 1) {
    Collector(types, range).value(element, 0, places);
  } else {
    Collector(types, range).elements(element, 0, count, places);
  }
  return places;
}

Path path_to(const Types& types, TypeId element, const Place& place) {
  Path path;
  const std::uint64_t stride = types[element].size * 8;
  if (!flexible_member(types, element)) path.element = place.bit_offset / stride;
  if (!descend(types, element, path.element * stride, place, path)) {
    throw std::logic_error("a place lies outside its type");
  }
  return path;
}

std::optional<Path> path_to_part(const Types& types, TypeId element, std::uint64_t offset, TypeId part) {
  const std::uint64_t stride = types[element].size;
  if (stride == 0) return std::nullopt;
  Path path{offset / stride};
  return descend_to_part(types, element, offset % stride, part, path) ? std::optional(path) : std::nullopt;
}

std::optional<Place> place_at(const Types& types, TypeId element, const Path& path) {
  Place place{path.element * types[element].size * 8, types[element].width, element};
  for (const Path::Step& step : path.steps) {
    const Type& type = types[place.type];
    if (step.field.empty()) {
      if (type.kind != TypeKind::array || (type.count != 0 && step.index >= type.count)) return std::nullopt;
      place = {place.bit_offset + step.index * types[type.target].size * 8, types[type.target].width,
               type.target};
    } else if (const std::optional<Field> field = field_named(types, place.type, step.field)) {
      place = {place.bit_offset + field->bit_offset, field->bit_width.value_or(types[field->type].width),
               field->type};
    } else {
      return std::nullopt;
    }
  }
  return types[place.type].is_scalar() ? std::optional(place) : std::nullopt;
}

}  // namespace logicov::inline model
