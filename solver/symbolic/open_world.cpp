#include "solver/symbolic/open_world.h"

#include "solver/symbolic/tables.h"

namespace logicov::solver {
namespace {

/// A static object that no unknown pointer can change has the region of its own number.
bool has_own_region(const machine::Static& object) {
  return object.is_constant || object.is_private;
}

}  // namespace

OpenWorld::OpenWorld(const machine::Program& program, TraceRecorder& recorder, Premises& premises)
    : program_(program),
      recorder_(recorder),
      terms_(recorder.terms),
      premises_(premises),
      history_(
          terms_, [this](const Spot& spot, Access access) { return origin(spot, access); }, false),
      next_region_(program.statics.size()) {
  reachable_by_others_.emplace(kSharedRegion, Owner{});
  for (const machine::ObjectId id : program.statics.ids()) {
    if (program.statics[id].is_private && !program.statics[id].is_constant && id != program.unwinding)
      reachable_by_others_.emplace(static_cast<Region>(id), Owner{});
  }
}

Term OpenWorld::parameter(unsigned width) {
  const Term value = terms_.variable(width);
  if (width == machine::kPointerWidth) bases_[value] = {.owner = {Owner::Kind::callers}};
  return value;
}

/// The address of an object is a variable, since nothing may be proved from where it happens to lie.
Term OpenWorld::new_base(Base base) {
  const Term address = terms_.variable(machine::kPointerWidth);
  if (!program_.statics[base.object].is_external)
    facts_ = terms_.both(facts_, terms_.negate(terms_.equals(narrow(address), 0)));
  bases_[address] = base;
  return address;
}

Term OpenWorld::address(Word bits) {
  const machine::ObjectId object = machine::object_at(bits);
  const machine::Static& target = program_.statics[object];
  const auto [entry, is_new] = statics_.try_emplace(object);
  if (is_new) {
    const Region region = has_own_region(target) ? static_cast<Region>(object) : kSharedRegion;
    entry->second = target.is_weak ? terms_.variable(machine::kPointerWidth)
                                   : new_base({region, {Owner::Kind::global, index_of(object)}, object});
  }
  return terms_.pointer(
      entry->second,
      terms_.constant(static_cast<Word>(SignedWord{machine::offset_in(bits)}), machine::kPointerWidth));
}

/// The true address is in the low bits. Each real run is one in which the others are zero.
Term OpenWorld::narrow(Term pointer) {
  if (!program_.unit.target.has_narrow_pointers()) return pointer;
  const Term bits = terms_.resize(pointer, program_.unit.target.pointer_width);
  if (bases_.contains(terms_.split_pointer(pointer).first)) widened_.try_emplace(bits, pointer);
  return bits;
}

Term OpenWorld::widen(Term bits) {
  const auto known = widened_.find(bits);
  return known != widened_.end() ? known->second : terms_.resize(bits, machine::kPointerWidth);
}

std::optional<machine::RoutineId> OpenWorld::routine_at(Term address) {
  const auto base = bases_.find(address);
  return base == bases_.end() ? std::nullopt : program_.statics[base->second.object].routine;
}

void OpenWorld::check(const State& state, Term condition, Undefined behaviour) {
  if (condition == Term::yes) return;
  if (recorder_.in_copy || premises_.is_literal)
    return recorder_.require_defined(state, condition, behaviour);
  if (behaviour == Undefined::unlisted)
    return require_like_original(state, checked_.try_emplace(condition, Term::no).first->second, condition);
  if (doubts_accesses_) return recorder_.require(state, condition);

  // A round of a loop that is sure to fail is judged apart from the rounds that pass.
  Premises::Site site = recorder_.site;
  if (condition == Term::no) site.push_back(nullptr);
  const auto [entry, is_new] = premises_.sites.try_emplace(std::move(site), premises_.absences.size());
  if (is_new) premises_.absences.push_back({terms_.variable(1), behaviour, recorder_.line});
  Premises::Absence& absence = premises_.absences[entry->second];
  const Term guard = recorder_.guards.term(state.guard);
  absence.passes = terms_.either(absence.passes, terms_.both(guard, condition));
  absence.fails = terms_.either(absence.fails, terms_.both(guard, terms_.negate(condition)));
  recorder_.require(state, terms_.implies(absence.premise, condition));
}

/// What the original has got past, its mutant gets past too.
void OpenWorld::require_like_original(const State& state, Term& was_valid, Term condition) {
  if (recorder_.in_copy || doubts_accesses_) {
    recorder_.require(state, terms_.either(was_valid, condition));
  } else {
    was_valid = terms_.either(was_valid, recorder_.guards.term(state.guard));
  }
}

void OpenWorld::assume(const State& state, Term condition) {
  recorder_.require(state, terms_.implies(premises_.user_assumptions, condition));
}

Term OpenWorld::unless_undefined(Term is_defined, Term result) {
  if (is_defined == Term::yes || premises_.is_literal) return result;
  // The original and its mutant share what they compute alike.
  const auto [entry, is_new] = undefined_results_.try_emplace(result);
  if (is_new || terms_.value(result)) entry->second = terms_.variable(terms_.width(result));
  return terms_.choose(is_defined, result, entry->second);
}

/// The copy of a skipped clause has no value if it is undefined, which here we cannot rule out.
void OpenWorld::may_fail(const State& state) {
  if (recorder_.in_copy) recorder_.require(state, terms_.variable(1));
}

Term OpenWorld::clause_value(ProbeId probe, Term value) {
  if (terms_.value(value) || recorder_.in_copy || !explains_) return value;
  const auto [entry, is_new] = premises_.clauses.try_emplace(probe);
  if (is_new) entry->second = terms_.variable(1);
  return terms_.choose(entry->second, value, premises_.free_values[probe].emplace_back(terms_.variable(1)));
}

Term OpenWorld::opaque(unsigned width, std::span<const Term> /*arguments*/,
                       const std::function<Word(std::span<const Word>)>& /*estimate*/) {
  return terms_.variable(width);
}

Term OpenWorld::sign(Term difference) {
  const unsigned width = terms_.width(difference);
  const Term zero = terms_.constant(0, width);
  const Term size = terms_.variable(width - 1);
  const Term positive =
      terms_.choose(terms_.equals(size, 0), terms_.constant(1, width), terms_.join(Term::no, size));
  const Term not_zero = terms_.choose(terms_.test(machine::Op::signed_less, difference, zero),
                                      terms_.join(Term::yes, size), positive);
  return terms_.choose(terms_.equals(difference, 0), zero, not_zero);
}

Term OpenWorld::new_local(State& /*state*/, Term /*size*/, bool is_private) {
  const auto region = static_cast<Region>(next_region_++);
  if (is_private) private_locals_.insert(region);
  return new_base({is_private ? region : kSharedRegion, {Owner::Kind::local, index_of(region)}});
}

void OpenWorld::end_local(State& state, Term address) {
  const Region region = bases_.at(address).region;
  if (private_locals_.erase(region) != 0) state.memory.edit().erase(region);
}

Term OpenWorld::allocate(State& /*state*/, Term /*size*/) {
  return terms_.variable(machine::kPointerWidth);
}

Term OpenWorld::size_of(Term /*block*/) {
  accessed_.clear();
  return terms_.variable(machine::kPointerWidth);
}

Spot OpenWorld::spot_of(Term address) {
  const auto [root, offset] = terms_.split_pointer(address);
  const auto base = bases_.find(root);
  if (base == bases_.end()) return {kSharedRegion, address};
  // A linker script's symbol, such as the start of a section, is used to reach other objects.
  const machine::Static& object = program_.statics[base->second.object];
  if (object.is_external && terms_.value(offset).value_or(object.size) >= object.size)
    return {kSharedRegion, address};
  return {base->second.region, base->second.region == kSharedRegion ? address : offset, base->second.owner};
}

Spot OpenWorld::written_spot(State& state, Term address) {
  const Spot spot = spot_of(address);
  const bool is_fixed = terms_.value(terms_.split_pointer(address).second).has_value();
  if (!is_fixed && spot.owner.kind != Owner::Kind::any) premises_.built_in.insert(Undefined::out_of_bounds);
  written_.emplace(spot.region, spot.owner.kind == Owner::Kind::callers ? Owner{} : spot.owner);
  may_fail(state);
  return spot;
}

Term OpenWorld::origin(const Spot& spot, Access access) {
  const Term unknown = history_.arbitrary(Change::none, spot, access);
  if (spot.region == kSharedRegion || index_of(spot.region) >= program_.statics.size()) return unknown;
  const machine::Static& object = program_.statics[static_cast<machine::ObjectId>(spot.region)];
  const Positions positions = positions_of(terms_, spot.offset, access, object.size);
  if (!object.is_constant || !object.is_supported || object.varies_with_build() ||
      positions.count > kMaxTableEntries)
    return unknown;
  const ValueAt byte = [&](std::uint64_t at) {
    return initial_byte(terms_, program_.unit.target, object, at,
                        [this](Word bits) { return narrow(address(bits)); });
  };
  return look_up(
      terms_, spot.offset, positions,
      [&](std::uint64_t at) { return join_bytes(terms_, at, access.size, byte); }, unknown);
}

/// Notes a real access, or tells in a copy that the same access is only as safe as a real one was.
void OpenWorld::touch(const State& state, Term address, Access access) {
  constexpr Word kNullPage = 4096;
  const auto [root, offset] = terms_.split_pointer(address);
  const auto base = bases_.find(root);
  const bool is_object = base != bases_.end() && base->second.owner.kind != Owner::Kind::callers;
  if (!is_object && !access.may_be_at_zero) {
    const Term is_near =
        terms_.test(machine::Op::unsigned_less, offset, terms_.constant(kNullPage, machine::kPointerWidth));
    check(state, terms_.negate(terms_.both(terms_.equals(root, 0), is_near)), Undefined::null_dereference);
  }
  if (is_object && terms_.value(offset) &&
      *terms_.value(offset) + access.size <= program_.statics[base->second.object].size)
    return;
  const bool may_fail = recorder_.in_copy || doubts_accesses_;
  require_like_original(state, accessed_.try_emplace({address, access.size}, Term::no).first->second,
                        may_fail ? terms_.variable(1) : Term::yes);
}

/// Such an access may start a device, or end a wait for an interrupt. One at a fixed address counts as
/// volatile.
bool OpenWorld::is_shared_with_others(Term address, Access access) {
  const Term root = terms_.split_pointer(address).first;
  if (terms_.value(root) || terms_[root].constant_leaves != 0) return true;
  return access.is_volatile && !private_locals_.contains(spot_of(address).region);
}

Term OpenWorld::load(State& state, Term address, Access access) {
  touch(state, address, access);
  if (is_shared_with_others(address, access)) {
    synchronise(state);
  } else if (!access.is_volatile) {
    const Term value = peek(state, address, access);
    if (loads_) loads_->push_back({address, access, value});
    return value;
  }
  recorder_.approximate({ReasonKind::volatile_read});
  return terms_.variable(access.size * 8);
}

void OpenWorld::store(State& state, Term address, Access access, Term value) {
  touch(state, address, access);
  history_.store(state.memory, written_spot(state, address), access, value, Term::yes);
  if (!explains_ && spot_of(address).owner.kind != Owner::Kind::local) stored_.emplace(address, access.size);
  if (is_shared_with_others(address, access)) synchronise(state);
}

void OpenWorld::synchronise(State& state) {
  forget(state, reachable_by_others_);
}

Term OpenWorld::differ(const State& a, const State& b) {
  Term any = Term::no;
  for (const auto& [address, size] : stored_) {
    const Term first = history_.read(a.memory, spot_of(address), {size, false});
    any = terms_.either(any, terms_.test(machine::Op::not_equal, first,
                                         history_.read(b.memory, spot_of(address), {size, false})));
  }
  return any;
}

void OpenWorld::fill(State& state, Term address, Term size, Term byte) {
  if (!terms_.value(size)) premises_.built_in.insert(Undefined::out_of_bounds);
  history_.fill(state.memory, written_spot(state, address), size, byte, Term::yes);
}

void OpenWorld::copy(State& state, Term to, Term from, Term size) {
  if (!terms_.value(size)) premises_.built_in.insert(Undefined::out_of_bounds);
  if (is_shared_with_others(from, {})) synchronise(state);
  const Snapshot before = state.memory;
  history_.copy(state.memory, written_spot(state, to), before, spot_of(from), size, Term::yes);
}

void OpenWorld::check_bounds(State& state, Term /*address*/, Term /*size*/) {
  accessed_.clear();
  may_fail(state);
}

std::vector<Term> OpenWorld::call_stub(State& state, FunctionId stub, std::span<const Term> /*arguments*/,
                                       Widths results) {
  recorder_.approximate({ReasonKind::unseen_call, program_.unit.functions[stub].name});
  skip(state, false);
  std::vector<Term> values;
  for (const unsigned width : results) values.push_back(terms_.variable(width));
  return values;
}

/// Unseen code may call back into the unit, so it can change the unit's private globals too.
bool OpenWorld::skip(State& state, bool is_pure) {
  may_fail(state);
  if (is_pure) return true;
  synchronise(state);
  if (program_.unwinding != machine::ObjectId::none)
    forget(state, {{static_cast<Region>(program_.unwinding), Owner{}}});
  return true;
}

void OpenWorld::forget(State& state, const Footprint& footprint) {
  accessed_.clear();
  for (const auto& [region, owner] : footprint) history_.forget(state.memory, region, owner);
  written_.insert(footprint.begin(), footprint.end());
}

OpenWorld::Footprint OpenWorld::footprint_of(State& state, const std::function<void()>& code) {
  const Footprint outer = std::move(written_);
  skip(state, false);
  for (const Region region : private_locals_) history_.forget(state.memory, region, {});
  written_.clear();
  code();
  accessed_.clear();
  return std::exchange(written_, outer);
}

}  // namespace logicov::solver
