// The kinds of question. Each draws its material, and gives nothing if that would make a poor question.
#pragma once

#include <set>
#include "teaching/exercise.h"
#include "teaching/stock.h"

namespace logicov::teaching {

struct QuestionDraft {
  const Engines& engines;
  const std::optional<Stock>& stock;  ///< If there is none, the material is made up.
  unsigned level = 1;
  bool short_circuits = false;
  /// Chooses among a kind's forms. It is the same in each variant of a sheet, so that they are equally hard.
  std::size_t facet = 0;
  std::size_t turn = 0;  ///< Chooses the made-up theme or program.
  Random& random;
  /// The programs and graphs that the sheet has already, and the one that this question has drawn.
  const std::set<std::string>& used;
  std::string& material;
  bool may_repeat = false;  ///< A teacher's own material may be too little for a sheet.

  /// Whether a question may be about this material. `identity` tells it from any other.
  [[nodiscard]] bool takes(std::string identity) const;
  [[nodiscard]] std::optional<Rule> rule(bool is_typed = false) const;
  [[nodiscard]] std::optional<Subject> subject(const std::vector<std::string>& criteria) const;
  [[nodiscard]] std::optional<std::string> graph() const;
  /// The sentence that says how predicates are evaluated.
  [[nodiscard]] Sentence evaluation() const;

  template <class Item>
  [[nodiscard]] Item form(const std::vector<Item>& forms) const {
    return forms[facet % forms.size()];
  }
};

using Maybe = std::optional<Exercise>;

/// Ends the question with lettered options, of which the one at `right` is the answer.
void offer(Exercise& exercise, const std::vector<std::string>& options, std::size_t right);
/// "MC/DC (each condition …)"
std::string explained(const std::string& criterion);

Maybe ask_truth_table(const QuestionDraft& draft);
Maybe ask_determination(const QuestionDraft& draft);
Maybe ask_suite(const QuestionDraft& draft);
Maybe ask_pairs(const QuestionDraft& draft);
Maybe ask_infeasible(const QuestionDraft& draft);
Maybe ask_subsumption(const QuestionDraft& draft);

Maybe ask_inputs(const QuestionDraft& draft);
Maybe ask_coverage(const QuestionDraft& draft);
Maybe ask_no_assertions(const QuestionDraft& draft);

Maybe ask_prime_paths(const QuestionDraft& draft);
Maybe ask_edge_pairs(const QuestionDraft& draft);
Maybe ask_du_pairs(const QuestionDraft& draft);
Maybe ask_tours(const QuestionDraft& draft);

Maybe ask_mutant_kind(const QuestionDraft& draft);
Maybe ask_kill(const QuestionDraft& draft);
Maybe ask_score(const QuestionDraft& draft);
Maybe ask_better_suite(const QuestionDraft& draft);
Maybe ask_propagation(const QuestionDraft& draft);

}  // namespace logicov::teaching
