#include "machine/plan/dump.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace logicov::machine {
namespace {

std::string dump_value(const Unit& unit, const Value& value) {
  switch (value.kind) {
    case Value::Kind::object:
      return fmt::format("object{}{}", value.target, value.bits == 0 ? "" : fmt::format("+{}", value.bits));
    case Value::Kind::function: return '&' + unit.functions[static_cast<FunctionId>(value.target)].name;
    case Value::Kind::result: return fmt::format("call{}", value.target);
    case Value::Kind::block: return "new block";
    default: return fmt::format("{:#x}", value.bits);
  }
}

std::string dump_cell(const Unit& unit, const Cell& cell) {
  return fmt::format("bit {}, {} wide = {}", cell.place.bit_offset, cell.place.width,
                     dump_value(unit, cell.value));
}

}  // namespace

std::string dump(const Unit& unit, const Plan& plan) {
  std::string text;
  for (std::size_t index = 0; const Object& object : plan.objects) {
    text +=
        fmt::format("object{}: {} x {}{}{}\n", index++, object.count, spelling_of(unit.types, object.element),
                    object.global ? ", the global " + unit.globals[*object.global].name : "",
                    object.on_heap ? ", on the heap" : "");
    for (const Cell& cell : object.cells) text += fmt::format("  {}\n", dump_cell(unit, cell));
  }
  for (const Script& script : plan.scripts) {
    text += fmt::format("stub {}:\n", unit.functions[script.stub].name);
    for (const Answer& answer : script.answers) {
      text += fmt::format("  answers {}\n", dump_value(unit, answer.result));
      for (const Answer::Write& write : answer.writes)
        text += fmt::format(
            "    writes {}: {}\n",
            write.global ? unit.globals[*write.global].name : fmt::format("parameter {}", write.parameter),
            dump_cell(unit, write.cell));
    }
  }
  for (const Interrupt& interrupt : plan.interrupts)
    text += fmt::format("{} runs before read {} of {}\n", unit.functions[interrupt.handler].name,
                        interrupt.read, unit.functions[interrupt.stub].name);
  if (plan.rounds != 0) text += fmt::format("an endless loop is left after round {}\n", plan.rounds);
  if (plan.failing_allocation != 0) text += fmt::format("allocation {} fails\n", plan.failing_allocation);
  for (std::size_t index = 0; const Call& call : plan.calls) {
    std::vector<std::string> arguments;
    for (const Value& argument : call.arguments) arguments.push_back(dump_value(unit, argument));
    text += fmt::format("call{}: {}({}){}\n", index++, unit.functions[call.function].name,
                        fmt::join(arguments, ", "),
                        call.repeats == 1 ? "" : fmt::format(", {} times", call.repeats));
  }
  return text;
}

}  // namespace logicov::machine
