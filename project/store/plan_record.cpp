#include "project/store/plan_record.h"

#include <fmt/format.h>
#include <boost/crc.hpp>
#include <nlohmann/json.hpp>

namespace logicov::project {

using nlohmann::json;

std::uint32_t digest_of(std::string_view text) {
  boost::crc_32_type digest;
  digest.process_bytes(text.data(), text.size());
  return digest.checksum();
}

PlanRecords::PlanRecords(const Report& report, bool may_resize)
    : report_(report), unit_(report.unit), may_resize_(may_resize) {
  for (const TypeId id : unit_.types.ids()) {
    const std::optional<TypeId> used_as = unit_.types[id].used_as;
    types_.add(spelling_of(unit_.types, id) + (used_as ? " as " + spelling_of(unit_.types, *used_as) : ""));
  }
  for (const FunctionId id : unit_.functions.ids()) {
    const Function& function = unit_.functions[id];
    functions_.add(function.adapter
                       ? fmt::format("{} {} {}", function.name, function.adapter->pattern, signature_of(id))
                   : function.is_callback                                         ? types_[function.type]
                   : function.symbol.empty() || unit_.stand_in_for(id) != nullptr ? function.name
                                                                                  : function.symbol);
  }
  for (const Global& global : unit_.globals) globals_.add(global.symbol);
}

std::uint32_t PlanRecords::layout(TypeId type) const {
  const auto [entry, is_new] = layouts_.try_emplace(type);
  if (is_new) entry->second = digest_of(layout_of(unit_.types, type));
  return entry->second;
}

TypeId PlanRecords::element_of(FunctionId stub, const Answer::Write& write) const {
  return write.global ? unit_.globals[*write.global].type
                      : pointee_of(unit_.types,
                                   unit_.types[unit_.functions[stub].type].parameters.at(write.parameter));
}

std::string PlanRecords::signature_of(FunctionId function) const {
  const Type& type = unit_.types[unit_.functions[function].type];
  if (!may_resize_ || type.kind != TypeKind::function)
    return spelling_of(unit_.types, unit_.functions[function].type);
  std::vector<TypeId> parts = type.parameters;
  parts.push_back(type.target);
  std::string text;
  for (const TypeId part : parts)
    text += (unit_.types[part].kind == TypeKind::integer ? "integer" : spelling_of(unit_.types, part)) + ',';
  return text;
}

json PlanRecords::use_of(FunctionId function) const {
  return json::array({functions_[function], signature_of(function)});
}

FunctionId PlanRecords::function_in(const json& record) const {
  const FunctionId function = functions_.find(record.at(0));
  if (record != use_of(function))
    throw Outdated(fmt::format("`{}` has another type", unit_.functions[function].name));
  return function;
}

/// A number that JSON can hold stands for itself.
json PlanRecords::record_of(const Value& value) const {
  const auto low = static_cast<std::uint64_t>(value.bits);
  const auto high = static_cast<std::uint64_t>(value.bits >> 64U);
  if (value.kind == Value::Kind::number && high == 0) return low;
  if (value.kind == Value::Kind::function)
    return {{"function", use_of(static_cast<FunctionId>(value.target))}};
  return json::array({value.kind, value.target, low, high});
}

Value PlanRecords::value_in(const json& record) const {
  if (record.is_number()) return Value::number(record.get<std::uint64_t>());
  if (record.is_object()) return Value::function(function_in(record.at("function")));
  return {Word{record.at(3).get<std::uint64_t>()} << 64U | record.at(2).get<std::uint64_t>(), record.at(1),
          record.at(0)};
}

/// The path finds the place again once the layout has changed.
json PlanRecords::record_of(TypeId element, const Cell& cell) const {
  const Path path = path_to(unit_.types, element, cell.place);
  json steps = json::array({path.element});
  for (const Path::Step& step : path.steps)
    steps.push_back(step.field.empty() ? json(step.index) : json(step.field));
  return json::array({steps, record_of(cell.value), types_[cell.place.type], cell.place.width,
                      cell.place.bit_offset, layout(element)});
}

Cell PlanRecords::cell_in(TypeId element, const json& record) const {
  const Cell cell{{record.at(4), record.at(3), types_.find(record.at(2))}, value_in(record.at(1))};

  Path path{record.at(0).at(0)};
  for (const json& step : std::span(record[0].get_ref<const json::array_t&>()).subspan(1))
    path.steps.push_back(step.is_string() ? Path::Step{step} : Path::Step{.index = step});
  const std::optional<Place> place = place_at(unit_.types, element, path);
  if (!place && record.at(5) == layout(element)) return cell;
  if (!place || place->type != cell.place.type || (place->width != cell.place.width && !may_resize_))
    throw Outdated(fmt::format("what it sets in a `{}` is gone or has another type", types_[element]));
  return {*place, cell.value};
}

json PlanRecords::record_of(const Script& script) const {
  json record{{"stub", use_of(script.stub)}};
  for (const Answer& answer : script.answers) {
    json& entry = record["answers"].emplace_back(json{{"result", record_of(answer.result)}});
    for (const Answer::Write& write : answer.writes) {
      entry["writes"].push_back({{"to", write.global ? json(globals_[*write.global]) : json(write.parameter)},
                                 {"cell", record_of(element_of(script.stub, write), write.cell)}});
    }
  }
  return record;
}

Script PlanRecords::script_in(const json& record) const {
  Script script{function_in(record.at("stub"))};
  if (!unit_.functions[script.stub].is_callback && std::ranges::count(report_.stubs, script.stub) == 0)
    throw Outdated(fmt::format("`{}` is no longer a stub", unit_.functions[script.stub].name));
  for (const json& entry : record.at("answers")) {
    Answer& answer = script.answers.emplace_back(Answer{value_in(entry.at("result"))});
    for (const json& one : entry.value("writes", json::array())) {
      Answer::Write& write =
          answer.writes.emplace_back(one.at("to").is_string() ? Answer::Write{globals_.find(one["to"])}
                                                              : Answer::Write{.parameter = one["to"]});
      write.cell = cell_in(element_of(script.stub, write), one.at("cell"));
    }
  }
  return script;
}

Object PlanRecords::object_in(const json& record) const {
  Object object{types_.find(record.at("type")), record.value("count", 1U)};
  object.on_heap = record.contains("on_heap");
  if (record.contains("global")) {
    object.global = globals_.find(record["global"]);
    const Global& global = unit_.globals[*object.global];
    if (global.type != object.element || (global.is_const && global.is_defined))
      throw Outdated(fmt::format("`{}` has another type", global.name));
  }
  for (const json& entry : record.value("cells", json::array())) {
    const Cell cell = cell_in(object.element, entry);
    if (cell.place.end_byte() > unit_.types[object.element].size * object.count)
      throw Outdated(fmt::format("a `{}` has another size", types_[object.element]));
    object.set(cell.place, cell.value);
  }
  return object;
}

json PlanRecords::record_of(const Plan& plan) const {
  json record;
  for (const Object& object : plan.objects) {
    json& entry = record["objects"].emplace_back(json{{"type", types_[object.element]}});
    if (object.count != 1) entry["count"] = object.count;
    if (object.global) entry["global"] = globals_[*object.global];
    if (object.on_heap) entry["on_heap"] = true;
    for (const Cell& cell : object.cells) entry["cells"].push_back(record_of(object.element, cell));
  }
  for (const Script& script : plan.scripts) record["scripts"].push_back(record_of(script));
  for (const Call& call : plan.calls) {
    json& entry =
        record["calls"].emplace_back(json{{"function", use_of(call.function)}, {"arguments", json::array()}});
    for (const Value& argument : call.arguments) entry["arguments"].push_back(record_of(argument));
    for (const TypeId type : call.extra_types) entry["extra_types"].push_back(types_[type]);
    if (call.repeats != 1) entry["repeats"] = call.repeats;
  }
  if (plan.failing_allocation != 0) record["failing_allocation"] = plan.failing_allocation;
  for (const Interrupt& interrupt : plan.interrupts)
    record["interrupts"].push_back(
        {{"at", use_of(interrupt.stub)}, {"read", interrupt.read}, {"handler", use_of(interrupt.handler)}});
  if (plan.rounds != 0) record["rounds"] = plan.rounds;
  if (plan.wait_steps != 0) record["wait_steps"] = plan.wait_steps;
  return record;
}

Plan PlanRecords::plan_in(const json& record) const {
  Plan plan{.failing_allocation = record.value("failing_allocation", 0U),
            .rounds = record.value("rounds", 0U),
            .wait_steps = record.value("wait_steps", std::uint64_t{0})};
  for (const json& entry : record.value("interrupts", json::array())) {
    plan.interrupts.push_back(
        {function_in(entry.at("at")), entry.at("read"), function_in(entry.at("handler"))});
    if (const Function& handler = unit_.functions[plan.interrupts.back().handler]; !handler.is_subject)
      throw Outdated(fmt::format("`{}` is no longer defined here", handler.name));
  }
  for (const json& entry : record.value("objects", json::array())) plan.objects.push_back(object_in(entry));
  for (const json& entry : record.value("scripts", json::array())) plan.scripts.push_back(script_in(entry));
  std::ranges::sort(plan.scripts, {}, &Script::stub);
  for (const json& entry : record.at("calls")) {
    Call& call = plan.calls.emplace_back(
        Call{.function = function_in(entry.at("function")), .repeats = entry.value("repeats", 1U)});
    for (const json& argument : entry.at("arguments")) call.arguments.push_back(value_in(argument));
    for (const json& type : entry.value("extra_types", json::array()))
      call.extra_types.push_back(types_.find(type));
    const Function& function = unit_.functions[call.function];
    if (!function.is_subject && !function.adapter)
      throw Outdated(fmt::format("`{}` is no longer defined here", function.name));
    if (call.arguments.size() != unit_.types[function.type].parameters.size() + call.extra_types.size())
      throw Outdated("its record is damaged");
  }
  bool is_whole = !plan.calls.empty();
  for_each_value(plan, [&](const Value& value) {
    is_whole &= value.kind == Value::Kind::object
                    ? value.target < plan.objects.size()
                    : value.kind != Value::Kind::result || value.target < plan.calls.size();
  });
  if (!is_whole) throw Outdated("its record is damaged");
  return plan;
}

}  // namespace logicov::project
