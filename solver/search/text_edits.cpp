// The part of the mutator that edits a text by its tokens, with the words of the code and of other inputs.
#include <algorithm>
#include <cctype>
#include <set>

#include "machine/plan/editing.h"
#include "solver/search/mutator.h"

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxTextLength = 400;

/// Where each token starts, and where the last one ends. A token is a word or any other single character.
std::vector<std::size_t> token_bounds(const std::string& text) {
  const auto is_word = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  std::vector<std::size_t> bounds;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at == 0 || at == text.size() || !is_word(text[at - 1]) || !is_word(text[at])) bounds.push_back(at);
  }
  return bounds;
}

/// A few tokens in a row, or all from one on.
std::string piece_of(const std::string& text, Random& random) {
  const std::vector<std::size_t> bounds = token_bounds(text);
  const std::size_t first = random.one_in(3) ? 0 : random.below(bounds.size());
  const std::size_t last =
      random.one_in(3) ? bounds.size() - 1 : std::min(first + 1 + random.below(2), bounds.size() - 1);
  return text.substr(bounds[first], bounds[last] - bounds[first]);
}

}  // namespace

std::string Mutator::new_tokens(const std::string& own) {
  const std::uint64_t choice = random_.below(10);
  if (choice < 2 && !facts_.texts.empty()) {
    const std::string& literal = random_.pick(facts_.texts);
    return random_.one_in(2) ? literal : piece_of(literal, random_);
  }
  if (!corpus_.examples().empty() && random_.one_in(8)) {
    const std::string& example = corpus_.examples()[random_.below(corpus_.examples().size())];
    return piece_of(example.substr(0, kMaxTextLength), random_);
  }
  if (choice == 2 && !own.empty()) return piece_of(own, random_);
  if (choice < 6 && !corpus_.pioneers().empty()) {
    const Plan& donor =
        corpus_[random_.one_in(2) ? random_.pick_late(corpus_.pioneers()) : random_.pick(corpus_.pioneers())]
            .plan;
    const auto longest = std::ranges::max_element(donor.objects, {}, [&](const Object& object) {
      return unit_.types[object.element].is_character() ? object.cells.size() : 0;
    });
    if (longest != donor.objects.end() && unit_.types[longest->element].is_character())
      return piece_of(machine::text_in(*longest), random_);
  }
  for (unsigned tries = 0; choice < 8 && !facts_.numbers.empty() && tries < 8; ++tries) {
    if (const Word letter = random_.pick(facts_.numbers);
        letter < 0x7F && std::ispunct(static_cast<int>(letter)) != 0)
      return {static_cast<char>(letter)};
  }
  return random_.pick(std::array{" ", " ", "\n", "\n", "a", "a", "b", "1"});
}

bool Mutator::replace_digits(std::int64_t from, std::int64_t to) {
  const std::string digits = std::to_string(from);
  std::vector<std::pair<std::uint32_t, std::size_t>> places;
  std::set<std::uint32_t> objects;
  for (const machine::Slot& letter : letters_) {
    if (!objects.insert(letter.owner).second) continue;
    const std::string text = machine::text_in(plan_.objects[letter.owner]);
    const auto is_digit = [&](std::size_t at) {
      return at < text.size() && text[at] >= '0' && text[at] <= '9';
    };
    for (std::size_t at = text.find(digits); at != std::string::npos; at = text.find(digits, at + 1)) {
      if (!is_digit(at + digits.size()) && (!is_digit(at - 1) || text[at - 1] == '0'))
        places.emplace_back(letter.owner, at);
    }
  }
  if (places.empty()) return false;
  rule_ = MutationRule::edit_text;
  // Equal numbers are often equal for a reason, so several may change together.
  const auto chosen = random_.pick(places);
  const bool changes_more = random_.one_in(2);
  for (const auto& place : places | std::views::reverse) {
    if ((place == chosen || (changes_more && !random_.one_in(3))) &&
        machine::shift_with_length(plan_, unit_, place.first, place.second, -std::ssize(digits)))
      write_text(place.first, place.second, std::to_string(to));
  }
  return true;
}

void Mutator::edit_text() {
  rule_ = MutationRule::edit_text;
  // A slot is drawn, so a long text is likelier than a short one.
  const std::uint32_t object = random_.pick(letters_).owner;
  const std::string own = machine::text_in(plan_.objects[object]);
  const std::vector<std::size_t> bounds = token_bounds(own);
  const std::size_t first = random_.one_in(2)
                                ? bounds.size() - 1 - random_.below(std::min<std::size_t>(bounds.size(), 2))
                                : random_.below(bounds.size());
  const std::uint64_t choice = random_.below(8);
  const std::size_t last =
      choice == 0 ? bounds.size() - 1 : std::min(first + (choice < 3 ? 1 : 0), bounds.size() - 1);
  std::string text;
  for (std::uint64_t count = 1 + random_.below(1 + random_.below(4)); count > 0; --count)
    text += new_tokens(own);
  if (own.size() + text.size() > kMaxTextLength) text.clear();
  if (last != first && !machine::shift_with_length(plan_, unit_, object, bounds[first],
                                                   -static_cast<std::int64_t>(bounds[last] - bounds[first])))
    return;
  write_text(object, bounds[first], text);
}

}  // namespace logicov::solver
