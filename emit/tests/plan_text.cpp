#include "emit/tests/plan_text.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "emit/tests/form_text.h"
#include "emit/tests/literals.h"
#include "model/error_number.h"

namespace logicov::emit {
namespace {

/// Larger objects are kept off the stack.
constexpr std::uint64_t kMaxLocalBytes = 64U << 10U;

bool is_printable(const Cell& cell) {
  return cell.value.bits >= ' ' && cell.value.bits <= '~';
}

}  // namespace

bool has_inside(const Types& types, TypeId id, bool (*test)(const Type&)) {
  const Type& type = types[id];
  return test(type) || (type.kind == TypeKind::array && has_inside(types, type.target, test)) ||
         std::ranges::any_of(type.fields,
                             [&](const Field& field) { return has_inside(types, field.type, test); });
}

PlanText::PlanText(const Names& names, const Test& test, Framework framework)
    : names_(names),
      unit_(names.unit()),
      test_(test),
      plan_(test.plan),
      framework_(framework),
      pool_(names.pool()),
      objects_(test.plan.objects.size()) {
  for (std::size_t index = 0; index < objects_.size(); ++index) objects_[index].shape = shape_of(index);
  name_objects();
  for (std::size_t call = 0; call < plan_.calls.size(); ++call) {
    std::string name = "result";
    for (const Call& later : plan_.calls) {
      const auto use = std::ranges::find(later.arguments, Value::result(call));
      if (use != later.arguments.end())
        name = unit_.functions[later.function].parameters[use - later.arguments.begin()].name;
    }
    const Type& type = unit_.types[unit_.result_of(plan_.calls[call].function)];
    const bool is_nothing = unit_.is_cpp && type.kind == TypeKind::nothing && !adapter_of(call)->result;
    results_.push_back(type.is_number() || is_nothing ? "" : pool_.take(identifier(name)));
  }
  name_variables();
}

/// An object is named after the first parameter, field or stub that leads to it.
void PlanText::name_objects() {
  std::vector<std::size_t> named;
  const auto name = [&](const Value& value, const std::string& wanted) {
    if (value.kind != Value::Kind::object || !objects_[value.target].name.empty()) return;
    objects_[value.target].name =
        objects_[value.target].shape >= Shape::literal ? wanted : pool_.take(identifier(wanted));
    named.push_back(value.target);
  };
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    if (!plan_.objects[index].global) continue;
    objects_[index].name = names_[*plan_.objects[index].global];
    named.push_back(index);
  }
  for (const Call& call : plan_.calls) {
    const std::vector<Parameter>& parameters = unit_.functions[call.function].parameters;
    for (std::size_t index = 0; index < call.arguments.size(); ++index)
      name(call.arguments[index], index < parameters.size() ? parameters[index].name : "extra");
  }
  for (const Script& script : plan_.scripts) {
    const std::string& stub = unit_.functions[script.stub].name;
    const std::string stem = stub.substr(std::min(stub.find_first_not_of('_'), stub.size() - 1));
    for (const Answer& answer : script.answers) {
      name(answer.result, stem + "_result");
      for (const Answer::Write& write : answer.writes) name(write.cell.value, stem + "_output");
    }
  }
  for (std::size_t next = 0; next < named.size(); ++next) {
    const Object& object = plan_.objects[named[next]];
    for (const Cell& cell : object.cells) {
      if (cell.value.kind != Value::Kind::object) continue;
      std::string field = objects_[named[next]].name + "_target";
      for (const Path::Step& step : path_to(unit_.types, object.element, cell.place).steps)
        field = step.field.empty() ? field : step.field;
      name(cell.value, field);
    }
  }
  for (std::size_t index = 0; index < objects_.size(); ++index) name(Value::object(index), "unused");
}

PlanText::Shape PlanText::shape_of(std::size_t index) const {
  const Object& object = plan_.objects[index];
  const Type& element = unit_.types[object.element];
  if (object.global) return Shape::single;
  if (element.is_mirror) return Shape::mirror;
  if (object.on_heap || flexible_member(unit_.types, object.element) != nullptr ||
      element.size * object.count > kMaxLocalBytes)
    return Shape::heap;
  // Compilers and linkers let a literal share its bytes with another that ends in it.
  const auto may_merge = [&](std::size_t other) {
    if (objects_[other].shape != Shape::literal) return false;
    const std::string own = text_of(object);
    const std::string earlier = text_of(plan_.objects[other]);
    return own.ends_with(earlier) || earlier.ends_with(own);
  };
  if (can_be_literal(index) && std::ranges::none_of(std::views::iota(std::size_t{0}, index), may_merge))
    return Shape::literal;
  return object.count > 1 || element.is_character() ? Shape::array : Shape::single;
}

/// Text that is only read, through one `const char *`, can stand where it is used.
bool PlanText::can_be_literal(std::size_t index) const {
  const Object& object = plan_.objects[index];
  const bool is_over_aligned = index < test_.over_aligned.size() && test_.over_aligned[index];
  if (!unit_.types[object.element].is_character() || is_over_aligned ||
      object.count > text_of(object).size() + 1)
    return false;
  const auto is_this = [&](const Value& value) {
    return value.kind == Value::Kind::object && value.target == index;
  };
  unsigned uses = 0;
  for_each_value(plan_, [&](const Value& value) { uses += is_this(value) ? 1 : 0; });
  const auto count_in = [&](const std::vector<Observation>& seen) {
    uses += std::ranges::count_if(seen, is_this, &Observation::value);
  };
  std::ranges::for_each(test_.expected.contents, count_in);
  std::ranges::for_each(test_.expected.results, count_in, &CallResult::returned);
  std::ranges::for_each(test_.expected.results, count_in, &CallResult::pointee);
  for (const StubLog& log : test_.expected.stubs) {
    for (const StubLog::Argument& argument : log.arguments) uses += is_this(argument.observed.value) ? 1 : 0;
  }
  if (uses != 1 || (index < test_.expected.contents.size() && !test_.expected.contents[index].empty()) ||
      test_.expected.ending != Ending::returns)
    return false;

  const auto is_const_use = [&](const Place& place, const Value& value) {
    return value == Value::object(index) && unit_.types[place.type].target_is_const;
  };
  bool is_const = false;
  for (std::size_t call = 0; call < plan_.calls.size(); ++call) {
    for (std::size_t at = 0; at < plan_.calls[call].arguments.size(); ++at)
      is_const |= is_const_use(argument_place(call, at), plan_.calls[call].arguments[at]) &&
                  !(unit_.is_cpp && adapter_of(call)->arguments[at].is_reference);
  }
  for (const Object& holder : plan_.objects) {
    for (const Cell& cell : holder.cells) is_const |= is_const_use(cell.place, cell.value);
  }
  return is_const;
}

Place PlanText::argument_place(std::size_t call, std::size_t index) const {
  const std::vector<Parameter>& parameters = unit_.functions[plan_.calls[call].function].parameters;
  const TypeId type = index < parameters.size() ? parameters[index].type
                                                : plan_.calls[call].extra_types[index - parameters.size()];
  return {0, unit_.types[type].width, type};
}

std::string PlanText::text_of(const Object& object) const {
  std::string text(object.cells.empty() ? 0 : object.cells.back().place.end_byte(), '\0');
  for (const Cell& cell : object.cells) text[cell.place.first_byte()] = static_cast<char>(cell.value.bits);
  return text;
}

/// What follows the `=`, if that can say all of the object's cells.
std::optional<std::string> PlanText::initialiser(std::size_t index) const {
  const Object& object = plan_.objects[index];
  const Type& element = unit_.types[object.element];
  if (object.global || objects_[index].shape == Shape::heap || !element.is_number()) return std::nullopt;
  const auto at = [&](std::uint64_t position) {
    const Cell* cell = object.find({position * element.size * 8, element.width, object.element});
    return names_.literal(object.element, element.width, cell != nullptr ? cell->value.bits : 0);
  };
  if (objects_[index].shape == Shape::single) return at(0);
  const std::uint64_t used =
      object.cells.empty() ? 0 : object.cells.back().place.first_byte() / element.size + 1;
  if (used > 3 * object.cells.size() + 4) return std::nullopt;
  if (element.is_character() || (element.is_byte() && used > 1 && used < object.count &&
                                 std::ranges::all_of(object.cells, is_printable))) {
    return string_literal(text_of(object));
  }
  std::vector<std::string> values;
  for (std::uint64_t position = 0; position < used; ++position) values.push_back(at(position));
  return fmt::format("{{{}}}", fmt::join(values, ", "));
}

void PlanText::declare(std::size_t index, Lines& lines) const {
  const Object& object = plan_.objects[index];
  const auto& [name, shape] = objects_[index];
  if (object.global || shape == Shape::literal) return;
  if (shape == Shape::heap) {
    lines.push_back(fmt::format("auto* {} = logicov::allocate<{}>({});", name, names_.declare(object.element),
                                object.count));
    return;
  }
  const std::optional<std::string> value = initialiser(index);
  std::string declarator = name;
  if (shape == Shape::array) {
    const bool fits_its_text = value && value->starts_with('"') && object.count <= text_of(object).size() + 1;
    declarator += fits_its_text ? "[]" : fmt::format("[{}]", object.count);
  }
  const bool is_over_aligned = index < test_.over_aligned.size() && test_.over_aligned[index];
  lines.push_back(fmt::format("{}{}{};", is_over_aligned ? "alignas(16) " : "",
                              names_.declare(object.element, declarator),
                              value && value != "{}" ? " = " + *value : "{}"));
  // Empty braces need only clear a union's first member.
  if (has_inside(unit_.types, object.element, [](const Type& type) { return type.is_union; }))
    lines.push_back(fmt::format("logicov::clear({});", name));
}

Lines PlanText::set_up() const {
  Lines lines;
  // What an object points to comes after it in the plan, and is declared before it here.
  std::vector<bool> is_declared(objects_.size());
  std::vector<std::pair<std::size_t, const Cell*>> late;
  const auto assignment = [&](std::size_t index, const Cell& cell) {
    return fmt::format("{} = {};", place(index, cell.place), value(cell.place, cell.value));
  };
  std::vector<bool> is_started(objects_.size());
  const auto build = [&](const auto& self, std::size_t index) -> void {
    if (is_started[index] || objects_[index].shape == Shape::mirror) return;
    is_started[index] = true;
    for (const Cell& cell : plan_.objects[index].cells) {
      if (cell.value.kind == Value::Kind::object) self(self, cell.value.target);
    }
    const Object& object = plan_.objects[index];
    const bool is_lone_pointer =
        !object.global && objects_[index].shape == Shape::single &&
        unit_.types[object.element].kind == TypeKind::pointer && !object.cells.empty() &&
        (object.cells[0].value.kind != Value::Kind::object || is_declared[object.cells[0].value.target]);
    is_declared[index] = true;
    if (is_lone_pointer) {
      return lines.push_back(fmt::format("{} = {};", names_.declare(object.element, objects_[index].name),
                                         value(object.cells[0].place, object.cells[0].value)));
    }
    declare(index, lines);
    if (objects_[index].shape == Shape::literal || initialiser(index)) return;
    for (const Cell& cell : plan_.objects[index].cells) {
      if (cell.value.kind == Value::Kind::object && !is_declared[cell.value.target]) {
        late.emplace_back(index, &cell);
      } else {
        lines.push_back(assignment(index, cell));
      }
    }
  };
  // Building the objects may change `errno`, so it is set last.
  Word error_number = 0;
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    const Object& object = plan_.objects[index];
    if (!object.global || !is_error_number(unit_.globals[*object.global])) {
      build(build, index);
    } else if (!object.cells.empty()) {
      error_number = object.cells.front().value.bits;
    }
  }
  for (const auto& [index, cell] : late) lines.push_back(assignment(index, *cell));

  for (const Script& one : plan_.scripts) script(one, lines);
  if (plan_.failing_allocation != 0)
    lines.push_back(fmt::format("logicov::fail_allocation({});", plan_.failing_allocation));
  if (test_.expected.error_number || error_number != 0)
    lines.push_back(fmt::format("errno = {};", to_signed(error_number, 32)));
  return lines;
}

std::string PlanText::parameter_name(FunctionId stub, std::size_t index) const {
  const std::vector<Parameter>& parameters = unit_.functions[stub].parameters;
  std::string name =
      index < parameters.size() ? identifier(parameters[index].name) : fmt::format("arg{}", index + 1);
  while (pool_.has(name)) name += '_';
  return name;
}

std::string PlanText::target_of(FunctionId stub, const Answer::Write& write) const {
  if (write.global)
    return place_in(names_[*write.global], false, unit_.globals[*write.global].type, write.cell.place);
  const TypeId pointer = unit_.types[unit_.functions[stub].type].parameters[write.parameter];
  const TypeId element = pointee_of(unit_.types, pointer);
  std::string base = parameter_name(stub, write.parameter);
  if (element != unit_.types[pointer].target)
    base = fmt::format("reinterpret_cast<{}>({})", names_.declare(element, "*"), base);
  return place_in(base, true, element, write.cell.place);
}

/// Nothing if they are all zero. The last one repeats.
Lines PlanText::results_in(const Script& script) const {
  if (std::ranges::all_of(script.answers, [](const Answer& answer) { return answer.result.is_zero(); }))
    return {};
  const TypeId type = unit_.result_of(script.stub);
  const StandIn* stand_in = unit_.stand_in_for(script.stub);
  Lines values;
  for (const Answer& answer : script.answers) {
    if (stand_in != nullptr && stand_in->result) {
      const FormValue result = value_in(unit_, plan_, *stand_in->result, answer.result);
      values.push_back(literal_of(names_, result, unit_.forms[result.form].kind != Form::Kind::text));
    } else {
      values.push_back(value({0, unit_.types[type].width, type}, answer.result));
    }
  }
  while (values.size() > 1 && values.back() == values.end()[-2]) values.pop_back();
  return values;
}

void PlanText::script(const Script& script, Lines& lines) const {
  if (is_mocked(unit_, script.stub, framework_)) return;
  const Type& signature = unit_.types[unit_.functions[script.stub].type];
  if (const Lines values = results_in(script); !values.empty())
    lines.push_back(fmt::format("stub.{}.returns({{{}}});", names_[script.stub], fmt::join(values, ", ")));
  if (std::ranges::all_of(script.answers, [](const Answer& answer) { return answer.writes.empty(); })) return;

  Lines actions;
  for (const Answer& answer : script.answers) {
    std::vector<std::string> parameters;
    for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
      const bool is_used = std::ranges::any_of(answer.writes, [&](const Answer::Write& write) {
        return !write.global && write.parameter == index;
      });
      parameters.push_back(
          names_.declare(signature.parameters[index], is_used ? parameter_name(script.stub, index) : ""));
    }
    std::string body;
    for (const Answer::Write& write : answer.writes)
      body +=
          fmt::format(" {} = {};", target_of(script.stub, write), value(write.cell.place, write.cell.value));
    actions.push_back(body.empty() ? "nullptr"
                                   : fmt::format("[&]({}) {{{} }}", fmt::join(parameters, ", "), body));
  }
  while (actions.size() > 1 && actions.back() == actions.end()[-2]) actions.pop_back();
  lines.push_back(fmt::format("stub.{}.does({{{}}});", names_[script.stub], fmt::join(actions, ", ")));
}

std::string PlanText::address(std::size_t object) const {
  const auto& [name, shape] = objects_[object];
  return shape == Shape::literal  ? string_literal(text_of(plan_.objects[object]))
         : shape == Shape::single ? '&' + name
                                  : name;
}

std::string PlanText::place_in(const std::string& base, bool is_pointer, TypeId element,
                               const Place& place) const {
  const Path path = path_to(unit_.types, element, place);
  if (is_pointer && path.element == 0 && path.steps.empty()) return '*' + base;
  const bool has_arrow = is_pointer && path.element == 0 && !path.steps.front().field.empty();
  std::string text = is_pointer && !has_arrow ? fmt::format("{}[{}]", base, path.element) : base;
  for (const Path::Step& step : path.steps) {
    text += step.field.empty()
                ? fmt::format("[{}]", step.index)
                : (has_arrow && &step == path.steps.data() ? "->" : ".") + names_.field(step.field);
  }
  return text;
}

std::string PlanText::place(std::size_t index, const Place& place) const {
  const Object& object = plan_.objects[index];
  const auto& [name, shape] = objects_[index];
  if (shape == Shape::single) return place_in(name, false, object.element, place);
  if (flexible_member(unit_.types, object.element) != nullptr || (shape == Shape::heap && object.count == 1))
    return place_in(name, true, object.element, place);
  const std::uint64_t bits = unit_.types[object.element].size * 8;
  return place_in(fmt::format("{}[{}]", name, place.bit_offset / bits), false, object.element,
                  {place.bit_offset % bits, place.width, place.type});
}

std::string PlanText::value(const Place& place, const Value& value) const {
  const Type& type = unit_.types[place.type];
  if (value.kind == Value::Kind::result)
    return (unit_.is_cpp && !adapter_of(value.target)->object_type.empty() ? "&" : "") +
           results_[value.target];
  if (value.kind == Value::Kind::block) return "logicov::new_block";
  if (value.kind == Value::Kind::function) return '&' + names_[static_cast<FunctionId>(value.target)];
  if (value.kind != Value::Kind::object)
    return type.is_scalar() ? names_.literal(place.type, place.width, value.bits)
                            : names_.declare(place.type) + "{}";
  if (type.kind != TypeKind::pointer) {
    const auto& [name, shape] = objects_[value.target];
    return shape == Shape::single ? name : name + "[0]";
  }
  const TypeId element = plan_.objects[value.target].element;
  std::string pointer = address(value.target);
  if (value.bits != 0) pointer += fmt::format(" + {}", value.bits / unit_.types[element].size);
  const bool converts = type.target == element || unit_.types[type.target].kind == TypeKind::nothing;
  return converts ? pointer : fmt::format("reinterpret_cast<{}>({})", names_.declare(place.type), pointer);
}

std::string PlanText::call(std::size_t index) const {
  if (unit_.is_cpp)
    return (adapter_of(index)->is_constructor ? adapter_of(index)->object_type : "") + adapted_call(index);
  const Call& call = plan_.calls[index];
  const std::vector<Parameter>& parameters = unit_.functions[call.function].parameters;
  std::vector<std::string> arguments;
  for (std::size_t at = 0; at < call.arguments.size(); ++at) {
    const Value& argument = call.arguments[at];
    const Place place = argument_place(index, at);
    std::string text = value(place, argument);
    // These literals have their type as they stand.
    const bool is_exact = unit_.types[place.type].kind == TypeKind::floating
                              ? text.find_first_of("IN") == std::string::npos
                              : place.width == 32;
    if (at >= parameters.size() && argument.kind == Value::Kind::number && !is_exact)
      text = fmt::format("static_cast<{}>({})", names_.declare(place.type), text);
    const bool is_bare =
        argument.kind == Value::Kind::number ||
        (argument.kind == Value::Kind::object && objects_[argument.target].shape == Shape::literal);
    arguments.push_back(
        is_bare && at < parameters.size() ? fmt::format("/*{}=*/{}", parameters[at].name, text) : text);
  }
  return fmt::format("{}({})", names_[call.function], fmt::join(arguments, ", "));
}

Lines PlanText::statements() const {
  Lines lines = set_up();
  for (std::size_t index = 0; index + test_.checks < plan_.calls.size(); ++index) {
    std::ranges::move(preparation(index), std::back_inserter(lines));
    if (plan_.calls[index].repeats > 1) lines.push_back(repetition(index));
    lines.push_back(is_used(index) ? declaration(index) : discarded(index) + ';');
    std::ranges::move(expectations(index), std::back_inserter(lines));
  }
  return lines;
}

std::string PlanText::repetition(std::size_t index) const {
  if (plan_.calls[index].repeats == 2) return discarded(index) + ';';
  return fmt::format("for (int {0} = 0; {0} < {1}; ++{0}) {2};", NamePool(pool_).take("round"),
                     plan_.calls[index].repeats - 1, discarded(index));
}

std::string PlanText::outcome() const {
  const Expectations& expected = test_.expected;
  if (expected.ending == Ending::throws)
    return expected.exit_status < std::ssize(unit_.exception_types)
               ? "throws " + unit_.exception_types[expected.exit_status]
               : "throws";
  if (expected.ending != Ending::returns)
    return expected.ending == Ending::aborts ? "aborts" : fmt::format("exits with {}", expected.exit_status);
  const CallResult& result = expected.results.end()[-1 - static_cast<std::ptrdiff_t>(test_.checks)];
  if (const std::optional<Adapter>& adapter = unit_.functions[test_.focus()].adapter;
      adapter && adapter->result) {
    std::span<const Note> notes = result.notes;
    const FormValue given = value_in(unit_, *adapter->result, notes);
    return given.is_known ? "returns " + literal_of(names_, given, false) : "";
  }
  const std::vector<Observation>& returned = result.returned;
  const bool is_number = unit_.types[unit_.result_of(test_.focus())].is_scalar() && !returned.empty() &&
                         returned[0].value.kind == Value::Kind::number;
  return is_number ? "returns " + value(returned[0].place, returned[0].value) : "";
}

std::vector<std::pair<std::string, std::string>> PlanText::inputs() const {
  std::vector<std::pair<std::string, std::string>> inputs;
  const std::size_t focus = plan_.calls.size() - 1 - test_.checks;
  for (std::size_t index = 0; index <= focus; ++index) {
    const std::uint32_t times = plan_.calls[index].repeats - (index == focus ? 1 : 0);
    if (times == 0) continue;
    for (const std::string& line : preparation(index))
      inputs.emplace_back(fmt::format("before call {}", index + 1), line);
    if (unit_.is_cpp && is_used(index)) {
      inputs.emplace_back(results_[index], call(index));
      continue;
    }
    inputs.emplace_back(fmt::format("earlier call {}", index + 1),
                        times > 1 ? fmt::format("{}, {} times", call(index), times) : call(index));
  }
  const Call& last = plan_.calls[focus];
  const std::vector<Parameter>& parameters = unit_.functions[last.function].parameters;
  for (std::size_t at = 0; at < last.arguments.size(); ++at) {
    const Value& argument = last.arguments[at];
    const std::string name =
        at < parameters.size() ? parameters[at].name : fmt::format("argument {}", at + 1);
    const bool is_own_object =
        (argument == Value::object(argument.target) && objects_[argument.target].name == name) ||
        (unit_.is_cpp && argument.kind == Value::Kind::result && results_[argument.target] == name);
    if (unit_.is_cpp && adapter_of(focus)->arguments[at].form) {
      inputs.emplace_back(
          name, literal_of(names_, value_in(unit_, plan_, *adapter_of(focus)->arguments[at].form, argument),
                           false));
    } else if (!is_own_object) {
      inputs.emplace_back(name, value(argument_place(focus, at), argument));
    }
  }
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    const Object& object = plan_.objects[index];
    if (objects_[index].shape == Shape::mirror) continue;
    if (const std::optional<std::string> whole = initialiser(index)) {
      inputs.emplace_back((objects_[index].shape == Shape::single ? "*" : "") + objects_[index].name, *whole);
      continue;
    }
    for (const Cell& cell : object.cells)
      inputs.emplace_back(place(index, cell.place), value(cell.place, cell.value));
  }
  for (const Script& one : plan_.scripts) {
    Lines lines;
    if (is_mocked(unit_, one.stub, framework_))
      inputs.emplace_back(names_[one.stub] + " returns", fmt::format("{}", fmt::join(results_in(one), ", ")));
    script(one, lines);
    for (const std::string& line : lines)
      inputs.emplace_back(line.substr(0, line.find('(')),
                          line.substr(line.find('(') + 1, line.size() - line.find('(') - 3));
  }
  if (plan_.failing_allocation != 0)
    inputs.emplace_back("failing allocation", std::to_string(plan_.failing_allocation));
  return inputs;
}

}  // namespace logicov::emit
