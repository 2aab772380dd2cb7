// The part of the executor that evaluates the user's assumptions and contracts.
#include "solver/symbolic/symbolic_executor.h"

#include <array>
#include <utility>

namespace logicov::solver {

/// It is evaluated as a copy is: it reports nothing and changes nothing.
Term SymbolicExecutor::gives(const State& state, machine::RoutineId check, std::span<const Term> arguments,
                             bool value) {
  const Term was_clean = std::exchange(recorder_.trace.is_clean, Term::yes);
  const Term overflowed = recorder_.overflows;
  recorder_.in_copy = true;
  State scratch = state;
  const Results holds = call(scratch, check, arguments, std::array{program_.unit.target.int_width});
  const Term is_so =
      holds ? terms_.both(recorder_.here(scratch), terms_.is(terms_.equals(holds->at(0), 0), !value))
            : Term::no;
  recorder_.in_copy = false;
  recorder_.overflows = overflowed;
  recorder_.trace.is_clean = was_clean;
  return is_so;
}

void SymbolicExecutor::apply_contracts(const State& state, const machine::Routine& routine,
                                       std::span<const Term> arguments, const Results& results) {
  const Unit& unit = program_.unit;
  const bool is_proof = open_world_ != nullptr;
  const bool is_outermost = frames_.size() <= (!is_proof && unit.is_called_through_adapters() ? 1 : 0);
  // A call that throws promises nothing.
  Term returns = Term::yes;
  if (State scratch = state; results && program_.unwinding != machine::ObjectId::none)
    returns = terms_.equals(
        setting_.load(scratch, setting_.address(machine::address_of(program_.unwinding)), {1}), 0);
  for (const auto& [index, check] : routine.contracts) {
    const ContractCheck& contract = unit.contracts[index];
    // A proof is about one call. Of the calls that this makes, it uses only what stubs promise.
    const bool is_only_outermost = contract.contract.kind == Contract::Kind::invariant ||
                                   (is_proof && (!contract.is_on_return || contract.is_promise()));
    if (contract.is_on_return != results.has_value() || (is_only_outermost && !is_outermost)) continue;
    const machine::Routine& caller = program_.routines[check];
    const std::span<const machine::Register> parameters = caller.list(caller.parameters);
    std::vector<Term> operands(arguments.begin(), arguments.end());
    const std::vector<Term> given = results.value_or(std::vector<Term>());
    if (operands.size() + given.size() < parameters.size()) continue;
    operands.resize(parameters.size() - given.size());
    operands.insert(operands.end(), given.begin(), given.end());
    if (!contract.is_promise()) {
      setting_.assume(state, terms_.implies(returns, gives(state, check, operands, true)));
    } else if (contract.probe && version_.is_plain() && !is_rehearsing_ && guide_ == nullptr) {
      const Term is_broken = terms_.both(returns, gives(state, check, operands, false));
      recorder_.trace.passages.push_back({*contract.probe, terms_.both(recorder_.here(state), is_broken)});
    }
  }
}

}  // namespace logicov::solver
