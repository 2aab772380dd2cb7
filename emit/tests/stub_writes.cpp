#include "emit/tests/stub_writes.h"

#include <fmt/format.h>

#include "emit/tests/suite_queries.h"

namespace logicov::emit {
namespace {

tree::Evaluation statement_for(const PlanExpressions& expressions, FunctionId stub, const std::string& call,
                               const Answer::Write& write) {
  const Unit& unit = expressions.unit();
  const Place& place = write.cell.place;
  const std::string base =
      write.global ? expressions.names()[*write.global] : argument_names(unit, stub)[write.parameter];
  const TypeId element =
      write.global
          ? unit.globals[*write.global].type
          : pointee_of(unit.types, unit.types[unit.functions[stub].type].parameters[write.parameter]);
  std::string target = expressions.place_in(base, !write.global, element, place);
  if (target.starts_with('*')) target = base + "[0]";
  const bool is_bit_field = place.width != unit.types[place.type].width || place.bit_offset % 8 != 0;
  if (is_bit_field) target = fmt::format("{}, /*bit=*/{}, /*bits=*/{}", base, place.bit_offset, place.width);
  return {fmt::format("STUB_{}{}({}, {}, {}, {})", write.global ? "SETS" : "WRITES",
                      is_bit_field ? "_BITS" : "", expressions.names()[stub], call, target,
                      expressions.value(place, write.cell.value))};
}

}  // namespace

tree::Block stub_writes(const PlanExpressions& expressions, const Script& script) {
  std::size_t last = script.answers.size() - 1;
  while (last > 0 && script.answers[last].writes == script.answers[last - 1].writes) --last;
  tree::Block block;
  for (std::size_t index = 0; index <= last; ++index) {
    const std::string call = index < last ? fmt::format("/*call=*/{}", index)
                             : index == 0 ? "EVERY_CALL"
                                          : fmt::format("FROM_CALL({})", index);
    for (const Answer::Write& write : script.answers[index].writes)
      block.emplace_back(statement_for(expressions, script.stub, call, write));
  }
  return block;
}

}  // namespace logicov::emit
