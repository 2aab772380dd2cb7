// The part of the machine that plays `scanf`: it assigns a script's values, if the format could give them.
#include "machine/concrete/machine.h"
#include "machine/environment/scan_format.h"
#include "machine/environment/signature.h"

#include <string>

namespace logicov::machine {
namespace {

/// Up to its NUL. Nothing after a fault.
std::optional<std::string> read_text(Memory& memory, Datum pointer) {
  for (std::string text;; ++pointer.bits) {
    const auto at = memory.locate(pointer, 1, 1, false);
    if (!at) return std::nullopt;
    const Datum letter = memory.load(pointer, *at, 8, false);
    if (!letter.is_known()) return memory.fail(FaultCause::uninitialised_value);
    if (letter.bits == 0) return text;
    text += static_cast<char>(letter.bits);
  }
}

bool fits_width(const Type& type, const ScannedArgument& target, Word bits) {
  if (target.width == 0 || type.kind != TypeKind::integer || target.type == kCharType) return true;
  const SignedWord number = type.is_signed ? to_signed(bits, type.width) : static_cast<SignedWord>(bits);
  return std::to_string(static_cast<std::int64_t>(number)).size() <= target.width;
}

}  // namespace

std::optional<std::size_t> Machine::scan(FunctionId stub, const Answer& answer, Data arguments) {
  const Type& signature = unit_.types[unit_.functions[stub].type];
  const std::size_t named = signature.parameters.size();
  const std::size_t first = first_register(signature, named);
  const std::optional<std::string> format = read_text(memory_, arguments[first - 1]);
  if (!format) return std::nullopt;
  std::vector<ScannedArgument> targets = scanned_arguments(*format);
  targets.resize(std::min({targets.size(), arguments.size() - first, StubUse{}.scanned.size()}));

  std::size_t count = 0;
  for (std::size_t index = 0; index < answer.writes.size(); ++index) {
    const auto& [global, parameter, cell] = answer.writes[index];
    if (global || parameter < named) continue;
    const auto refuse = [&] {
      run_.fault = {FaultCause::idle_write, {}, index_of(stub), static_cast<std::int64_t>(index)};
      return std::nullopt;
    };
    if (parameter != named + count || count == targets.size() || cell.place.type != targets[count].type)
      return refuse();
    const ScannedArgument& target = targets[count];
    const Datum& destination = arguments[first + count++];
    const auto is_allowed = [&](unsigned char letter) { return target.letters[letter]; };
    if (target.type != kScannedText) {
      if (!fits_width(unit_.types[target.type], target, cell.value.bits) ||
          (target.type == kCharType && !is_allowed(cell.value.bits)))
        return refuse();
      if (!memory_.locate(destination, cell.place.end_byte(), 1, true)) return std::nullopt;
      memory_.poke(object_at(destination.bits), offset_in(destination.bits), cell.place, datum_of(cell.value),
                   false);
      continue;
    }
    if (cell.value.kind != Value::Kind::object) return refuse();
    const std::optional<std::string> text = read_text(memory_, datum_of(cell.value));
    if (!text) return std::nullopt;
    if (text->empty() || (target.width != 0 && text->size() > target.width) ||
        !std::ranges::all_of(*text, is_allowed))
      return refuse();
    const auto to = memory_.locate(destination, text->size() + 1, 1, true);
    if (!to) return std::nullopt;
    for (std::size_t at = 0; at <= text->size(); ++at)
      memory_.store(*to + at, 8, Datum::number(static_cast<unsigned char>((*text)[at])));
  }

  if (StubUse& use = use_of(stub); count < targets.size() && use.scanned_count == 0) {
    use.scanned_call = use.calls - 1;
    for (const ScannedArgument& target : targets) use.scanned[use.scanned_count++] = index_of(target.type);
  }
  return count;
}

}  // namespace logicov::machine
