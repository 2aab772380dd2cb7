#include "solver/search/mutator.h"

#include <algorithm>

#include "machine/environment/signature.h"
#include "machine/plan/editing.h"
#include "machine/plan/objects.h"
#include "solver/search/hardware.h"
#include "solver/search/numbers.h"

namespace logicov::solver {

Mutator::Mutator(Corpus& corpus, const FunctionIndex& function_index, const Entry& parent, bool may_force)
    : corpus_(corpus),
      program_(corpus.machine().program()),
      unit_(program_.unit),
      random_(corpus.random()),
      parent_(parent),
      facts_(function_index[parent.focus()]),
      may_force_(may_force),
      has_stubs_for_waits_(function_index.has_stubs_for_waits() && !parent.uses_hardware) {
  for (const machine::Slot& slot : parent.slots) {
    const bool is_content = slot.kind == machine::Slot::Kind::content;
    if (!may_force && slot.kind == machine::Slot::Kind::global &&
        function_index.is_looked_after(static_cast<GlobalId>(slot.owner), {}))
      continue;
    if (!may_force && is_content &&
        function_index.is_looked_after(std::nullopt, parent.plan.objects[slot.owner].element))
      continue;
    (unit_.types[slot.place.type].is_number() ? numbers_ : pointers_).push_back(slot);
    // A fixed address is a number too.
    if (points_to_registers(unit_.types, slot.place.type) &&
        machine::value_in(program_, parent.plan, slot).is_fixed_address())
      numbers_.push_back(slot);
    if (!is_content) continue;
    const Object& object = parent.plan.objects[slot.owner];
    if (object.count > 1 || unit_.types[object.element].is_byte()) elements_.push_back(slot);
    if (unit_.types[object.element].is_character()) letters_.push_back(slot);
  }
  std::ranges::copy_if(
      parent.comparisons, std::back_inserter(one_sided_),
      [&](const machine::Comparison& comparison) { return corpus.is_one_sided(comparison); });
}

Plan& Mutator::next() {
  plan_ = parent_.plan;
  rule_ = MutationRule::change_values;
  if (!parent_.texts.empty() && !numbers_.empty() && random_.one_in(8)) {
    rule_ = MutationRule::match_text;
    match_text();
    return plan_;
  }
  if (letters_.size() > 1 && random_.one_in(5)) {
    edit_text();
    return plan_;
  }
  const bool has_values = !numbers_.empty() || !pointers_.empty();
  const bool restructures = !has_values || random_.one_in(elements_.empty() ? 5 : 3);
  for (std::uint64_t changes = random_.below(1 + random_.below(3)) + (restructures ? 0 : 1);
       has_values && changes > 0; --changes) {
    if (!change_value()) return plan_;
  }
  if (restructures) change_structure();
  machine::drop_idle_makers(plan_, unit_);
  return plan_;
}

bool Mutator::change_value() {
  if (numbers_.empty() || (!pointers_.empty() && random_.one_in(8))) {
    change_pointer(random_.pick(pointers_));
    return true;
  }
  if (!parent_.comparisons.empty() && random_.one_in(2)) return !satisfy_comparison();
  // Arguments come first among the slots, and what was read last is nearest to where the run ended.
  const std::uint64_t choice = random_.below(4);
  change_number(choice == 0   ? numbers_[random_.below(std::min<std::size_t>(numbers_.size(), 6))]
                : choice == 1 ? random_.pick_late(numbers_)
                              : random_.pick(numbers_));
  return true;
}

Value Mutator::new_number(const Place& place, Word from) {
  return Value::number(vary_number(unit_.types[place.type], place.width, from, facts_, random_));
}

void Mutator::change_number(const machine::Slot& slot) {
  if (random_.one_in(12) && numbers_.size() <= 64) {
    // Equal values are often equal for a reason, so they change together.
    const Value old = get(slot);
    const Value changed = new_number(slot.place, old.bits);
    for (const machine::Slot& same : numbers_) {
      if (same.place.type == slot.place.type && get(same) == old) set(same, changed);
    }
    return;
  }
  const machine::Slot& other = random_.pick(numbers_);
  if (other.place.type != slot.place.type || !random_.one_in(8))
    return set(slot, new_number(slot.place, get(slot).bits));
  const Value own = get(slot);
  set(slot, get(other));
  if (random_.one_in(3)) set(other, own);
}

void Mutator::change_pointer(const machine::Slot& slot) {
  const TypeId type = slot.place.type;
  // An array parameter that promises elements is never null.
  const std::vector<Parameter>& parameters =
      unit_
          .functions[slot.kind == machine::Slot::Kind::argument ? plan_.calls[slot.owner].function
                                                                : parent_.focus()]
          .parameters;
  const std::uint64_t least = slot.kind == machine::Slot::Kind::argument && slot.index < parameters.size()
                                  ? parameters[slot.index].least_count
                                  : 1;
  if (least > 1 || (unit_.types[unit_.types[type].target].is_mirror && !random_.one_in(4))) return;
  if (points_to_class(unit_.types, type)) {
    if (slot.kind != machine::Slot::Kind::argument) return;
    // A null reference is repaired, most often with a new object.
    const std::vector<Value> known = machine::objects_before(unit_, plan_, slot.owner, slot.index);
    return set(slot, known.empty() || random_.one_in(2) ? Value{} : random_.pick(known));
  }
  if (!unit_.target.is_host() &&
      (points_to_registers(unit_.types, type)
           ? random_.one_in(2)
           : !facts_.addresses.empty() && !is_function_pointer(unit_.types, type) && random_.one_in(8))) {
    return set(slot, facts_.addresses.empty() || random_.one_in(4)
                         ? any_fixed_address(unit_.target, random_)
                         : Value::number(random_.pick(facts_.addresses)));
  }
  if (!get(slot).is_zero() && random_.one_in(3)) return set(slot, {});

  std::vector<Value> choices;
  if (is_function_pointer(unit_.types, type)) {
    for (const FunctionId id : unit_.functions.ids()) {
      if (unit_.functions[id].is_subject && !unit_.is_called_through_adapters() &&
          unit_.functions[id].type == unit_.types[type].target)
        choices.push_back(Value::function(id));
    }
  } else {
    const TypeId element = pointee_of(unit_.types, type);
    for (std::size_t index = 0; index < plan_.objects.size(); ++index) {
      const Object& object = plan_.objects[index];
      if (object.element != element || object.global) continue;
      if (unit_.types[element].is_mirror) {
        choices.push_back(Value::object(index));
        continue;
      }
      const bool is_inside = random_.one_in(2) && flexible_member(unit_.types, element) == nullptr;
      // A second pointer into a buffer mostly marks its end.
      if (is_inside && unit_.types[element].is_number() && random_.one_in(2)) {
        if (object.count < 4) machine::resize_object(plan_, unit_.types, index, 4 + random_.below(16));
        choices.push_back(Value::object(index, machine::size_of(unit_.types, object)));
        continue;
      }
      choices.push_back(
          Value::object(index, is_inside ? random_.below(object.count + 1) * unit_.types[element].size : 0));
    }
    for (std::size_t call = 0; slot.kind == machine::Slot::Kind::argument && call < slot.owner; ++call) {
      const TypeId result = unit_.result_of(plan_.calls[call].function);
      if (result == type) choices.push_back(Value::result(call));
    }
    if (unit_.types[element].is_character() && !facts_.texts.empty() && random_.one_in(3)) {
      const Value text = machine::new_value(plan_, unit_, type);
      write_literal(text.target, 0);
      return set(slot, text);
    }
  }
  set(slot, choices.empty() || random_.one_in(2)
                ? (random_.one_in(4) ? machine::new_value(plan_, unit_, type)
                                     : machine::new_value(plan_, unit_, slot))
                : random_.pick(choices));
}

}  // namespace logicov::solver
