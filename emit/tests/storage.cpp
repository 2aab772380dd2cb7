#include "emit/tests/storage.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "emit/tests/plan_queries.h"

namespace logicov::emit {
namespace {

/// Larger objects are kept off the stack.
constexpr std::uint64_t kMaxLocalBytes = 64U << 10U;

/// How many inputs and expected values point into the object.
unsigned pointers_into(const Test& test, std::size_t object) {
  const auto is_this = [&](const Value& value) {
    return value.kind == Value::Kind::object && value.target == object;
  };
  unsigned uses = 0;
  for_each_value(test.plan, [&](const Value& value) { uses += is_this(value) ? 1 : 0; });
  const auto count_in = [&](const std::vector<Observation>& seen) {
    uses += std::ranges::count_if(seen, is_this, &Observation::value);
  };
  std::ranges::for_each(test.expected.contents, count_in);
  std::ranges::for_each(test.expected.results, count_in, &CallResult::returned);
  std::ranges::for_each(test.expected.results, count_in, &CallResult::pointee);
  for (const StubLog& log : test.expected.stubs) {
    for (const StubLog::Argument& argument : log.arguments) uses += is_this(argument.observed.value) ? 1 : 0;
  }
  return uses;
}

bool is_passed_as_const_pointer(const Unit& unit, const Plan& plan, std::size_t object) {
  const auto is_const_use = [&](const Place& place, const Value& value) {
    return value == Value::object(object) && unit.types[place.type].target_is_const;
  };
  for (const Call& call : plan.calls) {
    const Adapter* adapter = adapter_of(unit, call);
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
      if (is_const_use(argument_place(unit, call, at), call.arguments[at]) &&
          (adapter == nullptr || !adapter->arguments[at].is_reference))
        return true;
    }
  }
  return std::ranges::any_of(plan.objects, [&](const Object& holder) {
    return std::ranges::any_of(holder.cells,
                               [&](const Cell& cell) { return is_const_use(cell.place, cell.value); });
  });
}

/// Text that is only read, through one `const char *`, can stand where it is used.
bool can_be_literal(const Unit& unit, const Test& test, std::size_t index) {
  const Object& object = test.plan.objects[index];
  const bool is_written = index < test.expected.contents.size() && !test.expected.contents[index].empty();
  return unit.types[object.element].is_character() && !is_over_aligned(test, index) &&
         object.count <= characters_of(object).size() + 1 && pointers_into(test, index) == 1 && !is_written &&
         test.expected.ending == Ending::returns && is_passed_as_const_pointer(unit, test.plan, index);
}

/// For the object that follows those that have the `earlier` storage.
Storage next_storage(const Unit& unit, const Test& test, const std::vector<Storage>& earlier) {
  const std::size_t index = earlier.size();
  const Object& object = test.plan.objects[index];
  const Type& element = unit.types[object.element];
  if (object.global) return Storage::single;
  if (element.is_mirror) return Storage::mirror;
  if (unit.tests_see_its_declarations() && object.count == 1 && object.cells.empty() &&
      (index >= test.expected.contents.size() || test.expected.contents[index].empty()) &&
      handle_type_of(unit, test.plan, index))
    return Storage::handle;
  if (object.on_heap || flexible_member(unit.types, object.element) != nullptr ||
      element.size * object.count > kMaxLocalBytes)
    return Storage::heap;
  // Compilers and linkers let a literal share its bytes with another that ends in it.
  const auto may_merge = [&](std::size_t other) {
    if (earlier[other] != Storage::literal) return false;
    const std::string own = characters_of(object);
    const std::string others = characters_of(test.plan.objects[other]);
    return own.ends_with(others) || others.ends_with(own);
  };
  if (can_be_literal(unit, test, index) &&
      std::ranges::none_of(std::views::iota(std::size_t{0}, index), may_merge))
    return Storage::literal;
  return object.count > 1 || element.is_character() ? Storage::array : Storage::single;
}

}  // namespace

std::optional<TypeId> handle_type_of(const Unit& unit, const Plan& plan, std::size_t object) {
  std::set<TypeId> types;
  const auto note = [&](TypeId type, const Value& value) {
    if (value.kind == Value::Kind::object && value.target == object) types.insert(type);
  };
  for (const Call& call : plan.calls) {
    for (std::size_t at = 0; at < call.arguments.size(); ++at)
      note(argument_place(unit, call, at).type, call.arguments[at]);
  }
  for (const Object& holder : plan.objects) {
    for (const Cell& cell : holder.cells) note(cell.place.type, cell.value);
  }
  for (const Script& script : plan.scripts) {
    for (const Answer& answer : script.answers) {
      note(unit.result_of(script.stub), answer.result);
      for (const Answer::Write& write : answer.writes) note(write.cell.place.type, write.cell.value);
    }
  }
  const auto is_handle = [&](TypeId id) {
    const Type& type = unit.types[id];
    return type.kind == TypeKind::pointer && !type.used_as &&
           unit.types[type.target].kind == TypeKind::opaque &&
           type.target == unit.types[*types.begin()].target;
  };
  return !types.empty() && std::ranges::all_of(types, is_handle) ? std::optional(*types.begin())
                                                                 : std::nullopt;
}

std::vector<Storage> storage_of_objects(const Unit& unit, const Test& test) {
  std::vector<Storage> storage;
  while (storage.size() < test.plan.objects.size()) storage.push_back(next_storage(unit, test, storage));
  return storage;
}

}  // namespace logicov::emit
