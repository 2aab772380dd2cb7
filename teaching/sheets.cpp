#include "teaching/sheets.h"

#include <deque>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string.hpp>

#include "model/error.h"
#include "teaching/answer_examples.h"
#include "teaching/kinds.h"
#include "teaching/random_graph.h"
#include "teaching/random_program.h"
#include "teaching/themes.h"

namespace logicov::teaching {
namespace {

struct Kind {
  std::string_view topic;
  std::string_view name;
  unsigned points = 0;
  Maybe (*ask)(const QuestionDraft&) = nullptr;
};

constexpr std::array<Kind, 18> kKinds{{
    {"logic", "truth-table", 2, ask_truth_table},
    {"logic", "determination", 2, ask_determination},
    {"logic", "pairs", 3, ask_pairs},
    {"logic", "suite", 3, ask_suite},
    {"logic", "infeasible", 2, ask_infeasible},
    {"logic", "inputs", 4, ask_inputs},
    {"measuring", "coverage", 4, ask_coverage},
    {"subsumption", "subsumption", 3, ask_subsumption},
    {"graphs", "edge-pairs", 3, ask_edge_pairs},
    {"graphs", "prime-paths", 4, ask_prime_paths},
    {"graphs", "du-pairs", 3, ask_du_pairs},
    {"graphs", "tours", 3, ask_tours},
    {"mutation", "mutant-kind", 1, ask_mutant_kind},
    {"mutation", "propagation", 2, ask_propagation},
    {"mutation", "kill", 3, ask_kill},
    {"mutation", "score", 3, ask_score},
    {"mutation", "better-suite", 2, ask_better_suite},
    {"assertions", "no-assertions", 1, ask_no_assertions},
}};

std::vector<const Kind*> kinds_for(const std::vector<std::string>& topics) {
  std::set<const Kind*> chosen;
  std::set<std::string_view> names;
  for (const Kind& kind : kKinds) names.insert({kind.topic, kind.name});
  for (const std::string& typed : topics) {
    const std::string topic = boost::to_lower_copy(boost::trim_copy(typed));
    if (!topic.empty() && !names.contains(topic))
      throw InputError(fmt::format("there is no topic `{}`; choose from {}", topic, fmt::join(names, ", ")));
    for (const Kind& kind : kKinds) {
      if (kind.topic == topic || kind.name == topic) chosen.insert(&kind);
    }
  }
  std::vector<const Kind*> kinds;
  for (const Kind& kind : kKinds) {
    if (chosen.empty() || chosen.contains(&kind)) kinds.push_back(&kind);
  }
  return kinds;
}

std::string sentences_in(const Page& page) {
  std::vector<std::string> texts;
  for (const auto& block : page) {
    if (const auto* sentence = std::get_if<Sentence>(&block)) texts.push_back(sentence->text);
  }
  return boost::join(texts, " ");
}

/// A place on the sheet.
struct Slot {
  const Kind* kind = nullptr;
  std::uint32_t number = 0;
  std::size_t facet = 0;
  Exercise first;  ///< What the first variant has there.
};

class Setter {
 public:
  Setter(const Engines& engines, const SheetOptions& options) : engines_(engines), options_(options) {}

  /// Each kind has its turn before any has a second one.
  std::vector<Slot> plan() {
    Random random{options_.seed};
    const std::vector<const Kind*> kinds = random.shuffled(kinds_for(options_.topics));
    kinds_ = kinds.size();
    std::deque<const Kind*> queue(kinds.begin(), kinds.end());
    std::vector<Slot> slots;
    for (std::uint32_t number = 0; slots.size() < options_.count; ++number, queue.pop_front()) {
      if (queue.empty()) {
        throw InputError(fmt::format(
            "there is material for only {} different questions on these topics, and {} were asked for",
            slots.size(), options_.count));
      }
      // A form that does not suit the material gives way to the next one.
      for (std::size_t facet = random.below(60), tries = 0; tries < 4; ++tries) {
        Slot slot{queue.front(), number, facet + tries};
        const Maybe exercise = draw(slot, 0);
        if (!exercise) continue;
        slot.first = *exercise;
        slots.push_back(std::move(slot));
        queue.push_back(slots.back().kind);
        break;
      }
    }
    std::ranges::sort(slots, {}, [](const Slot& slot) { return std::pair(slot.kind, slot.number); });
    return slots;
  }

  /// A question that no sheet has yet.
  Maybe draw(const Slot& slot, std::uint32_t variant) {
    constexpr unsigned kAttempts = 60;
    std::set<std::string>& used = used_[variant];
    Random random{options_.seed, slot.number, variant};
    const std::size_t turn = options_.seed + variant + (slot.kind - kKinds.data()) + slot.number / kinds_;
    for (unsigned attempt = 0; attempt < kAttempts; ++attempt) {
      std::string material;
      Maybe exercise = slot.kind->ask({engines_, options_.stock, options_.level, options_.short_circuits,
                                       slot.facet, turn + attempt / 8, random, used, material,
                                       options_.stock && 3 * attempt > kAttempts});
      if (!exercise || !asked_.insert(page_text(exercise->question)).second) continue;
      if (!material.empty()) used.insert(material);
      exercise->form += example_for(exercise->key);
      if (exercise->key.reasons.empty() && exercise->key.scheme == Scheme::choice)
        exercise->key.reasons = {sentences_in(exercise->solution)};
      exercise->kind = slot.kind->name;
      exercise->points = slot.kind->points;
      return exercise;
    }
    return std::nullopt;
  }

 private:
  const Engines& engines_;
  const SheetOptions& options_;
  std::size_t kinds_ = 1;
  std::set<std::string> asked_;
  std::map<std::uint32_t, std::set<std::string>> used_;  ///< The programs and graphs of each variant.
};

template <class Item>
std::optional<Item> one_of(Random& random, const std::vector<Item>& items) {
  return items.empty() ? std::nullopt : std::optional(random.pick(items));
}

}  // namespace

bool QuestionDraft::takes(std::string identity) const {
  material = std::move(identity);
  return may_repeat || !used.contains(material);
}

std::optional<Rule> QuestionDraft::rule(bool is_typed) const {
  if (!stock) return is_typed ? invent_typed_rule(random, level, turn) : invent_rule(random, level, turn);
  const std::optional<Rule> rule = one_of(random, stock->rules);
  const bool suits = rule && (!is_typed || !rule->typed.empty()) &&
                     (!short_circuits || RowJudge(rule->expression, true).is_plain());
  return suits ? rule : std::nullopt;
}

std::optional<Subject> QuestionDraft::subject(const std::vector<std::string>& criteria) const {
  const std::optional<Excerpt> excerpt =
      stock ? one_of(random, stock->programs)
            : invent_program(random, level, turn + used.size() + random.below(1 + used.size()));
  if (!excerpt) return std::nullopt;
  // Other numbers make no other program. As long as there are themes enough, each is used once.
  constexpr std::size_t kFewPrograms = 14;
  std::string shape = excerpt->source;
  std::erase_if(shape, boost::is_digit());
  return takes(stock || used.size() < kFewPrograms ? excerpt->function + (stock ? shape : "") : shape)
             ? std::optional(Subject(engines, *excerpt, criteria))
             : std::nullopt;
}

std::optional<std::string> QuestionDraft::graph() const {
  std::optional<std::string> list = stock ? one_of(random, stock->graphs) : invent_graph(random, level);
  return list && takes(list->substr(0, list->find("\ndef "))) ? list : std::nullopt;
}

Sentence QuestionDraft::evaluation() const {
  return {
      short_circuits
          ? "Use C's short-circuiting: a clause that `&&` or `||` skips has no value, and shows as a dash."
          : "Use full evaluation, as in the textbook: every clause has a value, even one that C would skip."};
}

void offer(Exercise& exercise, const std::vector<std::string>& options, std::size_t right) {
  for (char letter = 'A'; const std::string& option : options)
    exercise.question.emplace_back(Sentence{fmt::format("({}) {}", letter++, option)});
  exercise.form = "Give one letter.";
  exercise.key = {
      .scheme = Scheme::choice, .answer = std::string(1, static_cast<char>('A' + right)), .items = options};
}

std::string explained(const std::string& criterion) {
  // The list of criteria defines these by others, and a question must stand alone.
  const std::map<std::string, std::string_view> own{
      {"cacc",
       "for each clause, it is true in one test and false in another, determines the result in both, and the "
       "results differ"},
      {"racc", "for each clause, two tests differ in that clause alone, and their results differ"},
      {"mcdc",
       "for each clause, two tests differ in it and in the result, and agree in every other clause that both "
       "evaluate"}};
  const logic::Criterion& found = logic::criterion_named(criterion);
  return fmt::format("{} ({})", found.title, own.contains(criterion) ? own.at(criterion) : found.definition);
}

std::vector<Sheet> set_sheets(const Engines& engines, const SheetOptions& options) {
  Setter setter(engines, options);
  const std::vector<Slot> slots = setter.plan();
  std::vector<Sheet> sheets(options.variants);
  for (std::uint32_t variant = 0; variant < options.variants; ++variant) {
    Sheet& sheet = sheets[variant];
    for (const Slot& slot : slots) {
      // Once the material is used up, questions come round again.
      const Maybe fresh = variant == 0 ? slot.first : setter.draw(slot, variant);
      sheet.push_back(
          fresh ? *fresh : sheets[Random{options.seed, slot.number, variant}.below(variant)][sheet.size()]);
      sheet.back().id = options.variants == 1 ? fmt::format("Q{}", sheet.size())
                                              : fmt::format("V{}-Q{}", variant + 1, sheet.size());
    }
  }
  return sheets;
}

}  // namespace logicov::teaching
