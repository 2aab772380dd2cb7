#include "solver/symbolic/plan_world.h"

#include <algorithm>

#include "machine/environment/signature.h"
#include "model/block_size.h"
#include "model/stubs.h"
#include "solver/symbolic/tables.h"

namespace logicov::solver {
namespace {

constexpr std::uint64_t kMaxBlockSize = 1U << 16U;
/// The calls of one stub whose results are chosen freely.
constexpr std::size_t kOpenAnswers = 12;

/// The operations of `SizeArithmetic`, on terms.
struct TermArithmetic {
  Terms& terms;

  [[nodiscard]] Term zero() const { return terms.constant(0, machine::kPointerWidth); }
  [[nodiscard]] Term product(Term a, Term b) const { return terms.compute(machine::Op::multiply, a, b); }
  [[nodiscard]] Term larger(Term a, Term b) const {
    return terms.choose(terms.test(machine::Op::unsigned_less, a, b), b, a);
  }
  [[nodiscard]] Term only_if_null(Term address, Term size) const {
    return terms.choose(terms.equals(address, 0), size, zero());
  }
};

Spot spot_at(machine::ObjectId object, Term offset) {
  return {static_cast<Region>(object), offset};
}

}  // namespace

PlanWorld::PlanWorld(const machine::Program& program, TraceRecorder& recorder, Holes& holes, bool follows)
    : program_(program),
      recorder_(recorder),
      terms_(recorder.terms),
      holes_(holes),
      follows_(follows),
      history_(terms_, [this](const Spot& spot, Access access) { return origin(spot, access); }, true) {
  for (const machine::Static& object : program.statics)
    sizes_.add(terms_.constant(object.size, machine::kPointerWidth));
  for (const Object& object : holes.plan().objects)
    sizes_.add(terms_.constant(machine::size_of(program.unit.types, object), machine::kPointerWidth));
}

/// On a followed path, the number that `value` is, which the path then keeps to.
Term PlanWorld::pinned(Term value) {
  if (!follows_ || terms_.value(value)) return value;
  const Term number = terms_.constant(holes_.valuation()(value), terms_.width(value));
  recorder_.trace.path.push_back(terms_.test(machine::Op::equal, value, number));
  return number;
}

Term PlanWorld::count(State& state, std::optional<Term>& counter) {
  if (!counter) counter = new_local(state, terms_.constant(4, machine::kPointerWidth), false);
  const Term before = load(state, *counter, {4});
  store(state, *counter, {4}, terms_.plus(before, 1));
  return before;
}

std::optional<machine::RoutineId> PlanWorld::routine_at(Term address) {
  const std::optional<Word> bits = terms_.value(pinned(address));
  return bits ? program_.routine_at(*bits) : std::nullopt;
}

void PlanWorld::assume(const State& state, Term condition) {
  recorder_.require(state, condition);
  if (follows_ && holes_.valuation()(condition) != 0) recorder_.trace.path.push_back(condition);
}

void PlanWorld::check(const State& state, Term condition, Undefined behaviour) {
  if (condition == Term::yes) return;
  Trace& trace = recorder_.trace;
  if (follows_ && !recorder_.in_copy) {
    if (holes_.valuation()(condition) != 0) trace.path.push_back(condition);
    return;
  }
  if (recorder_.in_copy) return recorder_.require_defined(state, condition, behaviour);
  if (recorder_.function)
    trace.hazards.push_back(
        {*recorder_.function, recorder_.line, terms_.both(recorder_.here(state), terms_.negate(condition))});
  recorder_.require(state, condition);
}

Term PlanWorld::opaque(unsigned width, std::span<const Term> arguments,
                       const std::function<Word(std::span<const Word>)>& estimate) {
  if (!follows_ &&
      !std::ranges::all_of(arguments, [&](Term argument) { return terms_.value(argument).has_value(); })) {
    return terms_.variable(width);
  }
  std::vector<Word> numbers;
  for (const Term argument : arguments) numbers.push_back(holes_.valuation()(argument));
  return terms_.constant(estimate(numbers), width);
}

Term PlanWorld::new_local(State& state, Term size, bool /*is_private*/) {
  if (!terms_.value(size) && !follows_)
    recorder_.require(state, terms_.test(machine::Op::unsigned_less, size,
                                         terms_.constant(kMaxBlockSize, machine::kPointerWidth)));
  return address(machine::address_of(sizes_.add(size)));
}

void PlanWorld::end_local(State& state, Term address) {
  const auto region = static_cast<Region>(machine::object_at(*terms_.value(address)));
  if (state.memory[region] != Change::none) state.memory.edit().erase(region);
}

Term PlanWorld::allocate(State& state, Term size) {
  return ++allocations_ == holes_.plan().failing_allocation ? address(0) : new_local(state, size, false);
}

Term PlanWorld::size_of(Term block) {
  Term size = terms_.constant(0, machine::kPointerWidth);
  for (const auto& [object, target] : targets_of(block))
    size = terms_.choose(target.condition, sizes_[object], size);
  return size;
}

const PlanWorld::Targets& PlanWorld::targets_of(Term address) {
  if (const auto known = targets_.find(address); known != targets_.end()) return known->second;
  Targets targets;
  const TermNode node = terms_[address];
  if (node.kind == TermNode::Kind::constant) {
    const machine::ObjectId object = machine::object_at(node.bits);
    if (object != machine::ObjectId::none && index_of(object) < sizes_.size())
      targets[object] = {Term::yes, terms_.split_pointer(address).second};
  } else if (node.kind == TermNode::Kind::pointer) {
    targets = targets_of(node.a);
    for (auto& [object, target] : targets)
      target.offset = terms_.compute(machine::Op::add, target.offset, node.b);
  } else if (node.kind == TermNode::Kind::choice) {
    targets = targets_of(node.c);
    for (auto& [object, target] : targets)
      target.condition = terms_.both(terms_.negate(node.a), target.condition);
    for (const auto& [object, first] : targets_of(node.b)) {
      Target& target = targets.try_emplace(object, Target{Term::no, first.offset}).first->second;
      target.condition = terms_.either(terms_.both(node.a, first.condition), target.condition);
      target.offset = terms_.choose(node.a, first.offset, target.offset);
    }
  }
  return targets_[address] = std::move(targets);
}

PlanWorld::Targets PlanWorld::checked_targets(State& state, Term address, Term size, bool writes) {
  if (follows_) {
    // Only a small constant table is worth reading at an open index.
    const std::uint32_t object = index_of(machine::object_at(holes_.valuation()(address)));
    const machine::Static* table = object < program_.statics.size()
                                       ? &program_.statics[static_cast<machine::ObjectId>(object)]
                                       : nullptr;
    const bool stays_open = table != nullptr && table->is_constant && table->size <= 2 * kMaxTableEntries &&
                            !targets_of(address).empty();
    if (!stays_open) address = pinned(address);
  }
  Targets targets = targets_of(address);
  Term is_valid = terms_.equals(size, 0);
  for (const auto& [object, target] : targets) {
    if (writes && index_of(object) < program_.statics.size() && program_.statics[object].is_constant)
      continue;
    const Term room = terms_.compute(machine::Op::subtract, sizes_[object], size);
    const Term fits = terms_.both(terms_.test(machine::Op::unsigned_less_equal, size, sizes_[object]),
                                  terms_.test(machine::Op::unsigned_less_equal, target.offset, room));
    is_valid = terms_.either(is_valid, terms_.both(target.condition, fits));
  }
  check(state, is_valid, Undefined::out_of_bounds);
  return targets;
}

Term PlanWorld::origin(const Spot& spot, Access access) {
  const auto object = static_cast<machine::ObjectId>(spot.region);
  const Term zero = terms_.constant(0, access.size * 8);
  if (index_of(object) >= holes_.end_of_objects()) return zero;
  Positions positions = positions_of(terms_, spot.offset, access, *terms_.value(sizes_[object]));
  positions.count = std::min(positions.count, kMaxTableEntries);
  recorder_.trace.steps += positions.count;
  return look_up(
      terms_, spot.offset, positions, [&](std::uint64_t at) { return holes_.initial(object, at, access); },
      zero);
}

Term PlanWorld::load(State& state, Term address, Access access) {
  std::optional<Term> value;
  for (const auto& [object, target] :
       checked_targets(state, address, terms_.constant(access.size, machine::kPointerWidth), false)) {
    const Term here = history_.read(state.memory, spot_at(object, target.offset), access);
    value = value ? terms_.choose(target.condition, here, *value) : here;
  }
  return value ? *value : terms_.constant(0, access.size * 8);
}

void PlanWorld::store(State& state, Term address, Access access, Term value) {
  const Targets targets =
      checked_targets(state, address, terms_.constant(access.size, machine::kPointerWidth), true);
  for (const auto& [object, target] : targets) {
    history_.store(state.memory, spot_at(object, target.offset), access, value,
                   targets.size() == 1 ? Term::yes : target.condition);
    if (!program_.unit.mutants.empty() && index_of(object) < holes_.end_of_objects())
      outputs_.emplace(object, target.offset, access.size);
  }
}

Term PlanWorld::value_at(const State& state, const Output& output) {
  const auto& [object, offset, size] = output;
  return history_.read(state.memory, spot_at(object, offset), {size, false});
}

void PlanWorld::fill(State& state, Term address, Term size, Term byte) {
  size = pinned(size);
  for (const auto& [object, target] : checked_targets(state, address, size, true)) {
    history_.fill(state.memory, spot_at(object, target.offset), size, byte, target.condition);
  }
}

void PlanWorld::copy(State& state, Term to, Term from, Term size) {
  size = pinned(size);
  const Snapshot before = state.memory;
  const Targets sources = checked_targets(state, from, size, false);
  for (const auto& [object, target] : checked_targets(state, to, size, true)) {
    for (const auto& [source_object, source] : sources) {
      history_.copy(state.memory, spot_at(object, target.offset), before,
                    spot_at(source_object, source.offset), size,
                    terms_.both(target.condition, source.condition));
    }
  }
}

void PlanWorld::check_bounds(State& state, Term address, Term size) {
  checked_targets(state, address, size, false);
}

bool PlanWorld::skip(State& state, bool /*is_pure*/) {
  recorder_.require(state, Term::no);
  return false;
}

std::vector<Term> PlanWorld::pass(State& state, const machine::Slot& slot, const Passing& passing,
                                  const Value& value) {
  const Type& shape = program_.unit.types[slot.place.type];
  std::vector<Term> registers;
  if (shape.is_scalar()) {
    const Term whole = holes_.term_for(slot, value);
    for (const Passing::Piece& piece : passing.pieces) {
      if (shape.kind == TypeKind::pointer) {
        const Term pointer = terms_.resize(whole, machine::kPointerWidth);
        registers.push_back(piece.is_pointer ? pointer : narrow(pointer));
      } else {
        registers.push_back(terms_.slice(terms_.resize(whole, kMaxWidth), piece.offset * 8, piece.width));
      }
    }
    return registers;
  }
  const Term record = value.kind == Value::Kind::object
                          ? address(machine::address_of(holes_.id_of(value.target)))
                          : new_local(state, terms_.constant(shape.size, machine::kPointerWidth), false);
  if (passing.by_address) registers.push_back(record);
  for (const Passing::Piece& piece : passing.pieces) {
    const Access access{std::min<unsigned>((piece.width + 7) / 8, shape.size - piece.offset), false};
    const Term bytes = terms_.resize(load(state, terms_.plus(record, piece.offset), access), piece.width);
    const Term part = in_byte_order(terms_, program_.unit.target, bytes);
    registers.push_back(piece.is_pointer ? widen(part) : part);
  }
  return registers;
}

void PlanWorld::apply_writes(State& state, FunctionId stub, std::size_t answer,
                             std::span<const Term> arguments) {
  const Script& script = *holes_.plan().script_of(stub);
  const Type& signature = program_.unit.types[program_.unit.functions[stub].type];
  const std::vector<Answer::Write>& writes =
      script.answers[std::min(answer, script.answers.size() - 1)].writes;
  for (std::size_t index = 0; index < writes.size(); ++index) {
    const auto& [place, value] = writes[index].cell;
    const WriteKind kind = kind_of(program_.unit, stub, writes[index]);
    const std::size_t named = signature.parameters.size();
    const std::size_t position =
        kind == WriteKind::scanned
            ? machine::first_register(signature, named) + writes[index].parameter - named
            : machine::first_register(signature, writes[index].parameter);
    // The interpreter alone plays calls back and scanned texts.
    if (place.bit_offset % 8 != 0 || kind == WriteKind::passed ||
        (kind == WriteKind::scanned && (value.kind != Value::Kind::number || position >= arguments.size())))
      continue;
    const Term base = writes[index].global
                          ? address(machine::address_of(program_.object_of[*writes[index].global]))
                          : arguments[position];
    Term bits = holes_.term_for(machine::Slot::written(stub, answer, index, place), value);
    if (program_.unit.types[place.type].kind == TypeKind::pointer)
      bits = narrow(terms_.resize(bits, machine::kPointerWidth));
    const unsigned size = (place.width + 7) / 8;
    store(state, terms_.pointer(base, terms_.constant(place.first_byte(), machine::kPointerWidth)),
          {size, false}, in_byte_order(terms_, program_.unit.target, terms_.resize(bits, size * 8)));
  }
}

Term PlanWorld::new_block(State& state, const Type& signature, std::span<const Term> arguments) {
  std::vector<Term> integers;
  std::optional<Term> old;
  for (std::size_t index = 0;
       index < signature.parameters.size() && machine::first_register(signature, index) < arguments.size();
       ++index) {
    const Term argument =
        terms_.resize(arguments[machine::first_register(signature, index)], machine::kPointerWidth);
    if (is_void_pointer(program_.unit.types, signature.parameters[index])) old = argument;
    if (program_.unit.types[signature.parameters[index]].may_be_size()) integers.push_back(argument);
  }
  const TermArithmetic arithmetic{terms_};
  const Term size = block_size(integers, old.value_or(arithmetic.zero()), arithmetic);
  const Term block = new_local(state, size, false);
  if (old && !targets_of(*old).empty()) {
    const Term old_size = size_of(*old);
    copy(state, block, *old,
         terms_.choose(terms_.test(machine::Op::unsigned_less, size, old_size), size, old_size));
  }
  return block;
}

std::vector<Term> PlanWorld::call_stub(State& state, FunctionId stub, std::span<const Term> arguments,
                                       Widths /*results*/) {
  if (!program_.unit.mutants.empty()) {
    Term sum =
        terms_.plus(terms_.compute(machine::Op::multiply, calls_, terms_.constant(2, machine::kPointerWidth)),
                    index_of(stub) + 1);
    for (const Term argument : arguments) {
      if (terms_.width(argument) != machine::kPointerWidth || targets_of(argument).empty())
        sum = terms_.compute(machine::Op::add, sum, terms_.resize(argument, machine::kPointerWidth));
    }
    calls_ = terms_.choose(recorder_.guards.term(state.guard), sum, calls_);
  }
  const Term calls = count(state, call_counters_[stub]);

  const Script* script = holes_.plan().script_of(stub);
  const std::size_t last = std::max(kOpenAnswers, script != nullptr ? script->answers.size() : 0) - 1;
  const auto first = static_cast<std::size_t>(std::clamp<SignedWord>(terms_[calls].range.low, 0, last));
  const Type& signature = program_.unit.types[program_.unit.functions[stub].type];
  if (script != nullptr &&
      arguments.size() >= machine::first_register(signature, signature.parameters.size()))
    apply_writes(state, stub, first, arguments);
  if (program_.unit.types[signature.target].kind == TypeKind::nothing) return {};

  std::vector<Term> results;
  for (auto answer = static_cast<std::size_t>(std::clamp<SignedWord>(terms_[calls].range.high, 0, last)) + 1;
       answer-- > first;) {
    const Value value =
        script != nullptr ? script->answers[std::min(answer, script->answers.size() - 1)].result : Value{};
    const auto scanned =
        script == nullptr || !signature.is_variadic
            ? 0
            : std::ranges::count_if(script->answers[std::min(answer, script->answers.size() - 1)].writes,
                                    [&](const Answer::Write& write) {
                                      return kind_of(program_.unit, stub, write) == WriteKind::scanned;
                                    });
    std::vector<Term> these =
        scanned != 0 ? std::vector{terms_.constant(scanned, program_.unit.target.int_width)}
        : value.kind == Value::Kind::block ? std::vector{new_block(state, signature, arguments)}
                                           : pass(state, machine::Slot::result(program_.unit, stub, answer),
                                                  signature.result_passing, value);
    for (std::size_t index = 0; index < results.size(); ++index)
      these[index] = terms_.choose(terms_.equals(calls, answer), these[index], results[index]);
    results = std::move(these);
  }
  if (!signature.result_passing.by_address) return results;
  copy(state, arguments[0], results[0],
       terms_.constant(program_.unit.types[signature.target].size, machine::kPointerWidth));
  return {};
}

}  // namespace logicov::solver
