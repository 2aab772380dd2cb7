#include "solver/symbolic/history.h"

#include "machine/ir/address.h"

namespace logicov::solver {

bool Owner::may_be(const Owner& other) const {
  if (kind == Kind::any || other.kind == Kind::any) return true;
  if (kind == Kind::callers || other.kind == Kind::callers)
    return kind != Kind::local && other.kind != Kind::local;
  return *this == other;
}

void History::record(Snapshot& memory, Node node, Term condition) {
  if (condition == Term::no) return;
  node.before = memory[node.spot.region];
  Change change = changes_.add(node);
  if (condition != Term::yes)
    change =
        changes_.add({.kind = Node::Kind::merge, .before = node.before, .value = condition, .other = change});
  memory.edit()[node.spot.region] = change;
}

void History::store(Snapshot& memory, const Spot& spot, Access access, Term value, Term condition) {
  record(memory,
         {.spot = spot,
          .size = terms_.constant(access.size, machine::kPointerWidth),
          .value = value,
          .is_aligned = access.is_aligned},
         condition);
}

void History::fill(Snapshot& memory, const Spot& spot, Term size, Term byte, Term condition) {
  record(memory, {.kind = Node::Kind::fill, .spot = spot, .size = size, .value = byte}, condition);
}

void History::copy(Snapshot& memory, const Spot& to, const Snapshot& before, const Spot& from, Term size,
                   Term condition) {
  record(memory,
         {.kind = Node::Kind::copy, .spot = to, .size = size, .other = before[from.region], .source = from},
         condition);
}

void History::forget(Snapshot& memory, Region region, Owner owner) {
  record(memory, {.kind = Node::Kind::forget, .spot = {.region = region, .owner = owner}}, Term::yes);
}

Snapshot History::merge(Term is_first, const Snapshot& first, const Snapshot& second) {
  Snapshot merged = second;
  if (&first.changes() == &second.changes()) return merged;
  const auto add = [&](Region region) {
    merged.edit()[region] = changes_.add(
        {.kind = Node::Kind::merge, .before = second[region], .value = is_first, .other = first[region]});
  };
  for (const auto& [region, change] : first.changes()) {
    if (second[region] != change) add(region);
  }
  for (const auto& [region, change] : second.changes()) {
    if (first[region] == Change::none) add(region);
  }
  work_ += first.changes().size() / 4;
  return merged;
}

Term History::arbitrary(Change since, const Spot& spot, Access access) {
  const auto [entry, is_new] = arbitrary_.try_emplace({since, spot.region, spot.offset, access.size});
  if (is_new) entry->second = terms_.variable(access.size * 8, spot.owner.kind == Owner::Kind::local);
  return entry->second;
}

bool History::is_apart(const Node& node, const Spot& spot, Access access) {
  if (node.kind == Node::Kind::merge) return false;
  if (!node.spot.owner.may_be(spot.owner)) return true;
  if (node.kind == Node::Kind::forget) return false;
  Range distance;
  if (terms_.value(spot.offset) && terms_.value(node.spot.offset)) {
    distance.low = distance.high =
        to_signed(*terms_.value(spot.offset) - *terms_.value(node.spot.offset), machine::kPointerWidth);
  } else {
    distance = terms_[terms_.compute(machine::Op::subtract, spot.offset, node.spot.offset)].range;
  }
  const Range& size = terms_[node.size].range;
  return size.low >= 0 && (distance.high + access.size <= 0 || distance.low >= size.high);
}

Term History::read(Change change, const Spot& spot, Access access) {
  for (; change != Change::none && is_apart(changes_[change], spot, access); change = changes_[change].before)
    ++work_;
  const Question question{change, spot.region, spot.offset, access.size};
  if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
  work_ += 16;
  const Term answer = change == Change::none ? origin_(spot, access) : read_at(change, spot, access);
  return answers_[question] = answer;
}

Term History::read_at(Change change, const Spot& spot, Access access) {
  const Node node = changes_[change];
  if (node.kind == Node::Kind::forget) return arbitrary(change, spot, access);
  if (node.kind == Node::Kind::merge) {
    const Term if_so = read(node.other, spot, access);
    return terms_.choose(node.value, if_so, read(node.before, spot, access));
  }

  const Term distance = terms_.compute(machine::Op::subtract, spot.offset, node.spot.offset);
  const std::optional<Word> size = terms_.value(node.size);
  if (terms_.value(distance) && size && *terms_.value(distance) + access.size <= *size)
    return read_inside(node, distance, access);
  if (node.kind == Node::Kind::store && node.is_aligned && access.is_aligned && size == access.size &&
      !terms_.value(distance)) {
    const Term is_same = terms_.test(machine::Op::equal, spot.offset, node.spot.offset);
    Term otherwise = read(node.before, spot, access);
    if (!trusts_alignment_ && access.size > 1) {
      const auto [mixture, is_new] = mixtures_.try_emplace({node.value, otherwise, distance});
      if (is_new) mixture->second = terms_.variable(access.size * 8);
      const Term overlaps = terms_.test(machine::Op::unsigned_less, terms_.plus(distance, access.size - 1),
                                        terms_.constant(2 * access.size - 1, machine::kPointerWidth));
      otherwise = terms_.choose(overlaps, mixture->second, otherwise);
    }
    return terms_.choose(is_same, node.value, otherwise);
  }
  if (access.size > 1) return read_bytewise(change, spot, access);
  const Term is_inside = terms_.test(machine::Op::unsigned_less, distance, node.size);
  const Term inside = read_inside(node, distance, access);
  return terms_.choose(is_inside, inside, read(node.before, spot, access));
}

Term History::read_inside(const Node& node, Term distance, Access access) {
  if (node.kind == Node::Kind::copy) {
    access.is_aligned = access.size == 1;
    return read(node.other, {node.source.region, moved(node.source, distance), node.source.owner}, access);
  }
  if (node.kind == Node::Kind::fill) {
    Term value = node.value;
    for (unsigned byte = 1; byte < access.size; ++byte) value = terms_.join(node.value, value);
    return value;
  }
  if (terms_.value(distance)) return terms_.slice(node.value, *terms_.value(distance) * 8, access.size * 8);
  const Term shift = terms_.resize(terms_.join(terms_.slice(distance, 0, 4), terms_.constant(0, 3)),
                                   terms_.width(node.value));
  return terms_.slice(terms_.compute(machine::Op::logical_shift_right, node.value, shift), 0, 8);
}

Term History::read_bytewise(Change change, const Spot& spot, Access access) {
  std::optional<Term> value;
  for (unsigned byte = 0; byte < access.size; ++byte) {
    const Term next = read(
        change, {spot.region, moved(spot, terms_.constant(byte, machine::kPointerWidth)), spot.owner}, {});
    value = value ? terms_.join(next, *value) : next;
  }
  return *value;
}

/// In a region of many objects an offset is a whole address, and must stay one.
Term History::moved(const Spot& spot, Term distance) {
  return spot.region == kSharedRegion ? terms_.pointer(spot.offset, distance)
                                      : terms_.compute(machine::Op::add, spot.offset, distance);
}

}  // namespace logicov::solver
