// The part of the mutator that builds on objects and states which other calls have reached.
#include <algorithm>

#include "machine/plan/editing.h"
#include "machine/plan/objects.h"
#include "solver/search/mutator.h"

namespace logicov::solver {

Plan& Mutator::continued_with(FunctionId function) {
  rule_ = MutationRule::reuse_objects;
  plan_ = parent_.plan;
  const std::size_t position = plan_.calls.size();
  machine::insert_call(plan_, unit_, position, function);
  if (!unit_.is_called_through_adapters()) share_arguments(unit_, plan_, position);
  vary_arguments(position);
  for (std::size_t index = 0; index < plan_.calls[position].arguments.size(); ++index) {
    std::vector<Value> known = machine::objects_before(unit_, plan_, position, index);
    std::erase_if(known, [&](const Value& object) { return !parent_.gives_object[object.target]; });
    if (!known.empty()) plan_.calls[position].arguments[index] = random_.pick_late(known);
  }
  return plan_;
}

void Mutator::take_object(std::size_t position) {
  const std::vector<Parameter>& parameters = unit_.functions[plan_.calls[position].function].parameters;
  if (parameters.empty()) return;
  const std::size_t index = random_.below(parameters.size());
  const std::vector<EntryId>& making = corpus_.making(parameters[index].type);
  if (making.empty()) return;
  const Entry& donor = random_.one_in(3)
                           ? parent_
                           : corpus_[random_.one_in(2) ? random_.pick_late(making) : random_.pick(making)];
  std::vector<std::size_t> makers;
  for (std::size_t call = 0; call < donor.plan.calls.size(); ++call) {
    const FunctionId maker = donor.plan.calls[call].function;
    if (donor.gives_object[call] && unit_.result_of(maker) == parameters[index].type &&
        can_pass_result(unit_, maker, plan_.calls[position].function, index))
      makers.push_back(call);
  }
  if (makers.empty()) return;
  rule_ = MutationRule::take_object;
  const std::size_t after = plan_.calls.size() - position;
  const std::size_t maker = random_.pick(makers);
  const std::size_t end = donor.plan.calls.size() - (donor.ends_abruptly ? 1 : 0);
  if (const std::optional<Value> object =
          machine::insert_history(plan_, position, donor.plan, maker, std::max(end, maker + 1)))
    plan_.calls[plan_.calls.size() - after].arguments[index] = *object;
}

void Mutator::copy_calls(std::size_t begin) {
  rule_ = MutationRule::copy_calls;
  const std::size_t count = 1 + random_.below(std::min<std::size_t>(plan_.calls.size() - begin, 3));
  // Each copy differs from the last in some numbers and in one letter, as the keys in a container do.
  const std::uint64_t which = random_.next();
  for (std::uint64_t copies = 1 + random_.below(1 + random_.below(8)); copies > 0; --copies) {
    if (!machine::copy_calls(plan_, unit_, begin, begin + count)) return;
    begin += count;

    for (std::size_t index = 0; index < plan_.calls[begin].arguments.size(); ++index) {
      const machine::Slot slot = machine::Slot::argument(unit_, plan_, begin, index);
      if (unit_.types[slot.place.type].kind == TypeKind::integer && (which >> index % 64 & 1U) != 0)
        set(slot, Value::number(get(slot).bits + 1));
    }
    for (std::size_t object = plan_.objects.size(); object-- > parent_.plan.objects.size();) {
      if (!unit_.types[plan_.objects[object].element].is_character()) continue;
      machine::set_text(plan_, unit_, object,
                        machine::text_in(plan_.objects[object]) + static_cast<char>('a' + random_.below(26)));
      break;
    }
  }
}

bool separate_objects(Plan& plan) {
  const std::vector<Value> arguments = plan.calls.back().arguments;
  for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
    if (argument->kind != Value::Kind::result ||
        std::find(arguments.begin(), argument, *argument) == argument)
      continue;
    const std::size_t last = plan.calls.size() - 1;
    const std::optional<Value> twin = machine::insert_history(plan, last, Plan(plan), argument->target, last);
    if (twin) plan.calls.back().arguments[argument - arguments.begin()] = *twin;
    return twin.has_value();
  }
  return false;
}

}  // namespace logicov::solver
