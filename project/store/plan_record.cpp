#include "project/store/plan_record.h"
#include "model/stubs.h"

#include <fmt/format.h>
#include <boost/crc.hpp>
#include <nlohmann/json.hpp>
#include <regex>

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

/// The first release knew a mirror by its number. It dropped some results of C++ functions and stubs, and the
/// stubs of its mocks took only numbers.
std::optional<FunctionId> PlanRecords::function_with_numbered_mirrors(const json& record) const {
  const std::string old =
      std::regex_replace(record.at(1).get<std::string>(), std::regex(R"(__logicov_m\d+)"), "mirror");
  const std::string name = record.at(0);
  for (const FunctionId id : unit_.functions.ids()) {
    const Function& function = unit_.functions[id];
    const StandIn* stand_in = unit_.stand_in_for(id);
    if (function.adapter ? !name.starts_with(fmt::format("{} {} (", function.name, function.adapter->pattern))
                         : stand_in == nullptr || name != functions_[id])
      continue;
    const auto spelled = [&](TypeId type) {
      return unit_.types[type].is_mirror ? "mirror" : spelling_of(unit_.types, type);
    };
    std::string parameters;
    for (const TypeId type : unit_.types[function.type].parameters) {
      if (stand_in == nullptr || stand_in->mock.empty() || unit_.types[type].is_number())
        parameters += spelled(type) + ',';
    }
    const std::string result = spelled(unit_.result_of(id));
    const std::string start = fmt::format("({})", parameters);
    const bool was_dropped = old == start + "void" && (stand_in != nullptr || function.adapter->gives_const);
    if (old == start + result || was_dropped ||
        (function.adapter && function.adapter->gives_const && old == start + "*const " + result.substr(1)))
      return id;
  }
  return std::nullopt;
}

FunctionId PlanRecords::function_in(const json& record) const {
  const bool is_known = functions_.has(record.at(0)) && record == use_of(functions_.find(record.at(0)));
  if (const std::optional<FunctionId> old = is_known ? std::nullopt : function_with_numbered_mirrors(record))
    return *old;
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
  Path path{record.at(0).at(0)};
  for (const json& step : std::span(record[0].get_ref<const json::array_t&>()).subspan(1))
    path.steps.push_back(step.is_string() ? Path::Step{step} : Path::Step{.index = step});
  const std::optional<Place> place = place_at(unit_.types, element, path);
  if (place && unit_.types[element].is_mirror && place->width == record.at(3))
    return {*place, value_in(record.at(1))};
  const Cell cell{{record.at(4), record.at(3), types_.find(record.at(2))}, value_in(record.at(1))};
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
      if (kind_of(unit_, script.stub, write) != WriteKind::stored) {
        entry["writes"].push_back({{"to", write.parameter},
                                   {"position", write.cell.place.bit_offset},
                                   {"type", types_[write.cell.place.type]},
                                   {"value", record_of(write.cell.value)}});
        continue;
      }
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
      if (one.contains("position")) {
        const TypeId type = types_.find(one.at("type"));
        write.cell = {{one["position"], unit_.types[type].width, type}, value_in(one.at("value"))};
      } else {
        write.cell = cell_in(element_of(script.stub, write), one.at("cell"));
      }
    }
  }
  return script;
}

Object PlanRecords::object_in(const json& record, std::optional<TypeId> mirror) const {
  Object object{mirror ? *mirror : types_.find(record.at("type")), record.value("count", 1U)};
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
  for (const json& entry : record.value("asserted", json::array()))
    object.asserted.push_back(cell_in(object.element, entry).place);
  return object;
}

/// Many mirrors have parts that are spelled alike, so each takes its type from what refers to it.
void PlanRecords::add_objects(const json& records, Plan& plan) const {
  std::vector<std::optional<Object>> objects(records.size());
  const std::function<void(const Value&, TypeId)> add_mirror = [&](const Value& value, TypeId type) {
    const TypeId element = unit_.types[type].kind == TypeKind::pointer ? unit_.types[type].target : type;
    if (value.kind != Value::Kind::object || !unit_.types[element].is_mirror ||
        value.target >= objects.size() || objects[value.target])
      return;
    for (const Cell& cell : objects[value.target].emplace(object_in(records[value.target], element)).cells)
      add_mirror(cell.value, cell.place.type);
  };
  for (const Call& call : plan.calls) {
    const std::vector<TypeId>& types = unit_.types[unit_.functions[call.function].type].parameters;
    for (std::size_t index = 0; index < types.size(); ++index)
      add_mirror(call.arguments[index], types[index]);
  }
  for (const Script& script : plan.scripts) {
    for (const Answer& answer : script.answers) add_mirror(answer.result, unit_.result_of(script.stub));
  }
  for (std::size_t index = 0; index < objects.size(); ++index)
    plan.objects.push_back(objects[index] ? *std::move(objects[index])
                                          : object_in(records[index], std::nullopt));
}

json PlanRecords::record_of(const Plan& plan) const {
  json record;
  for (const Object& object : plan.objects) {
    json& entry = record["objects"].emplace_back(json{{"type", types_[object.element]}});
    if (object.count != 1) entry["count"] = object.count;
    if (object.global) entry["global"] = globals_[*object.global];
    if (object.on_heap) entry["on_heap"] = true;
    for (const Cell& cell : object.cells) entry["cells"].push_back(record_of(object.element, cell));
    for (const Place& place : object.asserted)
      entry["asserted"].push_back(record_of(object.element, {place}));
  }
  for (const Script& script : plan.scripts) record["scripts"].push_back(record_of(script));
  for (const Call& call : plan.calls) {
    json& entry =
        record["calls"].emplace_back(json{{"function", use_of(call.function)}, {"arguments", json::array()}});
    for (const Value& argument : call.arguments) entry["arguments"].push_back(record_of(argument));
    for (const TypeId type : call.extra_types) entry["extra_types"].push_back(types_[type]);
    if (call.repeats != 1) entry["repeats"] = call.repeats;
    if (call.fails_new) entry["fails_new"] = true;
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

  for (const json& entry : record.value("scripts", json::array())) plan.scripts.push_back(script_in(entry));
  std::ranges::sort(plan.scripts, {}, &Script::stub);
  for (const json& entry : record.at("calls")) {
    Call& call = plan.calls.emplace_back(Call{.function = function_in(entry.at("function")),
                                              .repeats = entry.value("repeats", 1U),
                                              .fails_new = entry.contains("fails_new")});
    for (const json& argument : entry.at("arguments")) call.arguments.push_back(value_in(argument));
    for (const json& type : entry.value("extra_types", json::array()))
      call.extra_types.push_back(types_.find(type));
    const Function& function = unit_.functions[call.function];
    if (!function.is_subject && !function.adapter)
      throw Outdated(fmt::format("`{}` is no longer defined here", function.name));
    if (call.arguments.size() != unit_.types[function.type].parameters.size() + call.extra_types.size())
      throw Outdated("its record is damaged");
  }
  add_objects(record.value("objects", json::array()), plan);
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
