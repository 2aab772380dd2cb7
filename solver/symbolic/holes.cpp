#include "solver/symbolic/holes.h"

#include <algorithm>

#include "machine/environment/signature.h"
#include "machine/plan/editing.h"
#include "solver/symbolic/tables.h"

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxHoles = 1200;

}  // namespace

Holes::Holes(const machine::Program& program, Terms& terms, Plan plan, bool opens_statics)
    : program_(program),
      terms_(terms),
      plan_(std::move(plan)),
      opens_statics_(opens_statics),
      valuation_(terms) {}

machine::ObjectId Holes::id_of(std::size_t object) const {
  const std::optional<GlobalId> global = plan_.objects[object].global;
  return global ? program_.object_of[*global]
                : static_cast<machine::ObjectId>(program_.statics.size() + object);
}

std::optional<TypeId> Holes::element_of(machine::ObjectId object) const {
  if (index_of(object) >= program_.statics.size())
    return plan_.objects[index_of(object) - program_.statics.size()].element;
  const machine::Static& fixed = program_.statics[object];
  if (!fixed.global || fixed.is_constant) return std::nullopt;
  const Global& global = program_.unit.globals[*fixed.global];
  return opens_statics_ || !global.is_static ? std::optional(global.type) : std::nullopt;
}

Term Holes::pointer_for(const Value& value) {
  Word bits = value.bits;
  if (value.kind == Value::Kind::object) bits += machine::address_of(id_of(value.target));
  if (value.kind == Value::Kind::function) {
    bits = machine::address_of(
        program_.routines[*program_.routine_of[static_cast<FunctionId>(value.target)]].object);
  }
  return terms_.constant(bits, machine::kPointerWidth);
}

Term Holes::narrow_pointer_for(const Value& value) {
  const Word address = *terms_.value(pointer_for(value));
  const std::uint64_t size = value.kind == Value::Kind::object
                                 ? machine::size_of(program_.unit.types, plan_.objects[value.target])
                                 : 0;
  return terms_.constant(addresses_.narrow(address, size).value_or(0), program_.unit.target.pointer_width);
}

bool Holes::is_open(machine::ObjectId object, const Place& place) const {
  if (program_.unit.types[place.type].is_number()) return true;
  for (std::size_t index = 0; !program_.unit.target.is_host() && index < plan_.objects.size(); ++index) {
    const Cell* cell = id_of(index) == object ? plan_.objects[index].find(place) : nullptr;
    if (cell != nullptr) return cell->value.is_fixed_address();
  }
  return false;
}

Term Holes::term_for(const machine::Slot& slot, const Value& value) {
  if (!program_.unit.types[slot.place.type].is_number() && !value.is_fixed_address())
    return pointer_for(value);
  if (const auto known = holes_.find(slot); known != holes_.end()) return known->second;
  if (holes_.size() == kMaxHoles) return terms_.constant(value.bits, slot.place.width);
  const Term variable = terms_.variable(slot.place.width);
  valuation_.assign(variable, value.bits);
  return holes_[slot] = variable;
}

Holes::Overlay& Holes::overlay_of(machine::ObjectId object) {
  const auto [entry, is_new] = overlays_.try_emplace(object);
  for (std::size_t index = 0; is_new && index < plan_.objects.size(); ++index) {
    if (id_of(index) != object) continue;
    for (const Cell& cell : plan_.objects[index].cells) {
      put(object, cell.place,
          cell.value.kind == Value::Kind::number ? terms_.constant(cell.value.bits, cell.place.width)
                                                 : narrow_pointer_for(cell.value));
    }
  }
  return entry->second;
}

Term Holes::byte_of(machine::ObjectId object, std::uint64_t offset) {
  const Overlay& overlay = overlay_of(object);
  if (const auto byte = overlay.find(offset); byte != overlay.end()) return byte->second;
  if (index_of(object) >= program_.statics.size()) return terms_.constant(0, 8);
  const std::vector<std::uint8_t>& bytes = program_.statics[object].bytes;
  return terms_.constant(offset < bytes.size() ? bytes[offset] : 0, 8);
}

void Holes::put(machine::ObjectId object, const Place& place, Term value) {
  const bool is_big_endian = program_.unit.target.is_big_endian;
  const std::uint64_t shift = shift_of(program_.unit.types, place, is_big_endian);
  for (std::uint64_t byte = place.first_byte(); byte < place.end_byte(); ++byte) {
    const std::uint64_t lowest =
        8 * (is_big_endian ? place.end_byte() - 1 - byte : byte - place.first_byte());
    const std::uint64_t begin = std::max(lowest, shift);
    const std::uint64_t end = std::min(lowest + 8, shift + place.width);
    const Term old = byte_of(object, byte);
    Term bits = terms_.slice(value, begin - shift, end - begin);
    if (begin % 8 != 0) bits = terms_.join(bits, terms_.slice(old, 0, begin % 8));
    if (end % 8 != 0) bits = terms_.join(terms_.slice(old, end % 8, 8 - end % 8), bits);
    overlay_of(object)[byte] = bits;
  }
}

Term Holes::initial(machine::ObjectId object, std::uint64_t offset, Access access) {
  const ValueAt byte = [&](std::uint64_t at) { return byte_of(object, at); };
  if (const std::optional<TypeId> element = element_of(object)) {
    for (const Place& place :
         places_in(program_.unit.types, *element, {offset, offset + access.size, access.is_pointer})) {
      const std::size_t statics = program_.statics.size();
      machine::Slot slot{.kind = machine::Slot::Kind::content,
                         .owner = static_cast<std::uint32_t>(index_of(object) - statics),
                         .place = place};
      if (index_of(object) < statics)
        slot = {.kind = machine::Slot::Kind::global,
                .owner = index_of(*program_.statics[object].global),
                .place = place};
      const unsigned span = place.end_byte() - place.first_byte();
      if (!is_open(object, place) || span * 8 > kMaxWidth) continue;
      // Bits that are no longer constant belong to a hole already, perhaps to another member of a union.
      const Target& target = program_.unit.target;
      const Term old =
          terms_.slice(in_byte_order(terms_, target, join_bytes(terms_, place.first_byte(), span, byte)),
                       shift_of(program_.unit.types, place, target.is_big_endian), place.width);
      if (terms_.value(old)) put(object, place, term_for(slot, Value::number(*terms_.value(old))));
    }
  }
  return join_bytes(terms_, offset, access.size, byte);
}

Plan Holes::filled(const std::function<std::optional<Word>(Term)>& value) const {
  Plan plan = plan_;
  // Answers are added before any is changed, since a new one starts as a copy of the last.
  for (const auto& [slot, variable] : holes_) {
    if (slot.kind == machine::Slot::Kind::result || slot.kind == machine::Slot::Kind::write)
      machine::answer_for(plan, static_cast<FunctionId>(slot.owner), slot.index);
  }
  for (const auto& [slot, variable] : holes_) {
    const std::optional<Word> bits = value(variable);
    if (bits && machine::value_in(program_, plan, slot) != Value::number(*bits))
      machine::set_value(program_.unit, plan, slot, Value::number(*bits));
  }
  return plan;
}

}  // namespace logicov::solver
