// The part of the machine that logs what a run does outside the unit, for its test to assert.
#include "machine/concrete/machine.h"
#include "machine/environment/signature.h"
#include "machine/ir/calls.h"
#include "model/print_format.h"
#include "model/stubs.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace logicov::machine {
namespace {

/// With the longest list, that stays within what the tests' own log keeps.
constexpr std::uint32_t kMaxRepeats = 100;

std::optional<std::uint64_t> widened(const Datum& value, unsigned width, bool is_signed) {
  const std::optional<std::uint64_t> bits = value.plain_number();
  if (!bits) return std::nullopt;
  return is_signed ? to_signed(*bits, width) : *bits & mask_of(width);
}

void append(EffectLog& log, const Effect& effect, std::size_t most) {
  std::vector<Effect>& listed = log.listed;
  if (log.more == 0 && !listed.empty() && listed.back().times < kMaxRepeats &&
      std::tie(listed.back().stub, listed.back().operands, listed.back().address) ==
          std::tie(effect.stub, effect.operands, effect.address)) {
    ++listed.back().times;
  } else if (log.more == 0 && listed.size() < most) {
    listed.push_back(effect);
  } else {
    ++log.more;
  }
}

Operand text_operand(const std::optional<std::string>& text) {
  return text && text->size() < kMaxLoggedText ? Operand{.kind = Operand::Kind::text, .text = *text}
                                               : Operand{};
}

}  // namespace

Operand Machine::operand_for(FunctionId stub, std::size_t parameter, Data arguments) const {
  const Type& signature = unit_.types[unit_.functions[stub].type];
  const Type& type = unit_.types[signature.parameters[parameter]];
  Operand operand{logged_as(unit_, stub, parameter)};
  if (operand.kind == Operand::Kind::any) return {};
  const Datum& argument = arguments[first_register(signature, parameter)];
  if (operand.kind == Operand::Kind::number)
    return Operand::of(widened(argument, type.width, type.is_signed));
  if (operand.kind == Operand::Kind::text) return text_operand(observer_->text_at(argument));

  const Memory::Extent* extent = memory_.find(argument);
  if (extent == nullptr || extent->kind >= Memory::Kind::dead || extent->kind == Memory::Kind::build_text)
    return {};
  std::vector<Place> places;
  if (operand.kind == Operand::Kind::elements) {
    const TypeId element = unit_.types[type.target].kind == TypeKind::nothing ? kByteType : type.target;
    const unsigned width = unit_.types[element].width;
    std::uint64_t count = 0;
    if (const std::optional<std::size_t> at = length_of(unit_, stub, parameter)) {
      const Type& length = unit_.types[signature.parameters[*at]];
      count = widened(arguments[first_register(signature, *at)], length.width, length.is_signed).value_or(0);
    } else if (extent->kind == Memory::Kind::local || extent->kind == Memory::Kind::constant) {
      count = (extent->size - std::min<std::uint64_t>(offset_in(argument.bits), extent->size)) / (width / 8);
    }
    for (std::size_t index = 0; index < std::min(count, kMaxLoggedElements); ++index)
      places.push_back({index * width, width, element});
  } else if (extent->kind == Memory::Kind::local || extent->kind == Memory::Kind::constant) {
    // A record that lasts is mostly a handle, which the test can look at by itself.
    for (const Field* field : logged_fields(unit_.types, type.target))
      places.push_back({field->bit_offset, unit_.types[field->type].width, field->type});
  }
  const std::int64_t start = offset_in(argument.bits);
  for (const Place& place : places) {
    if (start < 0 || start + place.end_byte() > extent->size) return {};
    operand.parts.push_back(widened(memory_.peek(object_at(argument.bits), start, place), place.width,
                                    unit_.types[place.type].is_signed));
  }
  if (operand.kind == Operand::Kind::elements && !length_of(unit_, stub, parameter)) {
    while (!operand.parts.empty() && !operand.parts.back()) operand.parts.pop_back();
  }
  // Zeros behind a pointer that is not const are room for the stub's output.
  const bool says_something = std::ranges::any_of(
      operand.parts,
      [&](const std::optional<std::uint64_t>& part) { return part && (type.target_is_const || *part != 0); });
  return says_something ? operand : Operand{};
}

void Machine::add_variable_arguments(Effect& effect, Data arguments) const {
  using Kind = PrintedArgument::Kind;
  const Type& signature = unit_.types[unit_.functions[effect.stub].type];
  const VariableArguments use = variable_arguments_of(unit_, effect.stub);
  std::vector<PrintedArgument> expected(use == VariableArguments::integers ? kMaxLoggedIntegers : 0);
  if (use == VariableArguments::printed) expected = printed_arguments(effect.operands.back().text);
  const std::span<const std::uint8_t> widths = interpreter_.argument_widths();
  std::size_t next = first_register(signature, signature.parameters.size());
  for (const auto& [kind, is_long] : expected) {
    if (next >= std::min(arguments.size(), widths.size())) return;
    const unsigned width = widths[next];
    const Datum& argument = arguments[next++];
    // Without a format, 64 bits may be a `double`, after which a stub finds the integers elsewhere.
    if (use == VariableArguments::integers && width > 32 && !argument.is_address()) return;
    Operand& operand = effect.operands.emplace_back();
    if (kind == Kind::text) {
      operand = text_operand(observer_->text_at(argument));
    } else if (kind == Kind::real) {
      if (width == 64 && argument.marks == 0 && std::isfinite(to_real(argument.bits, width)))
        operand = {Operand::Kind::real, *argument.plain_number()};
    } else if (kind != Kind::pointer && (is_long ? unit_.target.is_host() && width == 64 : width <= 32)) {
      operand = Operand::of(widened(argument, width, kind == Kind::signed_integer));
      operand.is_unsigned = kind == Kind::unsigned_integer;
    }
  }
}

void Machine::log_call(FunctionId stub, Data arguments) {
  if (!unit_.logs_calls_of(stub)) return;
  Effect effect{stub};
  if (calls_.more == 0) {
    for (std::size_t index = 0; index < unit_.types[unit_.functions[stub].type].parameters.size(); ++index)
      effect.operands.push_back(operand_for(stub, index, arguments));
    add_variable_arguments(effect, arguments);
  }
  log(effect);
}

void Machine::log(const Effect& effect) {
  if (interpreter_.in_trial()) return;
  const std::size_t most = drives_hardware_ ? EffectLog::kMaxListedOfDriver : EffectLog::kMaxListed;
  if (unit_.functions[effect.stub].hardware == Hardware::none) append(calls_, effect, most);
  append(effects_, effect, most);
}

/// That there are none is asserted where the calls could have had some.
bool Machine::asserts_effects() {
  if (run_.ending == Ending::exits && program_.has_finalisers) return false;
  if (drives_hardware_ || run_.uses_hardware || !calls_.listed.empty()) return true;
  bool passes_callback = false;
  for_each_value(*plan_, [&](const Value& value) {
    passes_callback |= value.kind == Value::Kind::function &&
                       unit_.functions[static_cast<FunctionId>(value.target)].is_callback;
  });
  return passes_callback || std::ranges::any_of(plan_->calls, [&](const Call& call) {
           const auto [entry, is_new] = reaches_stubs_.try_emplace(call.function);
           if (is_new)
             entry->second = std::ranges::any_of(
                 reachable_from(program_, *program_.routine_of[call.function]), [&](RoutineId id) {
                   const Routine& routine = program_.routines[id];
                   return routine.kind == Routine::Kind::stub && unit_.logs_calls_of(*routine.function) &&
                          !unit_.functions[*routine.function].is_callback;
                 });
           return entry->second;
         });
}

}  // namespace logicov::machine
