#include "model/type.h"
#include <algorithm>

namespace logicov {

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

bool allocates(const Types& types, TypeId function) {
  const auto is_size = [&](TypeId id) { return types[id].may_be_size(); };
  return is_void_pointer(types, types[function].target) &&
         std::ranges::any_of(types[function].parameters, is_size);
}

const Field* flexible_member(const Types& types, TypeId record) {
  const std::vector<Field>& fields = types[record].fields;
  if (fields.empty()) return nullptr;
  const Type& last = types[fields.back().type];
  return last.kind == TypeKind::array && last.count == 0 ? &fields.back() : nullptr;
}

}  // namespace logicov
