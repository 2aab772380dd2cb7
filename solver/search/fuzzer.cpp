#include "solver/search/fuzzer.h"

#include <algorithm>

#include "machine/plan/editing.h"
#include "machine/plan/objects.h"
#include "model/stubs.h"
#include "solver/search/mutator.h"
#include "solver/search/text_completion.h"

namespace logicov::solver {
namespace {

constexpr std::uint64_t kStepsPerParent = 20'000;
constexpr std::uint64_t kSeedSteps = 100'000;
/// What a child costs besides its run.
constexpr std::uint64_t kStepsToMutate = 1000;
constexpr unsigned kRivals = 3;
constexpr Work kFreeWorkForExamples = 30'000'000;
constexpr Work kFreeWorkForRepeats = 10'000'000;
constexpr std::size_t kSeparatedSeeds = 4;

std::uint64_t calls_in(const Plan& plan) {
  std::uint64_t calls = 0;
  for (const Call& call : plan.calls) calls += call.repeats;
  return calls;
}

}  // namespace

ProbeId approach_to(const Unit& unit, ProbeId probe) {
  const Probe& place = unit.probes[probe];
  const bool is_in_predicate = place.kind == ProbeKind::clause || place.kind == ProbeKind::predicate;
  return is_in_predicate ? unit.predicates[place.predicate].clauses.front().probe
                         : unit.entry_of(place.function);
}

void Fuzzer::seed(FunctionId function) {
  Plan alone;
  machine::insert_call(alone, unit_, 0, function);
  corpus_.offer(Plan(alone), Corpus::Origin::seed, kSeedSteps);
  if (function_index_[function].reads_console) seed_with_console(alone);
  if (unit_.functions[function].adapter) return seed_with_objects(alone);
  for (const Parameter& parameter : unit_.functions[function].parameters) {
    if (unit_.types[parameter.type].kind != TypeKind::pointer) continue;
    for (const FunctionId builder : function_index_.builders_of(pointee_of(unit_.types, parameter.type))) {
      if (builder == function) continue;
      Plan built = alone;
      machine::insert_call(built, unit_, 0, builder);
      share_arguments(unit_, built, 0);
      corpus_.offer(std::move(built), Corpus::Origin::seed, kSeedSteps);
    }
  }
}

void Fuzzer::seed_with_objects(const Plan& alone) {
  const std::vector<Parameter>& parameters = unit_.functions[alone.calls.front().function].parameters;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    if (!points_to_class(unit_.types, parameters[index].type)) continue;
    for (const FunctionId maker : machine::makers_for(unit_, alone.calls.front().function, index)) {
      Plan built = alone;
      machine::insert_maker(built, unit_, 0, index, maker);
      corpus_.offer(std::move(built), Corpus::Origin::solver, kSeedSteps);
    }
  }
}

void Fuzzer::seed_with_console(const Plan& alone) {
  for (const FunctionId id : unit_.functions.ids()) {
    const Function& maker = unit_.functions[id];
    if (!maker.adapter || !maker.adapter->is_console || maker.parameters.empty()) continue;
    for (const std::string_view input : {"1 1 1 1", "a\na\n"}) {
      Plan plan = alone;
      machine::insert_call(plan, unit_, 0, id);
      machine::set_text(plan, unit_, plan.calls.front().arguments.front().target, input);
      corpus_.offer(std::move(plan), Corpus::Origin::seed, kSeedSteps);
    }
  }
}

/// Each example takes the place of the bytes with which a stub fills a buffer.
void Fuzzer::give_examples_by_stubs(FunctionId entry, const Plan& shape, std::uint64_t end) {
  for (const Script& script : shape.scripts) {
    const std::vector<Answer::Write>& writes = script.answers.front().writes;
    const auto first = std::ranges::find_if(writes, [&](const Answer::Write& write) {
      return !write.global && kind_of(unit_, script.stub, write) == WriteKind::stored &&
             unit_.types[write.cell.place.type].is_byte();
    });
    if (first == writes.end()) continue;
    const Type& result = unit_.types[unit_.result_of(script.stub)];
    for (std::size_t& next = examples_given_[{entry, script.stub}];
         next < corpus_.examples().size() && corpus_.steps() < end; ++next) {
      const std::string example = corpus_.examples()[next].substr(0, machine::kMaxOutputBytes);
      Plan plan = shape;
      Answer& answer = machine::answer_for(plan, script.stub, 0);
      answer.writes.clear();
      for (const unsigned char byte : example + '\0')
        answer.writes.push_back(
            {.parameter = first->parameter,
             .cell = {{8 * answer.writes.size(), 8, first->cell.place.type}, Value::number(byte)}});
      Plan with_same_result = plan;
      offer(with_same_result, MutationRule::use_example, machine::RunOptions::kMaxSteps);
      if (result.kind != TypeKind::integer) continue;
      answer.result = Value::number(example.size() & mask_of(result.width));
      offer(plan, MutationRule::use_example, machine::RunOptions::kMaxSteps);
    }
  }
}

void Fuzzer::try_examples(FunctionId function, std::uint64_t end) {
  const std::span<const std::string> examples = corpus_.examples();
  for (const FunctionId entry : function_index_[function].reached_by) {
    if (examples.empty() || corpus_.calling(entry).empty()) continue;
    // The first plan has nothing that would spoil an example, and the last has come furthest.
    for (const EntryId id : std::array{corpus_.calling(entry).front(), corpus_.calling(entry).back()}) {
      const Plan& shape = corpus_[id].plan;
      give_examples_by_stubs(entry, shape, end);
      for (std::size_t object = 0; object < shape.objects.size(); ++object) {
        if (!unit_.types[shape.objects[object].element].is_byte() || shape.objects[object].global) continue;
        for (std::size_t& next = examples_tried_[{entry, object}]; next < examples.size(); ++next) {
          if (corpus_.steps() >= end) return;
          Plan plan = shape;
          if (machine::set_text(plan, unit_, object, examples[next]))
            offer(plan, MutationRule::use_example, machine::RunOptions::kMaxSteps);
        }
      }
    }
  }
}

std::optional<EntryId> Fuzzer::draw_parent(FunctionId function, const std::vector<std::size_t>& open) {
  Random& random = corpus_.random();
  const FunctionIndex::Facts& facts = function_index_[function];
  const std::uint64_t choice = random.below(8);
  // What leads to the function's open conditions may lie in the code that it calls, or that calls it.
  const auto draw_pioneer = [&]() -> std::optional<EntryId> {
    for (unsigned tries = 0; !corpus_.pioneers().empty() && tries < 8; ++tries) {
      const EntryId id = random.pick_late(corpus_.pioneers());
      if (std::ranges::binary_search(facts.reached_by, corpus_[id].focus())) return id;
    }
    return std::nullopt;
  };
  if (const std::optional<EntryId> id = choice == 0 ? draw_pioneer() : std::nullopt) return id;
  for (unsigned tries = 0; choice < 3 && !facts.comparisons.empty() && tries < 16; ++tries) {
    if (const std::optional<EntryId> nearest = corpus_.nearest(random.pick(facts.comparisons)))
      return nearest;
  }
  for (unsigned tries = 0; choice < 6 && !open.empty() && tries < 4; ++tries) {
    const ProbeId probe = progress_.requirements()[random.pick(open)].probe;
    const std::vector<EntryId>& near =
        corpus_.passing(corpus_.passing(probe).empty() ? approach_to(unit_, probe) : probe);
    if (!near.empty()) return random.one_in(2) ? random.pick(near) : random.pick_late(near);
  }
  const std::vector<EntryId>& entering = corpus_.passing(unit_.entry_of(function));
  if (!entering.empty() && choice < 7) return random.pick_late(entering);
  if (const std::optional<EntryId> id = choice % 2 == 0 ? draw_pioneer() : std::nullopt) return id;
  for (unsigned tries = 0; !facts.reached_by.empty() && tries < 8; ++tries) {
    const std::vector<EntryId>& calling = corpus_.calling(random.pick(facts.reached_by));
    if (!calling.empty()) return random.pick(calling);
  }
  return entering.empty() ? std::nullopt : std::optional(random.pick(entering));
}

std::optional<EntryId> Fuzzer::pick_parent(FunctionId function, const std::vector<std::size_t>& open) {
  const auto price = [&](EntryId id) { return (uses_[id] + 1) * (corpus_[id].steps + kStepsToMutate); };
  std::optional<EntryId> best = draw_parent(function, open);
  if (!best) return std::nullopt;
  for (unsigned rivals = 0; rivals < kRivals; ++rivals) {
    const std::optional<EntryId> rival = draw_parent(function, open);
    if (rival && price(*rival) < price(*best)) best = rival;
  }
  ++uses_[*best];
  return best;
}

void Fuzzer::add_statistics(Statistics& statistics) const {
  for (std::size_t rule = 0; rule < by_rule_.size(); ++rule)
    statistics[std::string("fuzzer: ") + kMutationRuleNames[rule]] += by_rule_[rule];
}

template <class Action>
void Fuzzer::counted(MutationRule rule, Action action) {
  const std::uint64_t steps_before = corpus_.steps();
  const std::size_t kept_before = corpus_.size();
  const std::size_t open_before = progress_.open_count();
  action();
  by_rule_[static_cast<std::size_t>(rule)] += {.turns = 1,
                                               .work = corpus_.steps() - steps_before,
                                               .kept = corpus_.size() - kept_before,
                                               .settled = open_before - progress_.open_count()};
}

void Fuzzer::offer(Plan& plan, MutationRule rule, std::uint64_t step_limit) {
  counted(rule, [&] {
    corpus_.offer_in_place(plan, Corpus::Origin::mutation,
                           std::min(step_limit, machine::RunOptions::kMaxSteps));
  });
}

void Fuzzer::reuse_state(FunctionId called) {
  Random& random = corpus_.random();
  const std::vector<FunctionId>& related = function_index_[called].related;
  for (unsigned tries = 0; tries < 8 && !related.empty() && !corpus_.pioneers().empty(); ++tries) {
    const Entry& donor = corpus_[random.pick_late(corpus_.pioneers())];
    if (!std::ranges::binary_search(related, donor.focus()) || donor.ends_abruptly ||
        donor.plan.calls.size() >= machine::kMaxCalls)
      continue;
    Mutator mutator(corpus_, function_index_, donor, false);
    return offer(mutator.continued_with(called), MutationRule::reuse_objects,
                 2 * donor.steps + kStepsPerParent);
  }
}

void Fuzzer::reuse_objects(FunctionId function, const Level& level) {
  Random& random = corpus_.random();
  const std::vector<FunctionId>& entries = function_index_[function].reached_by;
  if (entries.empty()) return;
  std::vector<FunctionId> direct;
  std::ranges::copy_if(entries, std::back_inserter(direct),
                       [&](FunctionId one) { return unit_.subject_of(one) == function; });
  FunctionId called = random.pick(direct.empty() || random.one_in(4) ? entries : direct);
  if (unit_.functions[called].is_static && !level.may_force) return;
  if (!unit_.is_called_through_adapters()) return reuse_state(called);
  // Where no plan has a good object yet, or one more could help, the call to try is one that makes it.
  for (unsigned depth = 0; depth < 3; ++depth) {
    const std::vector<Parameter>& parameters = unit_.functions[called].parameters;
    const TypeId type = parameters.empty()
                            ? kByteType
                            : (random.one_in(2) ? parameters.front() : random.pick(parameters)).type;
    if (!points_to_class(unit_.types, type)) {
      // A maker may have nothing left to cover, and yet have refused every input so far.
      if (depth != 0 && !corpus_.calling(called).empty() && corpus_.making(unit_.result_of(called)).empty())
        breed(random.pick_late(corpus_.calling(called)), level);
      return;
    }
    const std::vector<EntryId>& making = corpus_.making(type);
    const std::vector<FunctionId> makers =
        making.empty() || random.one_in(4) ? machine::makers_of(unit_, type) : std::vector<FunctionId>();
    if (!makers.empty()) {
      called = random.pick(makers);
      continue;
    }
    if (making.empty()) return;
    const Entry& donor = corpus_[random.one_in(2) ? random.pick_late(making) : random.pick(making)];
    if (donor.plan.calls.size() >= machine::kMaxCalls) return;
    Mutator mutator(corpus_, function_index_, donor, false);
    for (unsigned round = 0; round < 2; ++round)
      offer(mutator.continued_with(called), MutationRule::reuse_objects, 2 * donor.steps + kStepsPerParent);
    // Equal objects show nothing new, yet one change of either leads to what needs two that are nearly equal.
    std::set<const Entry*>& separated = separated_[called];
    if (separated.size() == kSeparatedSeeds || separated.contains(&donor)) return;
    if (Plan plan = mutator.continued_with(called); separate_objects(plan)) {
      separated.insert(&donor);
      corpus_.offer(std::move(plan), Corpus::Origin::seed, 4 * donor.steps + kStepsPerParent);
    }
    return;
  }
}

bool Fuzzer::has_room(MutationRule rule, Work free_work) const {
  const EngineStatistics& own = by_rule_[static_cast<std::size_t>(rule)];
  return own.work <= free_work ||
         own.work * (corpus_.size() + 1) <= corpus_.steps() * (corpus_.size() / 16 + 2 * own.kept + 1);
}

void Fuzzer::search(FunctionId function, std::uint64_t steps, const Level& level) {
  const std::uint64_t start = corpus_.steps();
  if (has_room(MutationRule::use_example, kFreeWorkForExamples)) try_examples(function, start + steps / 2);
  sweep_.run_until(start + steps / 2);
  for (const std::uint64_t end = start + steps; corpus_.steps() < end && !level.budget.is_spent();) {
    const std::vector<std::size_t> open = progress_.open_in(function);
    if (!open.empty() && has_room(MutationRule::reuse_objects) && corpus_.random().one_in(2))
      reuse_objects(function, level);
    const std::optional<EntryId> id = open.empty() ? std::nullopt : pick_parent(function, open);
    if (!id) return;
    breed(*id, level);
  }
}

void Fuzzer::explore(FunctionId function, std::uint64_t steps, const Level& level) {
  for (const std::uint64_t end = corpus_.steps() + steps;
       corpus_.steps() < end && !level.budget.is_spent();) {
    const std::optional<EntryId> id = pick_parent(function, {});
    if (!id) return;
    breed(*id, level);
  }
}

void Fuzzer::breed(EntryId id, const Level& level) {
  const Entry& parent = corpus_[id];
  if (parent.plan.wait_steps == 0 && has_room(MutationRule::complete_text))
    counted(MutationRule::complete_text, [&] { complete_text(corpus_, parent); });
  Mutator mutator(corpus_, function_index_, parent, level.may_force && !corpus_.random().one_in(3));
  for (const std::uint64_t stop = corpus_.steps() + kStepsPerParent; corpus_.steps() < stop;) {
    Plan& plan = mutator.next();
    // Most long runs never end, so a run may only be somewhat longer than its parent's, and now and then
    // much.
    const std::uint64_t expected =
        parent.is_clean ? parent.steps * calls_in(plan) / calls_in(parent.plan) : 0;
    if (mutator.rule() == MutationRule::repeat_call && expected > 8 * parent.steps + kStepsPerParent &&
        !has_room(MutationRule::repeat_call, kFreeWorkForRepeats))
      continue;
    const std::uint64_t slack = std::uint64_t{2000}
                                << std::countr_zero(corpus_.random().next() | 1U << 18U) / 2;
    offer(plan, mutator.rule(), 2 * expected + slack);
  }
}

}  // namespace logicov::solver
