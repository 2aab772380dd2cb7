#include "model/type.h"

#include <algorithm>

#include <fmt/format.h>

namespace logicov::inline model {

TypeId pointee_of(const Types& types, TypeId pointer) {
  const TypeId target = types[pointer].used_as.value_or(types[pointer].target);
  return types[target].size == 0 || types[target].kind == TypeKind::opaque ? kByteType : target;
}

bool is_function_pointer(const Types& types, TypeId type) {
  return types[type].kind == TypeKind::pointer && types[types[type].target].kind == TypeKind::function;
}

bool points_to_class(const Types& types, TypeId type) {
  return types[type].kind == TypeKind::pointer && types[types[type].target].is_class;
}

bool is_void_pointer(const Types& types, TypeId type) {
  return types[type].kind == TypeKind::pointer && types[types[type].target].kind == TypeKind::nothing &&
         !types[type].target_is_const;
}

bool points_to_registers(const Types& types, TypeId type) {
  return types[type].kind == TypeKind::pointer &&
         (types[type].target_is_volatile || types[pointee_of(types, type)].is_register_block);
}

bool allocates(const Types& types, TypeId function) {
  const auto is_size = [&](TypeId id) { return types[id].may_be_size(); };
  return is_void_pointer(types, types[function].target) &&
         std::ranges::any_of(types[function].parameters, is_size);
}

std::string spelling_of(const Types& types, TypeId id) {
  const Type& type = types[id];
  if (type.kind == TypeKind::pointer)
    return fmt::format("*{}{}", type.target_is_const ? "const " : "", spelling_of(types, type.target));
  if (type.kind == TypeKind::array) return fmt::format("[{}]{}", type.count, spelling_of(types, type.target));
  if (type.kind != TypeKind::function && !type.name.empty()) return type.name;
  std::string parts;
  for (const TypeId parameter : type.parameters) parts += spelling_of(types, parameter) + ',';
  if (type.kind == TypeKind::function)
    return fmt::format("({}{}){}", parts, type.is_variadic ? "..." : "", spelling_of(types, type.target));
  for (const Field& field : type.fields) parts += field.name + ',';
  return fmt::format("{{{}{}}}", parts, type.enumerators.empty() ? "" : type.enumerators.front().name);
}

std::string layout_of(const Types& types, TypeId id) {
  const Type& type = types[id];
  std::string text = fmt::format("{} {} {} {} {}", spelling_of(types, id), static_cast<int>(type.kind),
                                 type.size, type.width, type.is_signed);
  if (type.kind == TypeKind::array || type.kind == TypeKind::function) text += layout_of(types, type.target);
  for (const TypeId parameter : type.parameters) text += layout_of(types, parameter);
  for (const Field& field : type.fields)
    text += fmt::format("({} {} {} {})", field.name, field.bit_offset, field.bit_width.value_or(0),
                        layout_of(types, field.type));
  return text;
}

const Field* flexible_member(const Types& types, TypeId record) {
  const std::vector<Field>& fields = types[record].fields;
  if (fields.empty()) return nullptr;
  const Type& last = types[fields.back().type];
  return last.kind == TypeKind::array && last.count == 0 ? &fields.back() : nullptr;
}

}  // namespace logicov::inline model
