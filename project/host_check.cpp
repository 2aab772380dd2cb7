#include "project/host_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "frontend/compile.h"
#include "frontend/copy/derived_copy.h"
#include "frontend/driver/compile_errors.h"
#include "model/dialect.h"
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
  for (const FunctionId stub : report.stubs) {
    if (report.unit.functions[stub].hardware == Hardware::none)
      names.insert(report.unit.functions[stub].name);
  }
  return names;
}

/// A copy holds the value of `__LINE__` as a plain constant, which the unit's own tests do not assert.
void keep_asserted_arguments(const Unit& unit, const Expectations& expected, const Unit& host,
                             Expectations& here) {
  std::set<std::tuple<std::string, std::uint32_t, std::uint32_t>> asserted;
  for (const StubLog& log : expected.stubs) {
    for (const StubLog::Argument& argument : log.arguments)
      asserted.emplace(unit.functions[log.stub].name, argument.call, argument.parameter);
  }
  for (StubLog& log : here.stubs) {
    std::erase_if(log.arguments, [&](const StubLog::Argument& argument) {
      return !asserted.contains({host.functions[log.stub].name, argument.call, argument.parameter});
    });
  }
}

/// A value that is no plain number on one machine, such as an address, is asserted on neither.
bool have_same_effects(const Unit& unit, const Expectations& expected, const Unit& host,
                       const Expectations& here) {
  if (!expected.effects) return true;
  if (!here.effects) return false;
  const auto holds = [](const std::optional<std::uint64_t>& asserted,
                        const std::optional<std::uint64_t>& seen) { return !asserted || asserted == seen; };
  const auto operand_holds = [&](const Operand& asserted, const Operand& seen) {
    return asserted.kind == Operand::Kind::any ||
           (asserted.kind == seen.kind && asserted.bits == seen.bits && asserted.text == seen.text &&
            std::ranges::equal(asserted.parts, seen.parts, holds));
  };
  const std::vector<const Effect*> wanted = expected.effects->one_by_one();
  const std::vector<const Effect*> given = here.effects->one_by_one();
  const auto [left,
              right] = std::ranges::mismatch(wanted, given, [&](const Effect* own, const Effect* other) {
    return unit.functions[own->stub].name == host.functions[other->stub].name &&
           holds(own->address, other->address) &&
           std::ranges::mismatch(own->operands, other->operands, operand_holds).in1 == own->operands.end();
  });
  return wanted.size() + expected.effects->more == given.size() + here.effects->more &&
         (left == wanted.end() || right == given.end());
}

/// Where a pointer points in its object, by the names with which a test says so on any machine.
std::string part_pointed_to(const Unit& unit, const Plan& plan, const Observation& seen) {
  const TypeId element = plan.objects[seen.value.target].element;
  const TypeId target = unit.types[seen.place.type].target;
  const std::optional<Path> path = path_to_part(
      unit.types, element, seen.value.bits, unit.types[target].kind == TypeKind::nothing ? element : target);
  if (!path) return fmt::to_string(seen.value.bits);
  std::string text = fmt::format("[{}]", path->element);
  for (const Path::Step& step : path->steps) text += fmt::format(".{}{}", step.field, step.index);
  return text;
}

/// Calls `change` with the offset of each pointer into an object of `plan`, and the size of that object's
/// elements.
void rescale_pointers(const Unit& unit, Plan& plan, const std::function<Word(Word, std::uint64_t)>& change) {
  for_each_value(plan, [&](Value& value) {
    if (value.kind == Value::Kind::object && value.bits != 0)
      value.bits = change(value.bits, unit.types[plan.objects[value.target].element].size);
  });
}

/// Tests declare a record again with the target's fields. A record of the library may have others on the
/// host.
bool has_same_fields(const Types& types, TypeId id, const Types& host_types, TypeId host_id) {
  const Type& type = types[id];
  const Type& host = host_types[host_id];
  if (type.kind == TypeKind::array)
    return host.kind == type.kind && has_same_fields(types, type.target, host_types, host.target);
  if (type.is_number()) return type.name == host.name || type.width == host.width;
  return std::ranges::equal(type.fields, host.fields, [&](const Field& own, const Field& other) {
    return own.name == other.name && has_same_fields(types, own.type, host_types, other.type);
  });
}

struct HostRuns {
  std::vector<bool> differs;  ///< For each test.
  std::string doubt;          ///< Why the suite may not build, if there is cause to think so.
};

/// Throws `InputError` if `source` does not compile.
HostRuns run_on_host(const frontend::Source& source, solver::UnitAnalysis& unit_analysis,
                     const Report& report) {
  frontend::Compiled compiled = frontend::compile(source);
  Report host{.unit = std::move(compiled.unit)};
  host.unit.abilities = report.unit.abilities;
  solver::UnitAnalysis host_analysis(host, *compiled.module);
  const PlanRecords from(report, true);
  const PlanRecords to(host, true);
  HostRuns runs;
  for (const Test& test : report.tests) {
    try {
      Plan plan = test.plan;
      for_each_typed(report.unit, plan, [](Value& value, const Type& type, unsigned width) {
        value.bits = widened(type, width, value);
      });
      rescale_pointers(report.unit, plan, std::divides());
      plan = to.plan_in(from.record_of(plan));
      rescale_pointers(host.unit, plan, std::multiplies());
      for_each_typed(host.unit, plan, [](Value& value, const Type& type, unsigned width) {
        value.bits = narrowed(type, width, value);
      });
      std::optional<Expectations> here = host_analysis.observe(plan);
      const Expectations expected = unit_analysis.observe(test.plan).value();
      if (here) keep_asserted_arguments(report.unit, expected, host.unit, *here);
      const bool has_same_records =
          report.unit.tests_see_its_declarations() ||
          std::ranges::equal(test.plan.objects, plan.objects, [&](const Object& own, const Object& other) {
            return has_same_fields(report.unit.types, own.element, host.unit.types, other.element);
          });
      runs.differs.push_back(!here || !has_same_records ||
                             gist_of(host.unit, plan, *here) != gist_of(report.unit, test.plan, expected) ||
                             !have_same_effects(report.unit, expected, host.unit, *here));
    } catch (const Outdated&) {
      runs.differs.push_back(true);
    }
  }
  if (!source.is_derived_copy && !std::ranges::includes(stub_names(report), stub_names(host)))
    runs.doubt = "on this machine it calls other functions, so its tests may not link here";
  return runs;
}

void make_copies(const frontend::Source& source, Unit& unit) {
  std::vector<frontend::Source> parts{source};
  for (std::size_t index = 0; index < source.linked.size(); ++index)
    parts.push_back(source.linked_source(source.linked[index]));
  std::vector<std::string> copies;
  for (const frontend::Source& part : parts) {
    frontend::DerivedCopy copy = frontend::derived_copy_of(part);
    copies.push_back(std::move(copy.text));
    unit.hooked_places.merge(copy.places);
  }
  unit.copies = std::move(copies);
}

frontend::Source as_copy(frontend::Source source, const std::vector<std::string>& copies) {
  source.ignores_target = source.is_derived_copy = true;
  source.reads_as_gcc = false;
  source.assumptions.clear();
  source.contracts.clear();
  // Mutants would change the constants that the copy passes to its hooks.
  source.probings.clear();
  source.text = copies.front();
  source.file = source.compiled_file();
  source.host.clear();
  source.flags = flags_for_copy(source.flags, source.target.is_host());

  for (std::size_t index = 0; index < source.linked.size(); ++index) {
    LinkedFile& file = source.linked[index];
    source.overlays[std::filesystem::absolute(file.file)] = copies[index + 1];
    file.flags = flags_for_copy(file.flags, source.target.is_host());
  }
  return source;
}

bool has_replaced_functions(const Unit& unit) {
  return std::ranges::any_of(unit.functions, &Function::is_replacement);
}

/// `why` completes "and ...".
void withdraw_hooked_tests(Report& report, const std::vector<bool>& is_lost, const std::string& why) {
  std::vector<std::optional<Reason>> causes(report.tests.size());
  for (std::size_t index = 0; index < causes.size(); ++index) {
    if (is_lost[index]) causes[index] = {ReasonKind::test_needs_copy, why};
  }
  withdraw_tests(report, causes);
}

void fit_host_unit(const frontend::Source& source, solver::UnitAnalysis& unit_analysis, Report& report,
                   bool may_copy) {
  std::vector<bool> is_hooked;

  for (const Test& test : report.tests)
    is_hooked.push_back(test.expected.needs_hooks || has_replaced_functions(report.unit));
  if (std::ranges::count(is_hooked, true) == 0) return;
  if (!may_copy) return withdraw_hooked_tests(report, is_hooked, "--verify cannot check that");
  try {
    make_copies(source, report.unit);
    const HostRuns runs = run_on_host(as_copy(source, report.unit.copies), unit_analysis, report);
    withdraw_hooked_tests(report, runs.differs, "it would fail there");
  } catch (const InputError& error) {
    report.unit.copies.clear();
    withdraw_hooked_tests(report, is_hooked, "that does not compile: " + frontend::summary_of(error));
  }
}

HostRuns run_target_unit(frontend::Source source, solver::UnitAnalysis& unit_analysis, Report& report) {
  Unit& unit = report.unit;
  const auto is_hooked = [](const Test& test) { return test.expected.needs_hooks; };
  if (!unit.drives_hardware() && !unit.has_file_assembly && !has_replaced_functions(unit) &&
      std::ranges::none_of(report.tests, is_hooked)) {
    frontend::Source untouched = source;
    untouched.ignores_target = true;
    try {
      return run_on_host(untouched, unit_analysis, report);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
      // It needs the target's headers, and so a copy.
    }
  }
  try {
    make_copies(source, unit);
    return run_on_host(as_copy(std::move(source), unit.copies), unit_analysis, report);
  } catch (const InputError& error) {
    return {std::vector(report.tests.size(), true),
            "it does not compile for this machine, so neither do its tests: " + frontend::summary_of(error)};
  }
}

}  // namespace

std::string gist_of(const Unit& unit, const Plan& plan, const Expectations& expected) {
  std::string text = fmt::format("{} {} {}", static_cast<int>(expected.ending), expected.exit_status,
                                 expected.error_number.value_or(0));
  const auto add = [&](const Observation& seen) {
    text +=
        fmt::format(" {}:{}:{}", static_cast<int>(seen.value.kind),
                    seen.value.kind == Value::Kind::object
                        ? part_pointed_to(unit, plan, seen)
                        : fmt::to_string(widened(unit.types[seen.place.type], seen.place.width, seen.value)),
                    seen.text);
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

void copy_for_static_locals(const frontend::Source& source, Report& report) {
  if (!report.unit.has_copy() && std::ranges::any_of(report.tests, &Test::touches_hidden_state))
    make_copies(source, report.unit);
}

void fit_to_host(const frontend::Source& source, solver::UnitAnalysis& unit_analysis, Report& report,
                 bool may_copy) {
  const Target& target = report.unit.target;
  if (target.is_host()) return fit_host_unit(source, unit_analysis, report, may_copy);
  const HostRuns runs = run_target_unit(source, unit_analysis, report);
  for (std::size_t index = 0; index < report.tests.size(); ++index)
    report.tests[index].differs_on_host = runs.differs[index];

  const auto count = std::ranges::count(runs.differs, true);
  const std::string fate =
      !runs.doubt.empty() ? runs.doubt
      : count == 0
          ? "its tests hold on this machine too"
          : fmt::format("{} of its tests would differ on this machine, and skip themselves here", count);
  std::vector<std::string> sizes;
  for (const auto& [type, size] : target.sizes) sizes.push_back(fmt::format("{} {}", type, size));
  report.unit.notes.push_back(fmt::format(
      "the verdicts are for {}{}; {}", fmt::join(target.flags, " "),
      sizes.empty() ? "" : fmt::format(", where types have other sizes ({})", fmt::join(sizes, ", ")), fate));
}

}  // namespace logicov::project
