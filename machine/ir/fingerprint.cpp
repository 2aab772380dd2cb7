#include "machine/ir/fingerprint.h"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/Support/xxhash.h>

namespace logicov::machine {

std::string Fingerprints::of(FunctionId function) {
  std::vector<ObjectId> reached{program_.routines[*program_.routine_of[function]].object};
  std::set<ObjectId> seen{reached.front()};
  std::vector<std::uint64_t> digests;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Part& one = part(reached[next]);
    digests.push_back(one.digest);
    for (const ObjectId used : one.uses) {
      if (seen.insert(used).second) reached.push_back(used);
    }
  }
  std::sort(digests.begin() + 1, digests.end());
  return fmt::format("{:016x}", llvm::xxh3_64bits(fmt::format("{}", fmt::join(digests, " "))));
}

const Fingerprints::Part& Fingerprints::part(ObjectId id) {
  const auto [entry, is_new] = parts_.try_emplace(id);
  if (is_new) {
    const Static& object = program_.statics[id];
    std::vector<ObjectId>& uses = entry->second.uses;
    entry->second.digest = llvm::xxh3_64bits(
        name_of(id) + (object.routine ? describe(program_.routines[*object.routine], uses) : "") +
        describe(object, uses));
  }
  return entry->second;
}

/// Literals are numbered through the whole unit, so they go by their bytes.
std::string Fingerprints::name_of(ObjectId id) const {
  const Static& object = program_.statics[id];
  if (object.routine) return program_.routines[*object.routine].name;
  if (object.name.starts_with(".str") && object.addresses.empty())
    return fmt::format("{}", fmt::join(object.bytes, "."));
  return object.name.empty() ? fmt::to_string(index_of(id)) : object.name;
}

std::string Fingerprints::describe(const Static& object, std::vector<ObjectId>& uses) const {
  std::string bytes(object.bytes.begin(), object.bytes.end());
  std::string text =
      fmt::format(" {} {} {} {} {} {} {} {}", object.size, object.alignment, object.is_constant,
                  object.is_hidden, object.is_private, object.is_block, object.is_weak, object.is_supported);
  text += fmt::format(" {} {}", object.is_external, object.varies_with_build());
  for (const auto& [at, address] : object.addresses) {
    text += fmt::format(" {}:{}+{}", at, name_of(uses.emplace_back(object_at(address))), offset_in(address));
    bytes.replace(at, unit_.target.pointer_size(), unit_.target.pointer_size(), '\0');
  }
  if (object.global) text += layout_of(unit_.types, unit_.globals[*object.global].type);
  return text + bytes;
}

std::string Fingerprints::describe(const Routine& routine, std::vector<ObjectId>& uses) const {
  fmt::memory_buffer text;
  const auto put = [&](const auto&... items) {
    (fmt::format_to(std::back_inserter(text), " {}", items), ...);
  };
  put(static_cast<int>(routine.kind), routine.obstacle, routine.is_subject, routine.is_variadic,
      routine.is_addressed, routine.is_inexact, routine.restricted, routine.results.has_value(),
      routine.parameters, fmt::to_string(fmt::join(routine.widths, ",")),
      fmt::to_string(fmt::join(routine.lists, ",")));
  std::int64_t first_line = 0;
  if (routine.function) {
    const Function& function = unit_.functions[*routine.function];
    first_line = function.location.line;
    put(layout_of(unit_.types, function.type), function.never_returns, function.is_static, function.obstacle);
    if (function.assumption)
      uses.push_back(program_.routines[*program_.routine_of[*function.assumption]].object);
  }
  for (const auto& [index, check] : routine.contracts) {
    const ContractCheck& contract = unit_.contracts[index];
    put(contract.contract.condition, static_cast<int>(contract.contract.kind), contract.is_on_return);
    uses.push_back(program_.routines[check].object);
  }
  if (routine.twin) uses.push_back(program_.routines[*routine.twin].object);
  for (const RoutineId callee : routine.callees) uses.push_back(program_.routines[callee].object);
  for (const Constant& constant : routine.constants) {
    if (constant.is_address) {
      put(name_of(uses.emplace_back(object_at(constant.bits))), offset_in(constant.bits));
    } else {
      put(constant.bits, constant.is_unset);
    }
  }
  for (const Instruction& now : routine.code) {
    put(static_cast<int>(now.code), static_cast<int>(now.operation.op), now.operation.width,
        now.operation.from, now.alignment, now.is_volatile, now.is_pointer, now.is_real, now.is_private,
        now.may_be_at_zero, now.result, now.a, now.b, now.code == Code::operand ? 0 : now.c,
        describe_extra(now), routine.is_subject && now.line != 0 ? now.line - first_line : -1);
  }
  for (const Block& block : routine.blocks) put(block.start, block.phis, block.loop_end);
  for (const Edge& edge : routine.edges) put(edge.value, edge.target, edge.arguments);
  return fmt::to_string(text);
}

std::string Fingerprints::describe_extra(const Instruction& instruction) const {
  if (instruction.is_chosen) return program_.texts[instruction.extra];
  switch (instruction.code) {
    case Code::compare: return "";
    case Code::check:
    case Code::unsupported: return program_.texts[instruction.extra];
    case Code::enter:
    case Code::begin:
    case Code::clause:
    case Code::decided:
    case Code::mark:
    case Code::copy: return describe(static_cast<ProbeId>(instruction.extra));
    case Code::cases: {
      std::string text;
      for (const Switch::Case& label : unit_.switches[instruction.extra].cases)
        text += fmt::format("{} {} {}", label.low, label.high, describe(label.probe));
      return text;
    }
    case Code::visit:
    case Code::access: {
      const FunctionId function = unit_.points[static_cast<PointId>(instruction.extra)].function;
      return fmt::to_string(instruction.extra - index_of(unit_.points_of(function).front()));
    }
    default: return fmt::to_string(instruction.extra);
  }
}

std::string Fingerprints::describe(ProbeId id) const {
  const Probe& probe = unit_.probes[id];
  return fmt::format("{} {} {} {}", static_cast<int>(probe.kind), probe.text, probe.clause,
                     unit_.letters_of(id) == 0 ? 0 : unit_.predicates[probe.predicate].ordinal);
}

}  // namespace logicov::machine
