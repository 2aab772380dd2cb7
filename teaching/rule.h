// A predicate that a question is about, and the criteria's view of its rows.
#pragma once

#include "logic/criterion.h"
#include "logic/expression/question.h"
#include "logic/table/views.h"

namespace logicov::teaching {

inline constexpr std::size_t kMaxRuleClauses = 5;

struct Rule {
  std::string story;       ///< The sentence that leads up to it.
  std::string expression;  ///< Over Boolean names.
  std::string typed;       ///< The same with comparisons, if it has any whose types are known.
  std::vector<std::pair<std::string, std::string>> legend;  ///< The clauses that letters stand for.
};

/// Gives each clause that is more than a name a letter.
Rule rule_of(std::string story, const Formula& formula, std::vector<Clause> clauses);

/// Rows are complete, unless they come from `seen`.
class RowJudge {
 public:
  /// Throws `InputError` unless the expression has up to `kMaxRuleClauses` clauses, all of them names.
  RowJudge(const std::string& expression, bool short_circuits);

  [[nodiscard]] const logic::Question& question() const { return question_; }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] bool result(const Row& row) const;
  /// Whether a row has one letter for each condition that a compiler would see.
  [[nodiscard]] bool is_plain() const;

  /// With a dash for each clause that is skipped.
  [[nodiscard]] Row seen(const Row& row) const;
  /// Each row as it is seen, once.
  [[nodiscard]] std::vector<Row> seen_rows() const;
  /// A row that is `row`, or is seen as it.
  [[nodiscard]] std::optional<Row> completed(const Row& row) const;

  struct Finding {
    Requirement requirement;
    std::vector<std::vector<Row>> witnesses;  ///< As they are seen.
    std::optional<Row> half;                  ///< If there is none: a row that only lacks a partner.
  };
  /// What `suite` has for each feasible requirement of the criterion.
  [[nodiscard]] std::vector<Finding> findings(const std::string& criterion,
                                              const std::vector<Row>& suite) const;
  [[nodiscard]] bool meets(const std::string& criterion, const std::vector<Row>& suite) const;
  /// "no pair shows `b`: TFT has no partner"
  [[nodiscard]] std::string gap(const Finding& finding) const;

 private:
  logic::Question question_;
  bool short_circuits_;
  logic::Views evaluated_;
  logic::Views textbook_;
  std::vector<Row> rows_;
};

}  // namespace logicov::teaching
