#include "solver/assumptions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "machine/ir/calls.h"
#include "model/error.h"
#include "solver/smt/solver.h"
#include "solver/symbolic/explore.h"

namespace logicov::solver {

namespace {

const Function* stub_called_by(const machine::Program& program, machine::RoutineId check) {
  for (const machine::RoutineId callee : machine::reachable_from(program, check)) {
    const machine::Routine& routine = program.routines[callee];
    if (routine.kind == machine::Routine::Kind::stub &&
        !program.unit.functions[*routine.function].is_callback)
      return &program.unit.functions[*routine.function];
  }
  return nullptr;
}

}  // namespace

void check_assumptions(const machine::Program& program) {
  const Unit& unit = program.unit;
  for (const machine::Routine& routine : program.routines) {
    for (const auto& [index, check] : routine.contracts) {
      const Contract& contract = unit.contracts[index].contract;
      if (const Function* stub = stub_called_by(program, check))
        throw InputError(
            fmt::format("{}: `{}` calls `{}`, which is a stub; a contract may only look at values",
                        contract.origin(), contract.condition, stub->name));
    }
    if (routine.contracts.empty()) continue;
    Terms terms;
    if (Solver(terms).check(std::array{meets_contracts(program, terms, routine)}, {}) != Satisfiable::no)
      continue;
    const ContractCheck& first = unit.contracts[routine.contracts.front().first];
    throw InputError(fmt::format("{}: no call of `{}` can meet its contract", first.contract.origin(),
                                 first.function_name));
  }
  for (const FunctionId id : unit.functions.ids()) {
    const Function& function = unit.functions[id];
    if (!function.assumption) continue;
    const auto refuse = [&](const std::string& cause) {
      throw InputError(fmt::format("{}:{}: the assumptions about `{}` {}", unit.file.string(),
                                   function.location.line, function.name, cause));
    };
    if (const Function* stub = stub_called_by(program, *program.routine_of[*function.assumption]))
      refuse(fmt::format("call `{}`, which is a stub; an assumption may only look at parameters and globals",
                         stub->name));
    Terms terms;
    const Term is_met = meets_assumptions(program, terms, id);
    if (Solver(terms).check(std::array{is_met}, {}) == Satisfiable::no)
      refuse(fmt::format("cannot be met by any call: `{}`", fmt::join(unit.assumptions, "`, `")));
  }
}

}  // namespace logicov::solver
