// An expression under one criterion, as the logic layer sees it.
#pragma once

#include <algorithm>

#include "logic/meeting.h"
#include "logic/table/views.h"

namespace logicov {

class Subject {
 public:
  Subject(std::string_view expression, std::string_view criterion)
      : question_(logic::pose({logic::parse_expression(expression)}, {})),
        views_(question_, logic::criterion_named(criterion).reading),
        requirements_(views_.requirements(logic::criterion_named(criterion))) {}

  [[nodiscard]] const logic::Question& question() const { return question_; }
  [[nodiscard]] const std::vector<Requirement>& requirements() const { return requirements_; }

  /// How many requirements `tests` meet.
  [[nodiscard]] std::size_t met(const std::vector<Row>& tests) const {
    return std::ranges::count_if(requirements_, [&](const Requirement& requirement) {
      std::vector<Row> reported;
      for (const Row& test : tests) {
        if (const auto row = views_.observe(requirement.probe, test)) reported.push_back(*row);
      }
      return logic::is_met(requirement, reported);
    });
  }

  [[nodiscard]] bool is_met_by(const std::vector<Row>& tests) const {
    return met(tests) == requirements_.size();
  }

 private:
  logic::Question question_;
  logic::Views views_;
  std::vector<Requirement> requirements_;
};

}  // namespace logicov
