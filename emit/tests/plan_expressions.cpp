#include "emit/tests/plan_expressions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "emit/tests/literals.h"
#include "emit/tests/plan_queries.h"

namespace logicov::emit {
namespace {

bool is_printable(const Cell& cell) {
  return cell.value.bits >= ' ' && cell.value.bits <= '~';
}

}  // namespace

tree::Expression PlanExpressions::address(std::size_t object) const {
  const auto& [name, storage] = variables_.object(object);
  return storage == Storage::literal  ? string_literal(characters_of(plan().objects[object]))
         : storage == Storage::single ? '&' + name
                                      : name;
}

tree::Expression PlanExpressions::place_in(const tree::Expression& base, bool is_pointer, TypeId element,
                                           const Place& place) const {
  const Path path = path_to(unit().types, element, place);
  if (is_pointer && path.element == 0 && path.steps.empty()) return '*' + base;
  const bool has_arrow = is_pointer && path.element == 0 && !path.steps.front().field.empty();
  std::string text = is_pointer && !has_arrow ? fmt::format("{}[{}]", base, path.element) : base;
  for (const Path::Step& step : path.steps) {
    text += step.field.empty()
                ? fmt::format("[{}]", step.index)
                : (has_arrow && &step == path.steps.data() ? "->" : ".") + names_.field(step.field);
  }
  return text;
}

tree::Expression PlanExpressions::place(std::size_t index, const Place& place) const {
  const Object& object = plan().objects[index];
  const auto& [name, storage] = variables_.object(index);
  if (storage == Storage::single) return place_in(name, false, object.element, place);
  if (flexible_member(unit().types, object.element) != nullptr ||
      (storage == Storage::heap && object.count == 1))
    return place_in(name, true, object.element, place);
  const std::uint64_t bits = unit().types[object.element].size * 8;
  return place_in(fmt::format("{}[{}]", name, place.bit_offset / bits), false, object.element,
                  {place.bit_offset % bits, place.width, place.type});
}

std::optional<tree::Expression> PlanExpressions::address_of_part(const Place& pointer,
                                                                 const Value& value) const {
  const Object& object = plan().objects[value.target];
  const auto& [name, storage] = variables_.object(value.target);
  const std::optional<Path> path =
      path_to_part(unit().types, object.element, value.bits, unit().types[pointer.type].target);
  if (!path || storage == Storage::literal || path->element >= object.count) return std::nullopt;
  std::string text = '&' + (storage == Storage::single ? name : fmt::format("{}[{}]", name, path->element));
  for (const Path::Step& step : path->steps)
    text += step.field.empty() ? fmt::format("[{}]", step.index) : '.' + names_.field(step.field);
  return text;
}

tree::Expression PlanExpressions::value(const Place& place, const Value& value) const {
  const Type& type = unit().types[place.type];
  if (value.kind == Value::Kind::result) {
    const Adapter* adapter = adapter_of(unit(), plan().calls[value.target]);
    return (adapter != nullptr && !adapter->object_type.empty() ? "&" : "") + variables_.result(value.target);
  }
  if (value.kind == Value::Kind::block) return names_.support("new_block");
  if (value.kind == Value::Kind::function) return '&' + names_[static_cast<FunctionId>(value.target)];
  if (value.kind != Value::Kind::object)
    return type.is_scalar()    ? names_.literal(place.type, place.width, value.bits)
           : names_.is_for_c() ? fmt::format("({}){{0}}", names_.declare(place.type))
                               : names_.declare(place.type) + "{}";
  if (type.kind != TypeKind::pointer) {
    const auto& [name, storage] = variables_.object(value.target);
    return storage == Storage::single ? name : name + "[0]";
  }
  const TypeId element = plan().objects[value.target].element;
  std::string pointer = address(value.target);
  if (variables_.object(value.target).storage == Storage::handle && value.bits == 0) return pointer;
  if (value.bits != 0) pointer += fmt::format(" + {}", value.bits / unit().types[element].size);
  const bool converts = type.target == element || unit().types[type.target].kind == TypeKind::nothing;
  return converts ? pointer : names_.cast("reinterpret_cast", names_.declare(place.type), pointer);
}

std::optional<tree::Expression> PlanExpressions::initialiser(std::size_t index) const {
  const Object& object = plan().objects[index];
  const Type& element = unit().types[object.element];
  const Storage storage = variables_.object(index).storage;
  if (object.global || storage == Storage::heap || storage == Storage::handle || !element.is_number())
    return std::nullopt;
  const auto at = [&](std::uint64_t position) {
    const Cell* cell = object.find({position * element.size * 8, element.width, object.element});
    return names_.literal(object.element, element.width, cell != nullptr ? cell->value.bits : 0);
  };
  if (storage == Storage::single) return at(0);
  const std::uint64_t used =
      object.cells.empty() ? 0 : object.cells.back().place.first_byte() / element.size + 1;
  // A few assignments read better than a list that is mostly zeros.
  if (used > 3 * object.cells.size() + 4) return std::nullopt;
  if (element.is_character() || (element.is_byte() && used > 1 && used < object.count &&
                                 std::ranges::all_of(object.cells, is_printable))) {
    return string_literal(characters_of(object));
  }
  std::vector<std::string> values;
  for (std::uint64_t position = 0; position < used; ++position) values.push_back(at(position));
  return fmt::format("{{{}}}", fmt::join(values, ", "));
}

}  // namespace logicov::emit
