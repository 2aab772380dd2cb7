// The part of the mutator that changes a plan's arrays, scripts and calls.
#include <algorithm>

#include "machine/plan/editing.h"
#include "machine/plan/objects.h"
#include "model/stubs.h"
#include "solver/search/mutator.h"
#include "solver/search/repair.h"

namespace logicov::solver {

void Mutator::change_structure() {
  if (plan_.rounds != 0 && random_.one_in(4)) return edit_rounds();
  const std::array<std::size_t, 4> weights{elements_.empty() ? 0U : 12U, parent_.stubs.empty() ? 0U : 4U,
                                           facts_.related.empty() && plan_.calls.size() == 1 ? 0U : 5U,
                                           parent_.allocations == 0 && !unit_.handles_failed_new ? 0U : 1U};
  std::size_t choice = random_.below(weights[0] + weights[1] + weights[2] + weights[3] + 1);
  const auto is_chosen = [&](std::size_t weight) { return std::exchange(choice, choice - weight) < weight; };
  if (is_chosen(weights[0])) return edit_array();
  if (is_chosen(weights[1])) return edit_script();
  if (is_chosen(weights[2])) return edit_calls();
  if (!is_chosen(weights[3])) return;
  rule_ = MutationRule::fail_allocation;
  if (unit_.handles_failed_new && (parent_.allocations == 0 || random_.one_in(2))) {
    plan_.calls[plan_.calls.size() - 1 - (random_.one_in(4) ? random_.below(plan_.calls.size()) : 0)]
        .fails_new ^= true;
    return;
  }
  plan_.failing_allocation = random_.below(parent_.allocations + 1);
}

bool Mutator::shift(std::uint32_t object, std::uint64_t at, std::int64_t count) {
  return random_.one_in(4) ? machine::shift_elements(plan_, unit_.types, object, at, count)
                           : machine::shift_with_length(plan_, unit_, object, at, count);
}

void Mutator::write_literal(std::uint32_t object, std::uint64_t at) {
  rule_ = MutationRule::insert_text;
  write_text(object, at, random_.pick(facts_.texts));
}

void Mutator::write_text(std::uint32_t object, std::uint64_t at, const std::string& text) {
  if (!shift(object, at, std::ssize(text))) return;
  for (const char letter : text)
    plan_.objects[object].set({8 * at++, 8, plan_.objects[object].element},
                              Value::number(static_cast<unsigned char>(letter)));
}

void Mutator::edit_array() {
  const machine::Slot slot = random_.one_in(3) ? random_.pick_late(elements_) : random_.pick(elements_);
  const std::uint32_t object = slot.owner;
  const Type& element = unit_.types[plan_.objects[object].element];
  const std::uint64_t bits = element.size * 8;
  const std::uint64_t at = slot.place.bit_offset / bits;
  if (flexible_member(unit_.types, plan_.objects[object].element) != nullptr) return;
  const auto in_element = [&](std::uint64_t index) {
    return Place{index * bits + slot.place.bit_offset % bits, slot.place.width, slot.place.type};
  };
  const auto insert = [&](std::uint64_t count) {
    return shift(object, at, static_cast<std::int64_t>(count));
  };
  const bool is_number = unit_.types[slot.place.type].is_number();

  switch (random_.below(7)) {
    case 6: {  // One element becomes two that are a little different, which often keeps a sum or an order.
      rule_ = MutationRule::split_element;
      const Value both =
          Value::number((get(slot).bits + (random_.one_in(3) ? -1 : 1)) & mask_of(slot.place.width));
      if (unit_.types[slot.place.type].kind != TypeKind::integer || !insert(1)) return;
      for (const std::uint64_t index : {at, at + 1}) plan_.objects[object].set(in_element(index), both);
      break;
    }
    case 0:
      rule_ = MutationRule::remove_elements;
      shift(object, at, -random_.between(1, random_.one_in(4) ? 8 : 1));
      break;
    case 1:
      if (element.is_byte() && !facts_.texts.empty()) return write_literal(object, at);
      [[fallthrough]];
    case 2:
      rule_ = MutationRule::insert_elements;
      for (std::uint64_t count = 1 + random_.below(1 + random_.below(4)); is_number && count > 0 && insert(1);
           --count) {
        plan_.objects[object].set(in_element(at), new_number(slot.place, get(slot).bits));
      }
      break;
    case 3: {  // A run of equal or rising values, as long as some constant of the code suggests.
      rule_ = MutationRule::insert_run;
      std::uint64_t count = 1 + random_.below(std::uint64_t{2} << random_.below(5));
      if (!facts_.numbers.empty() && random_.one_in(6))
        count = std::min<Word>(random_.pick(facts_.numbers), 1200) + random_.below(3);
      const Value first = get(slot).is_zero() || random_.one_in(3) ? new_number(slot.place, 0) : get(slot);
      const Word rise = unit_.types[slot.place.type].kind == TypeKind::integer && random_.one_in(4) ? 1 : 0;
      if (!is_number || count > 1200 || !insert(count)) return;
      for (std::uint64_t index = 0; index < count; ++index) {
        plan_.objects[object].set(in_element(at + index),
                                  Value::number((first.bits + rise * index) & mask_of(slot.place.width)));
      }
      break;
    }
    default: {  // A piece of this array, or of the same array in another plan.
      rule_ = MutationRule::splice_array;
      const Entry& donor = random_.one_in(2) || corpus_.calling(parent_.focus()).empty()
                               ? parent_
                               : corpus_[random_.pick(corpus_.calling(parent_.focus()))];
      if (object >= donor.plan.objects.size() ||
          donor.plan.objects[object].element != plan_.objects[object].element)
        return;
      const std::vector<Cell>& cells = donor.plan.objects[object].cells;
      if (cells.empty()) return;
      const std::uint64_t from = random_.pick(cells).place.bit_offset / bits;
      const std::uint64_t count =
          std::min(1 + random_.below(12), cells.back().place.bit_offset / bits + 1 - from);
      if (!insert(count)) return;
      for (Cell cell : cells) {
        if (cell.value.kind != Value::Kind::number || cell.place.bit_offset / bits - from >= count) continue;
        cell.place.bit_offset += (at - from) * bits;
        plan_.objects[object].set(cell.place, cell.value);
      }
    }
  }
}

void Mutator::edit_script() {
  rule_ = MutationRule::edit_stub_script;
  const machine::StubUse& use = random_.pick(parent_.stubs);
  if (unit_.functions[use.stub].hardware != Hardware::none) return edit_reads(use);
  if (!random_.one_in(4) && add_scanned_values(unit_, plan_, use, random_.one_in(4) ? 1 : use.scanned_count))
    return;
  const std::size_t index = random_.below(1 + random_.below(std::min(use.calls, 24U)));
  // The answer after it is spelled out first, so that it does not repeat the change.
  if (index + 1 < use.calls && random_.one_in(2)) machine::answer_for(plan_, use.stub, index + 1);
  const std::size_t parameters = unit_.types[unit_.functions[use.stub].type].parameters.size();
  Answer::Write write;

  if (parameters > 0 && random_.one_in(2)) {
    write.parameter = random_.below(parameters);
    if (can_call_back(unit_, use.stub, write.parameter))
      return add_call_back(use.stub, index, write.parameter);
    const std::vector<Place> places = outputs_of(unit_, use.stub, write.parameter);
    if (places.empty()) return;
    write.cell.place = random_.pick(places);
    // A buffer is filled from its start, one element further each time.
    if (unit_.types[write.cell.place.type].is_byte() && places.size() == 1) {
      const auto& writes = machine::answer_for(plan_, use.stub, index).writes;
      write.cell.place.bit_offset = 8 * std::ranges::count_if(writes, [&](const Answer::Write& one) {
                                      return !one.global && one.parameter == write.parameter;
                                    });
    }
  } else if (unit_.types[unit_.result_of(use.stub)].kind == TypeKind::record && random_.one_in(2)) {
    const Value record = machine::new_value(plan_, unit_, unit_.result_of(use.stub));
    machine::answer_for(plan_, use.stub, index).result = record;
    // A record of zeros would show nothing new, and so be dropped before its fields are tried.
    Object& object = plan_.objects[record.target];
    for (const Place& place : places_in(unit_.types, object.element,
                                        {0, std::min<std::uint64_t>(unit_.types[object.element].size, 64)})) {
      if (unit_.types[place.type].is_number() && random_.one_in(2)) object.set(place, new_number(place, 0));
    }
    return;
  } else {
    const StandIn* stand_in = unit_.stand_in_for(use.stub);
    if (stand_in != nullptr && (!stand_in->mock.empty() || stand_in->is_side_effect())) return;
    // Unseen code can change the globals that it can name; volatile ones change at any time.
    std::vector<GlobalId> globals;
    for (const machine::ObjectId object : facts_.state) {
      const std::optional<GlobalId> id = program_.statics[object].global;
      if (!id || !unit_.types[unit_.globals[*id].type].is_number() || unit_.globals[*id].is_const) continue;
      const bool is_reachable = !unit_.globals[*id].is_static && !unit_.functions[use.stub].is_library;
      if (is_reachable || unit_.globals[*id].is_volatile) globals.push_back(*id);
    }
    if (!may_force_) globals.clear();
    if (program_.error_number != machine::ObjectId::none) {
      if (const std::optional<GlobalId> error_number = program_.statics[program_.error_number].global)
        globals.push_back(*error_number);
    }
    if (globals.empty()) return;
    write.global = random_.pick(globals);
    const TypeId type = unit_.globals[*write.global].type;
    write.cell.place = {0, unit_.types[type].width, type};
  }
  const bool is_number = unit_.types[write.cell.place.type].is_number();
  write.cell.value =
      is_number ? new_number(write.cell.place, 0) : machine::new_value(plan_, unit_, write.cell.place.type);
  std::vector<Answer::Write>& writes = machine::answer_for(plan_, use.stub, index).writes;
  std::erase_if(writes, [&](const Answer::Write& old) {
    return old.global == write.global && old.parameter == write.parameter &&
           old.cell.place.overlaps(write.cell.place);
  });
  writes.push_back(write);
}

void Mutator::add_call_back(FunctionId stub, std::size_t answer, std::uint32_t parameter) {
  constexpr std::size_t kMaxCallsBack = 8;
  if (calls_back_in(unit_, stub, machine::answer_for(plan_, stub, answer)).size() == kMaxCallsBack) return;
  const TypeId pointer = unit_.types[unit_.functions[stub].type].parameters[parameter];
  const std::vector<TypeId>& types = unit_.types[unit_.types[pointer].target].parameters;
  std::vector<Answer::Write> writes;
  for (std::size_t position = 0; position < types.size(); ++position) {
    const Place place{position, unit_.types[types[position]].width, types[position]};
    if (forwarded_as(unit_, stub, place.type)) continue;
    writes.push_back({.parameter = parameter,
                      .cell = {place, unit_.types[place.type].is_number()
                                          ? new_number(place, 0)
                                          : machine::new_value(plan_, unit_, place.type)}});
  }
  // A call with no values of its own has one that is passed nowhere.
  if (writes.empty()) writes.push_back({.parameter = parameter, .cell = {{types.size(), 8, kByteType}}});
  std::ranges::copy(writes, std::back_inserter(machine::answer_for(plan_, stub, answer).writes));
}

void Mutator::edit_calls() {
  rule_ = MutationRule::edit_calls;
  const std::size_t position = random_.below(plan_.calls.size());
  switch (random_.below(9)) {
    case 0:
      if (position + 1 < plan_.calls.size()) machine::remove_call(plan_, unit_, position);
      break;
    case 1: {
      const Word count = facts_.numbers.empty() || random_.one_in(2)
                             ? 2 + random_.below(4)
                             : random_.pick(facts_.numbers) + random_.below(2);
      rule_ = MutationRule::repeat_call;
      if (count >= 1 && count <= 20'000) plan_.calls[position].repeats = count;
      break;
    }
    case 3: return copy_calls(position);
    case 2:
      if (unit_.is_called_through_adapters())
        return take_object(random_.one_in(2) ? position : plan_.calls.size() - 1);
      [[fallthrough]];
    default:
      if (plan_.calls.size() < machine::kMaxCalls && !facts_.related.empty()) add_call();
  }
}

void Mutator::add_call() {
  // The new call mostly prepares for the last one, but it may also go on from it.
  const bool goes_last = random_.one_in(4);
  const std::size_t position =
      goes_last ? plan_.calls.size()
                : plan_.calls.size() - 1 - random_.below(1 + random_.below(plan_.calls.size()));
  const FunctionId function =
      random_.one_in(4) && position > 0 ? plan_.calls[position - 1].function : random_.pick(facts_.related);
  machine::insert_call(plan_, unit_, position, function);
  share_arguments(unit_, plan_, position);
  vary_arguments(position);
}

void Mutator::vary_arguments(std::size_t position) {
  for (std::size_t index = 0; index < plan_.calls[position].arguments.size(); ++index) {
    const machine::Slot slot = machine::Slot::argument(unit_, plan_, position, index);
    if (unit_.types[slot.place.type].is_number() && !random_.one_in(4)) set(slot, new_number(slot.place, 0));
    if (!unit_.is_called_through_adapters()) continue;
    // Any of the earlier objects may be the one that matters, and a name is mostly one that was used before.
    if (const std::vector<Value> known = machine::objects_before(unit_, plan_, position, index);
        points_to_class(unit_.types, slot.place.type) && known.size() > 1 && random_.one_in(2))
      set(slot, random_.pick(known));
    const Value argument = get(slot);
    if (argument.kind != Value::Kind::object || !plan_.objects[argument.target].cells.empty()) continue;
    const Plan& donor = random_.one_in(2) || corpus_.calling(plan_.calls[position].function).empty()
                            ? parent_.plan
                            : corpus_[random_.pick(corpus_.calling(plan_.calls[position].function))].plan;
    std::vector<Value> alike;
    for (const Call& call : donor.calls) {
      std::ranges::copy_if(call.arguments, std::back_inserter(alike), [&](const Value& one) {
        return one.kind == Value::Kind::object && one.bits == 0 &&
               donor.objects[one.target].element == plan_.objects[argument.target].element;
      });
    }
    if (!alike.empty() && !random_.one_in(4))
      set(slot, machine::copy_of_object(donor, random_.pick(alike), plan_));
  }
}

void share_arguments(const Unit& unit, Plan& plan, std::size_t position) {
  const auto record_of = [&](TypeId type) {
    const bool is_record = unit.types[type].kind == TypeKind::pointer &&
                           unit.types[pointee_of(unit.types, type)].kind == TypeKind::record;
    return is_record ? std::optional(pointee_of(unit.types, type)) : std::nullopt;
  };
  const auto made_by = [&](std::size_t call) {
    const TypeId result = unit.result_of(plan.calls[call].function);
    const std::optional<Adapter>& adapter = unit.functions[plan.calls[call].function].adapter;
    return adapter && (adapter->gives_const || unit.types[result].target_is_const) ? std::nullopt
                                                                                   : record_of(result);
  };
  const auto for_each_record = [&](std::size_t call, const auto& visit) {
    const std::vector<Parameter>& parameters = unit.functions[plan.calls[call].function].parameters;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      if (const std::optional<TypeId> record = record_of(parameters[index].type))
        visit(*record, plan.calls[call].arguments[index]);
    }
  };
  std::map<TypeId, Value> shared;
  for (std::size_t call = 0; call < plan.calls.size(); ++call) {
    if (call == position) continue;
    for_each_record(call, [&](TypeId record, const Value& value) {
      if (value.kind == Value::Kind::object || (value.kind == Value::Kind::result && value.target < position))
        shared.try_emplace(record, value);
    });
    const std::optional<TypeId> made = made_by(call);
    if (made && call < position) shared.try_emplace(*made, Value::result(call));
  }
  // What the new call makes takes the place of the objects of that type in later calls.
  const std::optional<TypeId> made = made_by(position);
  for (std::size_t call = position + 1; made && call < plan.calls.size(); ++call) {
    for_each_record(call, [&](TypeId record, Value& value) {
      if (record == made &&
          (value.kind == Value::Kind::object || (unit.types[record].is_class && value.target < position)))
        value = Value::result(position);
    });
  }
  for_each_record(position, [&](TypeId record, Value& value) {
    if (auto known = shared.extract(record)) value = known.mapped();
  });
}

}  // namespace logicov::solver
