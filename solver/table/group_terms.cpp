#include "solver/table/group_terms.h"

#include <algorithm>
#include <ranges>

#include "model/error.h"
#include "solver/symbolic/symbolic_executor.h"

namespace logicov::solver {
namespace {

constexpr Bounds kBounds{.steps = 1'000'000};

bool depends_only_on_inputs(const GroupTerms& group, const Letter& letter) {
  return std::ranges::all_of(cone_of(group.terms, std::array{letter.has_value, letter.value}),
                             [&](Term term) {
                               return group.terms[term].kind != TermNode::Kind::variable ||
                                      std::ranges::count(group.inputs, term, &GroupTerms::Input::term) != 0;
                             });
}

}  // namespace

Term GroupTerms::has_letter(std::size_t position, char letter) {
  const auto [has_value, value] = letters[position];
  return letter == kNoValue ? terms.both(terms.negate(has_value), terms.negate(overflows))
                            : terms.both(has_value, terms.is(value, letter == kTrue));
}

Valuation valuation_of(const GroupTerms& group, const InputValues& values) {
  Valuation valuation(group.terms);
  for (std::size_t input = 0; input < values.size(); ++input)
    valuation.assign(group.inputs[input].term, values[input]);
  return valuation;
}

InputValues values_from(const GroupTerms& group, Solver& solver) {
  InputValues values;
  for (const GroupTerms::Input& input : group.inputs) values.push_back(solver.value(input.term));
  return values;
}

Row row_for(const GroupTerms& group, const InputValues& values) {
  Valuation valuation = valuation_of(group, values);
  Row row;
  if (valuation(group.overflows) != 0) return row;
  for (const Letter& letter : group.letters)
    row += valuation(letter.has_value) == 0 ? kNoValue : letter_of(valuation(letter.value) != 0);
  return row;
}

GroupTerms group_terms(const machine::Program& program, FunctionId function, std::size_t clauses,
                       std::size_t strict_clauses) {
  GroupTerms group;
  Terms& terms = group.terms;
  std::vector<Term> arguments(1);
  for (const Parameter& parameter : program.unit.functions[function].parameters | std::views::drop(1)) {
    const Type& type = program.unit.types[parameter.type];
    arguments.push_back(terms.variable(type.width));
    group.inputs.push_back({arguments.back(), &type});
  }
  Premises premises(terms);
  premises.is_literal = true;
  for (std::size_t position = 0; position < clauses; ++position) {
    TraceRecorder recorder(terms);
    OpenWorld world(program, recorder, premises);
    State state;
    arguments[0] = terms.constant(position, 32);
    const SymbolicExecutor::Results results =
        SymbolicExecutor(program, recorder, world, kBounds, &world)
            .call(state, *program.routine_of[function], arguments, std::array{1U});
    const bool is_ever_defined = results && recorder.trace.is_clean != Term::no;
    const Letter letter = is_ever_defined ? Letter{recorder.trace.is_clean, results->at(0)} : Letter{};
    if (!recorder.trace.is_whole || !recorder.trace.approximations.empty() ||
        !depends_only_on_inputs(group, letter))
      throw InputError(
          "a clause depends on more than the variables that it names, or uses an unsupported operation");
    group.letters.push_back(letter);
    if (position < strict_clauses) group.overflows = terms.either(group.overflows, recorder.overflows);
  }
  return group;
}

}  // namespace logicov::solver
