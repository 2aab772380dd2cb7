#include "solver/search/function_index.h"

#include <algorithm>

#include "machine/ir/calls.h"
#include "machine/plan/editing.h"
#include "model/conventions.h"
#include "model/error_number.h"
#include "model/stubs.h"
#include "solver/search/repair.h"

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxConstants = 400;
constexpr std::size_t kMaxText = 64;

std::optional<TypeId> record_behind(const Types& types, TypeId type) {
  if (types[type].kind != TypeKind::pointer || types[pointee_of(types, type)].kind != TypeKind::record)
    return std::nullopt;
  return pointee_of(types, type);
}

template <class Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (items.size() < kMaxConstants && std::ranges::find(items, item) == items.end()) items.push_back(item);
}

void gather_constants(const machine::Routine& routine, FunctionIndex::Facts& facts) {
  for (const machine::Instruction& instruction : routine.code) {
    if (instruction.code != machine::Code::compare && instruction.code != machine::Code::compute) continue;
    for (const machine::Register operand : {instruction.a, instruction.b}) {
      if (operand >= routine.constants.size() || routine.constants[operand].is_address) continue;
      const Word bits = routine.constants[operand].bits;
      if (instruction.is_pointer && bits != 0) add_once(facts.addresses, bits);
      if (machine::is_real(instruction.operation.op)) {
        add_once(facts.reals, to_real(bits, instruction.operation.from));
      } else {
        add_once(facts.numbers, static_cast<Word>(to_signed(bits, instruction.operation.from)));
      }
    }
  }
  for (const machine::Edge& edge : routine.edges) add_once(facts.numbers, edge.value);
}

}  // namespace

FunctionIndex::FunctionIndex(machine::Machine& machine, std::optional<FunctionId> only)
    : program_(machine.program()), unit_(program_.unit), facts_(unit_.functions.size()) {
  for (const FunctionId id : unit_.functions.ids()) {
    if (!unit_.functions[id].is_subject && !unit_.functions[id].adapter) continue;
    // An adapter needs other calls to make the objects that it takes.
    if (unit_.functions[id].adapter && unit_.functions[id].adapter->only_checks) continue;
    facts_[id].is_entry =
        (only.value_or(id) == id || unit_.functions[id].adapter) && !machine::obstacle_to_calling(unit_, id);
    if (facts_[id].is_entry) entries_.push_back(id);
    gather(id);
  }
  for (const FunctionId id : entries_) {
    for (const FunctionId reached : facts_[id].reaches) facts_[reached].reached_by.push_back(id);
    if (unit_.functions[id].is_static && !only) continue;
    if (!only && !unit_.functions[id].adapter) find_builders(machine, id);
  }
  relate(only.has_value());
}

void FunctionIndex::gather(FunctionId function) {
  Facts& facts = facts_[function];
  for (const machine::Instruction& instruction : program_.routines[*program_.routine_of[function]].code) {
    if (instruction.code == machine::Code::compare) facts.comparisons.push_back(instruction.extra);
  }
  std::vector<machine::RoutineId> routines =
      machine::reachable_from(program_, *program_.routine_of[function]);
  if (const std::optional<Adapter>& adapter = unit_.functions[function].adapter;
      adapter && adapter->destroyer) {
    for (const machine::RoutineId id :
         machine::reachable_from(program_, *program_.routine_of[*adapter->destroyer]))
      add_once(routines, id);
  }
  for (const machine::RoutineId id : routines) {
    const machine::Routine& routine = program_.routines[id];
    if (routine.is_subject) facts.reaches.push_back(*routine.function);
    facts.has_stubs_for_waits |= routine.kind == machine::Routine::Kind::stub && unit_.target.is_host() &&
                                 !unit_.abilities.scripts_variables &&
                                 unit_.logs_calls_of(*routine.function) &&
                                 !unit_.functions[*routine.function].is_callback;
    if (is_standard_symbol(routine.name) && !routine.function) continue;
    gather_constants(routine, facts);
    std::vector<machine::ObjectId> used;
    for (const machine::Constant& constant : routine.constants) {
      if (constant.is_address) used.push_back(machine::object_at(constant.bits));
    }
    // Strings are often reached through a table.
    for (std::size_t next = 0; next < used.size() && next < kMaxConstants; ++next) {
      const machine::Static& object = program_.statics[used[next]];
      for (const auto& [at, address] : object.addresses) add_once(used, machine::object_at(address));
      if (!object.is_constant && !object.name.starts_with("__logicov") && !is_standard_symbol(object.name))
        facts.state.insert(used[next]);
      facts.reads_console |= object.name == "_ZSt3cin";
      const bool is_text = object.is_constant && object.size <= kMaxText && object.bytes.size() > 1 &&
                           std::ranges::count(object.bytes, 0) == 1;
      if (is_text) add_once(facts.texts, std::string(object.bytes.begin(), object.bytes.end() - 1));
    }
  }
}

void FunctionIndex::find_builders(machine::Machine& machine, FunctionId function) {
  Plan plan;
  machine::insert_call(plan, unit_, 0, function);
  Random random;
  const machine::Run& run = run_repaired(machine, plan, {.step_limit = 20'000, .observes = true}, random);
  if (run.fault || run.ending != Ending::returns) return;

  const std::optional<TypeId> made = record_behind(unit_.types, unit_.result_of(function));
  if (made && run.allocations > 0) builders_[*made].push_back(function);
  for (const Value& argument : plan.calls[0].arguments) {
    if (argument.kind != Value::Kind::object) continue;
    const TypeId element = plan.objects[argument.target].element;
    const bool is_read = std::ranges::any_of(run.reads, [&](const machine::InputRead& read) {
      return !read.global && read.object == argument.target;
    });
    const std::size_t written = run.expected.contents[argument.target].size();
    if (unit_.types[element].kind == TypeKind::record && !is_read && written > 1 &&
        written * 2 >= unit_.types[element].fields.size()) {
      builders_[element].push_back(function);
    }
  }
}

void FunctionIndex::relate(bool may_be_static) {
  const auto records_of = [&](FunctionId function) {
    std::set<std::optional<TypeId>> records{record_behind(unit_.types, unit_.result_of(function))};
    for (const Parameter& parameter : unit_.functions[function].parameters)
      records.insert(record_behind(unit_.types, parameter.type));
    records.erase(std::nullopt);
    return records;
  };
  std::map<machine::ObjectId, std::vector<FunctionId>> by_static;
  std::map<std::optional<TypeId>, std::vector<FunctionId>> by_record;
  for (const FunctionId id : entries_) {
    const std::optional<Adapter>& adapter = unit_.functions[id].adapter;
    const bool only_looks = adapter && adapter->is_const &&
                            (adapter->gives_const || !points_to_class(unit_.types, unit_.result_of(id)));
    if ((unit_.functions[id].is_static && !may_be_static) ||
        (!only_looks && program_.routines[*program_.routine_of[id]].is_pure))
      continue;
    for (const machine::ObjectId object : facts_[id].state) by_static[object].push_back(id);
    if (only_looks) continue;
    for (const std::optional<TypeId> record : records_of(id)) by_record[record].push_back(id);
  }
  for (const FunctionId id : entries_) {
    std::set<FunctionId> related;
    for (const machine::ObjectId object : facts_[id].state)
      related.insert(by_static[object].begin(), by_static[object].end());
    for (const std::optional<TypeId> record : records_of(id))
      related.insert(by_record[record].begin(), by_record[record].end());
    facts_[id].related.assign(related.begin(), related.end());
    for (const FunctionId handler : entries_) {
      const auto is_shared = [&](machine::ObjectId object) { return facts_[id].state.contains(object); };
      if (handler != id && unit_.functions[handler].is_handler &&
          std::ranges::any_of(facts_[handler].state, is_shared))
        facts_[id].handlers.push_back(handler);
    }
  }
}

std::span<const FunctionId> FunctionIndex::builders_of(TypeId record) const {
  const auto builders = builders_.find(record);
  return builders == builders_.end() ? std::span<const FunctionId>{} : builders->second;
}

bool FunctionIndex::is_looked_after(const std::optional<GlobalId>& global, TypeId element) const {
  return global ? unit_.globals[*global].is_static : builders_.contains(element);
}

Rank FunctionIndex::rank_of(const Plan& plan) const {
  // Memory can mostly give the values by itself.
  const auto plays_hardware = [&](const Script& script) {
    return unit_.functions[script.stub].hardware != Hardware::none;
  };
  if (unit_.target.is_host() &&
      (!plan.interrupts.empty() || std::ranges::any_of(plan.scripts, plays_hardware)))
    return Rank::hooked;
  if (std::ranges::any_of(plan.calls,
                          [&](const Call& call) { return unit_.functions[call.function].is_static; }))
    return Rank::direct;
  const auto is_forced = [&](const Object& object) {
    return !object.cells.empty() && is_looked_after(object.global, object.element);
  };
  if (std::ranges::any_of(plan.objects, is_forced)) return Rank::forced;
  for (const Script& script : plan.scripts) {
    if (unit_.functions[script.stub].hardware == Hardware::variable) return Rank::forced;
    for (const Answer& answer : script.answers) {
      if (std::ranges::any_of(answer.writes, [&](const Answer::Write& write) {
            return write.global && !is_error_number(unit_.globals[*write.global]);
          }))
        return Rank::forced;
    }
  }
  if (!unusual_inputs(unit_, plan).empty()) return Rank::unusual;
  if (!plan.interrupts.empty() || plan.rounds != 0 || has_calls_back(unit_, plan)) return Rank::sequence;
  const auto is_step = [&](const Call& call) {
    const std::optional<Adapter>& adapter = unit_.functions[call.function].adapter;
    return !adapter || !adapter->is_constructor;
  };
  return std::none_of(plan.calls.begin(), plan.calls.end() - 1, is_step) && plan.calls.back().repeats == 1
             ? Rank::plain
             : Rank::sequence;
}

}  // namespace logicov::solver
