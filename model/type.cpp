#include "model/type.h"

namespace logicov {

TypeId pointee_of(const Types& types, TypeId pointer) {
  const TypeId target = types[pointer].used_as.value_or(types[pointer].target);
  return types[target].size == 0 || types[target].kind == TypeKind::opaque ? kByteType : target;
}

bool is_function_pointer(const Types& types, TypeId type) {
  return types[type].kind == TypeKind::pointer && types[types[type].target].kind == TypeKind::function;
}

const Field* flexible_member(const Types& types, TypeId record) {
  const std::vector<Field>& fields = types[record].fields;
  if (fields.empty()) return nullptr;
  const Type& last = types[fields.back().type];
  return last.kind == TypeKind::array && last.count == 0 ? &fields.back() : nullptr;
}

}  // namespace logicov
