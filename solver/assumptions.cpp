#include "solver/assumptions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "machine/ir/calls.h"
#include "model/error.h"
#include "solver/smt/solver.h"
#include "solver/symbolic/explore.h"

namespace logicov::solver {

void check_assumptions(const machine::Program& program) {
  const Unit& unit = program.unit;
  for (const FunctionId id : unit.functions.ids()) {
    const Function& function = unit.functions[id];
    if (!function.assumption) continue;
    const auto refuse = [&](const std::string& cause) {
      throw InputError(fmt::format("{}:{}: the assumptions about `{}` {}", unit.file.string(),
                                   function.location.line, function.name, cause));
    };
    for (const machine::RoutineId callee :
         machine::reachable_from(program, *program.routine_of[*function.assumption])) {
      const machine::Routine& routine = program.routines[callee];
      if (routine.kind == machine::Routine::Kind::stub && !unit.functions[*routine.function].is_callback)
        refuse(
            fmt::format("call `{}`, which is a stub; an assumption may only look at parameters and globals",
                        unit.functions[*routine.function].name));
    }
    Terms terms;
    const Term is_met = meets_assumptions(program, terms, id);
    if (Solver(terms).check(std::array{is_met}, {}) == Satisfiable::no)
      refuse(fmt::format("cannot be met by any call: `{}`", fmt::join(unit.assumptions, "`, `")));
  }
}

}  // namespace logicov::solver
