#include "project/host_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/error.h"
#include "project/store/plan_record.h"

namespace logicov::project {
namespace {

/// Calls `visit` on each value in `plan`, with its type and its width.
template <class Visitor>
void for_each_typed(const Unit& unit, Plan& plan, Visitor visit) {
  const auto whole = [&](Value& value, TypeId type) {
    visit(value, unit.types[type], unit.types[type].width);
  };
  const auto part = [&](Cell& cell) { visit(cell.value, unit.types[cell.place.type], cell.place.width); };
  for (Call& call : plan.calls) {
    std::vector<TypeId> types = unit.types[unit.functions[call.function].type].parameters;
    types.insert(types.end(), call.extra_types.begin(), call.extra_types.end());
    for (std::size_t index = 0; index < types.size(); ++index) whole(call.arguments[index], types[index]);
  }
  for (Object& object : plan.objects) std::ranges::for_each(object.cells, part);
  for (Script& script : plan.scripts) {
    for (Answer& answer : script.answers) {
      whole(answer.result, unit.types[unit.functions[script.stub].type].target);
      for (Answer::Write& write : answer.writes) part(write.cell);
    }
  }
}

/// The same bits for the same number in a type of any width.
Word widened(const Type& type, unsigned width, const Value& value) {
  if (value.kind != Value::Kind::number || !type.is_number()) return value.bits;
  if (type.kind == TypeKind::floating) return from_real(to_real(value.bits, width), 80);
  return type.is_signed ? static_cast<Word>(to_signed(value.bits, width)) : value.bits;
}

Word narrowed(const Type& type, unsigned width, const Value& value) {
  if (value.kind != Value::Kind::number || !type.is_number()) return value.bits;
  return type.kind == TypeKind::floating ? from_real(to_real(value.bits, 80), width)
                                         : value.bits & mask_of(width);
}

std::set<std::string> stub_names(const Report& report) {
  std::set<std::string> names;
  for (const FunctionId stub : report.stubs) names.insert(report.unit.functions[stub].name);
  return names;
}

/// Marks the tests, and says how they fare.
std::string try_tests(frontend::Compiled compiled, solver::UnitAnalysis& unit_analysis, Report& report) {
  Report host{.unit = std::move(compiled.unit)};
  host.unit.allows_death = report.unit.allows_death;
  solver::UnitAnalysis host_analysis(host, *compiled.module);
  const PlanRecords from(report);
  const PlanRecords to(host, true);
  bool has_other_types = false;
  for (Test& test : report.tests) {
    try {
      Plan plan = test.plan;
      for_each_typed(report.unit, plan, [](Value& value, const Type& type, unsigned width) {
        value.bits = widened(type, width, value);
      });
      plan = to.plan_in(from.record_of(plan));
      for_each_typed(host.unit, plan, [](Value& value, const Type& type, unsigned width) {
        value.bits = narrowed(type, width, value);
      });
      const std::optional<Expectations> here = host_analysis.observe(plan);
      test.differs_on_host = !here || gist_of(host.unit, *here) !=
                                          gist_of(report.unit, unit_analysis.observe(test.plan).value());
    } catch (const Outdated&) {
      has_other_types = test.differs_on_host = true;
    }
  }
  if (!std::ranges::includes(stub_names(report), stub_names(host)))
    return "on this machine it calls other functions, so its tests may not link here";
  if (has_other_types && report.unit.is_cpp)
    return "on this machine its interface has other types, so its tests may not build here";
  const auto count = std::ranges::count(report.tests, true, &Test::differs_on_host);
  return count == 0
             ? "its tests hold on this machine too"
             : fmt::format("{} of its tests would differ on this machine, and skip themselves here", count);
}

}  // namespace

std::string gist_of(const Unit& unit, const Expectations& expected) {
  std::string text = fmt::format("{} {} {}", static_cast<int>(expected.ending), expected.exit_status,
                                 expected.error_number.value_or(0));
  const auto add = [&](const Observation& seen) {
    text += fmt::format(" {}:{}:{}", static_cast<int>(seen.value.kind),
                        widened(unit.types[seen.place.type], seen.place.width, seen.value), seen.text);
  };
  for (const CallResult& result : expected.results) {
    std::ranges::for_each(result.returned, add);
    std::ranges::for_each(result.pointee, add);
    for (const Note& note : result.notes) text += note.value_or("?") + ',';
  }
  for (const std::vector<Observation>& contents : expected.contents) std::ranges::for_each(contents, add);
  for (const StubLog& log : expected.stubs) {
    text += fmt::format(" {} {}", unit.functions[log.stub].name, log.calls);
    for (const StubLog::Argument& argument : log.arguments) add(argument.observed);
  }
  return text;
}

void compare_with_host(frontend::Source source, solver::UnitAnalysis& unit_analysis, Report& report) {
  source.ignores_target = true;
  std::string fate;
  try {
    fate = try_tests(frontend::compile(source), unit_analysis, report);
  } catch (const InputError&) {
    fate = "it does not compile for this machine, so neither do its tests";
  }
  std::vector<std::string> sizes;
  for (const auto& [type, size] : report.unit.target_sizes) sizes.push_back(fmt::format("{} {}", type, size));
  report.unit.notes.push_back(fmt::format(
      "the verdicts are for {}{}; {}", fmt::join(report.unit.target, " "),
      sizes.empty() ? "" : fmt::format(", where types have other sizes ({})", fmt::join(sizes, ", ")), fate));
}

}  // namespace logicov::project
