#include "project/dumps.h"

#include <fmt/format.h>

#include "frontend/compile.h"
#include "machine/ir/dump.h"
#include "machine/ir/lower.h"
#include "machine/plan/dump.h"
#include "project/other_builds.h"

namespace logicov::project {

std::string dump_ir(const QueryRequest& request) {
  const AnalysisOptions& analysis = request.analysis;
  frontend::Source source =
      analysis.source_for(request.place, logic::with_companions(analysis.criterion_names()));
  const frontend::Compiled compiled = compile_as_built(source);
  const Unit& unit = compiled.unit;
  analysis.check_functions(unit.file.string(), subjects_in(unit));
  const machine::Program program = machine::lower(unit, *compiled.module);
  std::string text;
  for (const machine::Routine& routine : program.routines) {
    if (!routine.function || routine.kind != machine::Routine::Kind::defined) continue;
    const Function& subject = unit.functions[unit.subject_of(*routine.function)];
    if (subject.is_subject && analysis.selects(subject)) text += machine::dump(program, routine) + '\n';
  }
  return text;
}

std::string dump_plans(const QueryRequest& request) {
  const Report report = answer(request).report;
  std::string text;
  for (const Test& test : report.tests) {
    for (const Purpose& purpose : test.purposes)
      text += fmt::format("; {} {}\n", report.requirements[purpose.requirement].id, purpose.row);
    text += machine::dump(report.unit, test.plan) + '\n';
  }
  return text;
}

}  // namespace logicov::project
