#include "machine/concrete/observer.h"

#include <algorithm>

#include "machine/environment/signature.h"

namespace logicov::machine {
namespace {

constexpr std::uint32_t kLoggedCalls = 3;
constexpr std::size_t kMaxText = 400;

}  // namespace

std::optional<std::string> Observer::text_at(const Datum& pointer) const {
  const Memory::Extent* extent = memory_.find(pointer);
  if (extent == nullptr || extent->kind >= Memory::Kind::dead || extent->kind == Memory::Kind::build_text ||
      offset_in(pointer.bits) < 0)
    return std::nullopt;
  std::string text;
  for (std::uint64_t offset = offset_in(pointer.bits); offset < extent->size && text.size() < kMaxText;
       ++offset) {
    const Datum letter = memory_.peek(extent->start + offset, 8);
    if (letter.marks != 0) break;
    if (letter.bits == 0) return text;
    text.push_back(static_cast<char>(letter.bits));
  }
  return std::nullopt;
}

std::optional<Observation> Observer::observe_pointer(const Place& place, const Datum& pointer) const {
  const Memory::Extent* extent = memory_.find(pointer);
  if (extent == nullptr) return std::nullopt;
  const std::int64_t offset = offset_in(pointer.bits);
  const auto object = std::ranges::find(objects_, object_at(pointer.bits));
  if (object != objects_.end() && !unit_.types[plan_.objects[object - objects_.begin()].element].is_mirror &&
      offset >= 0 && offset <= extent->size && extent->kind != Memory::Kind::dead) {
    return Observation{place, Value::object(object - objects_.begin(), offset)};
  }
  if (extent->kind == Memory::Kind::constant && unit_.types[unit_.types[place.type].target].is_character()) {
    if (std::optional<std::string> text = text_at(pointer))
      return Observation{place, {.kind = Value::Kind::string}, *std::move(text)};
  }
  return Observation{place, {.kind = Value::Kind::address}};
}

std::optional<Observation> Observer::observe(const Place& place, const Datum& datum) const {
  const Type& type = unit_.types[place.type];
  if (datum.is_address())
    return type.kind == TypeKind::pointer ? observe_pointer(place, datum) : std::nullopt;
  if (datum.is_known()) return Observation{place, Value::number(datum.bits)};
  if (datum.marks != mark::kUnspecified || type.kind != TypeKind::integer || !type.is_signed)
    return std::nullopt;
  if ((datum.unknown & sign_bit(place.width)) != 0 || (datum.bits & ~datum.unknown) == 0) return std::nullopt;
  return Observation{
      place,
      {.kind = (datum.bits & sign_bit(place.width)) != 0 ? Value::Kind::negative : Value::Kind::positive}};
}

std::vector<Observation> Observer::contents(ObjectId object, std::int64_t base, TypeId element,
                                            std::uint64_t size, bool only_written) const {
  const Memory::Extent& extent = memory_[object];
  std::vector<Observation> seen;
  if (extent.kind >= Memory::Kind::dead || base < 0 || base + size > extent.size) return seen;
  const auto is_wanted = [&](std::uint64_t byte) {
    return !only_written || memory_.was_written(extent.start + base + byte);
  };
  for (std::uint64_t begin = 0, end = 0; begin < size; begin = end + 1) {
    for (end = begin; end < size && is_wanted(end);) ++end;
    if (end == begin) continue;
    const bool as_pointer = memory_.peek(extent.start + base + begin, 8).is_address();
    for (const Place& place : places_in(unit_.types, element, {begin, end, as_pointer})) {
      if (place.end_byte() > size || (!seen.empty() && seen.back().place.overlaps(place))) continue;
      if (std::optional<Observation> value = observe(place, memory_.peek(object, base, place)))
        seen.push_back(*std::move(value));
    }
  }
  return seen;
}

void Observer::note_result(std::size_t call, ObjectId holder, std::vector<Note> notes) {
  const TypeId type = unit_.result_of(plan_.calls[call].function);
  CallResult result{.returned = contents(holder, 0, type, unit_.types[type].size, false),
                    .notes = std::move(notes)};
  if (unit_.types[type].kind == TypeKind::pointer && !result.returned.empty() &&
      result.returned[0].value.kind == Value::Kind::address) {
    const Datum pointer = memory_.peek(holder, 0, result.returned[0].place);
    const TypeId target = unit_.types[type].target;
    if (!unit_.types[target].is_character()) {
      result.pointee =
          contents(object_at(pointer.bits), offset_in(pointer.bits), target, unit_.types[target].size, false);
    } else if (std::optional<std::string> text = text_at(pointer)) {
      result.returned[0] = {result.returned[0].place, {.kind = Value::Kind::string}, *std::move(text)};
    }
  }
  results_.push_back(std::move(result));
}

void Observer::note_stub_call(FunctionId stub, std::uint32_t number, std::span<const Datum> arguments) {
  if (number >= kLoggedCalls) return;
  const Type& signature = unit_.types[unit_.functions[stub].type];
  for (std::uint32_t parameter = 0; parameter < signature.parameters.size(); ++parameter) {
    const TypeId type = signature.parameters[parameter];
    if (!unit_.types[type].is_scalar() || signature.parameter_passing[parameter].pieces.size() != 1) continue;
    // A mock's expectations match only numbers.
    if (const StandIn* stand_in = unit_.stand_in_for(stub);
        stand_in != nullptr && !stand_in->mock.empty() && !unit_.types[type].is_number())
      continue;
    Datum argument = arguments[first_register(signature, parameter)];
    if (unit_.types[type].kind != TypeKind::pointer) argument.bits &= mask_of(unit_.types[type].width);
    const std::optional<Observation> seen = observe({0, unit_.types[type].width, type}, argument);
    if (seen && seen->value.kind != Value::Kind::address)
      arguments_[stub].push_back({number, parameter, *seen});
  }
}

std::vector<GlobalId> Observer::written_globals() const {
  std::vector<GlobalId> written;
  std::ranges::copy_if(unit_.globals.ids(), std::back_inserter(written), [&](GlobalId global) {
    const Memory::Extent& extent = memory_[program_.object_of[global]];
    return extent.is_touched &&
           std::ranges::any_of(std::views::iota(extent.dirty_begin, extent.dirty_end),
                               [&](std::uint32_t byte) { return memory_.was_written(extent.start + byte); });
  });
  return written;
}

void Observer::add_place(std::size_t object, const Place& place, bool is_decisive,
                         std::vector<Observation>& seen) const {
  const Memory::Extent& extent = memory_[objects_[object]];
  if (extent.kind >= Memory::Kind::dead || place.end_byte() > extent.size) return;
  auto position = std::ranges::lower_bound(seen, place, {}, &Observation::place);
  if (position == seen.end() || position->place != place) {
    std::optional<Observation> value = observe(place, memory_.peek(objects_[object], 0, place));
    if (!value) return;
    position = seen.insert(position, *std::move(value));
  }
  position->is_decisive |= is_decisive;
}

void Observer::add_places(const Expectations& other, Expectations& expected) const {
  for (std::size_t index = 0; index < std::min(objects_.size(), other.contents.size()); ++index) {
    for (const Observation& wanted : other.contents[index])
      add_place(index, wanted.place, false, expected.contents[index]);
  }
}

Expectations Observer::finish(const Run& run, int exit_status) {
  Expectations expected{.results = std::move(results_), .ending = run.ending, .exit_status = exit_status};
  expected.contents.resize(objects_.size());
  const bool uses_error_number =
      program_.error_number != ObjectId::none && memory_[program_.error_number].is_touched;
  if (run.ending == Ending::exits || run.ending == Ending::aborts) {
    // The test cannot assert `errno` then, but it must still set it first.
    if (uses_error_number) expected.error_number = 0;
    return expected;
  }

  for (std::size_t index = 0; index < objects_.size(); ++index) {
    expected.contents[index] =
        contents(objects_[index], 0, plan_.objects[index].element, memory_[objects_[index]].size, true);
    for (const Place& place : plan_.objects[index].asserted)
      add_place(index, place, true, expected.contents[index]);
  }
  for (const StubUse& use : run.stubs) {
    const StandIn* stand_in = unit_.stand_in_for(use.stub);
    if (stand_in != nullptr && stand_in->is_side_effect()) continue;
    if (!unit_.functions[use.stub].is_pure && unit_.functions[use.stub].hardware == Hardware::none)
      expected.stubs.push_back({use.stub, use.calls, use.calls, std::move(arguments_[use.stub])});
  }
  if (uses_error_number) {
    expected.error_number =
        static_cast<int>(memory_.peek(memory_[program_.error_number].start, unit_.target.int_width).bits);
  }
  return expected;
}

}  // namespace logicov::machine
