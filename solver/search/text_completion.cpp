#include "solver/search/text_completion.h"

#include <algorithm>

#include "machine/plan/editing.h"

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxLength = 400;
/// A completion ends after this many letters, or this many that were one of several.
constexpr unsigned kMaxLetters = 32;
constexpr unsigned kMaxChoices = 6;
constexpr std::uint64_t kSpareSteps = 8'000;

/// The letters that a run of `plan` compares with `marker`.
std::string letters_compared_with(Corpus& corpus, const Plan& plan, char marker, std::uint64_t step_limit) {
  const auto bits = static_cast<std::uint8_t>(marker);
  const machine::Run& run =
      corpus.run(plan, {.step_limit = step_limit, .traces = true, .confirms = false, .only_traced = bits});
  std::string letters;
  for (const machine::Comparison& comparison : run.comparisons) {
    const Word other = comparison.a == bits ? comparison.b : comparison.a;
    if (other != 0 && other != bits && other <= 0x7F && !comparison.is_real &&
        letters.find(static_cast<char>(other)) == std::string::npos)
      letters += static_cast<char>(other);
  }
  return letters;
}

}  // namespace

void complete_text(Corpus& corpus, const Entry& parent) {
  const Unit& unit = corpus.machine().program().unit;
  Random& random = corpus.random();
  std::vector<std::uint32_t> objects;
  for (const machine::Slot& slot : parent.slots) {
    if (slot.kind == machine::Slot::Kind::content &&
        unit.types[parent.plan.objects[slot.owner].element].is_character())
      objects.push_back(slot.owner);
  }
  if (objects.empty()) return;
  const std::uint32_t object = random.pick(objects);
  std::string text = machine::text_in(parent.plan.objects[object]);
  // Most texts are refused near their end.
  const std::size_t cut =
      random.below(1 + (random.one_in(3) ? text.size() : std::min<std::size_t>(text.size(), 2)));
  const std::string rest = text.substr(text.size() - cut);
  text.resize(text.size() - cut);
  // A lexer may take a letter for part of a word, and any other character for the start of the next token.
  const char marker = random.pick(std::array{'`', '~', 'q', 'Q'});
  if (text.size() > kMaxLength || text.find(marker) != std::string::npos) return;

  const std::uint64_t step_limit = 2 * parent.steps + kSpareSteps;
  Plan plan;
  const auto put = [&](const std::string& whole) {
    plan = parent.plan;
    return machine::set_text(plan, unit, object, whole);
  };
  for (unsigned count = 0, choices = 0; count < kMaxLetters && choices < kMaxChoices && put(text + marker);
       ++count) {
    const std::string letters = letters_compared_with(corpus, plan, marker, step_limit);
    if (letters.empty()) return;
    choices += letters.size() > 1 ? 1 : 0;
    // What a parser tries last, it often requires.
    const char letter = random.one_in(2) ? random.pick_late(letters) : random.pick(letters);
    text += letter;
    if (put(text)) corpus.offer_in_place(plan, Corpus::Origin::mutation, step_limit);
    if (rest.size() > 1 && random.one_in(2) && put(text + rest.substr(random.below(2))))
      corpus.offer_in_place(plan, Corpus::Origin::mutation, step_limit);
  }
}

}  // namespace logicov::solver
