// A requirement constrains the rows that a probe reports. This restates it over the tests of an
// expression, so that its candidates can be counted and chosen without listing them.
#pragma once

#include <map>
#include <vector>

#include "logic/table/inputs.h"
#include "logic/table/views.h"

namespace logicov::logic {

/// What rules out every candidate of a requirement, if anything does.
enum class Hindrance { none, structure, repeats, values, assumptions };

struct Candidates {
  Diagram set = Diagram::never;  ///< Allowed points, or pairs of them.
  bool are_pairs = false;
  /// Where the two tests of a pair are chosen freely: a suite meets the requirement exactly if it has a
  /// point in each of these. Empty for pairs that must share their minor clauses.
  std::vector<Diagram> demands;
  Hindrance hindrance = Hindrance::none;
};

class CandidateFinder {
 public:
  CandidateFinder(Inputs& inputs, const Views& views)
      : inputs_(inputs), space_(inputs.space()), views_(views) {}

  Candidates candidates(const Requirement& requirement);

 private:
  class Walk;
  /// Where a letter of a view is false, where it is true, and whether it is always one or the other.
  struct Letter {
    Diagram if_false;
    Diagram if_true;
    bool is_total;
  };
  struct Placed {
    Diagram reached;
    std::vector<Letter> letters;
  };

  const Placed& placed(ProbeId probe);
  Diagram fitting(ProbeId probe, Diagram rows, std::optional<ClauseIndex> major);
  Diagram linked(const Requirement& requirement, const Way& way);
  Diagram within(Diagram set, bool are_pairs, Diagram points);

  Inputs& inputs_;
  Space& space_;
  const Views& views_;
  std::map<ProbeId, Placed> placed_;
};

}  // namespace logicov::logic
