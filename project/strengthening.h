// Has the new tests of a unit made stronger. That takes a second compilation, which has the unit's mutants,
// so that the search and the proofs pay nothing for them.
#pragma once

#include "frontend/driver/source.h"
#include "logic/criterion.h"
#include "project/group_search.h"

#include <functional>
#include <span>
#include <vector>

namespace logicov::project {

struct Strengthening {
  frontend::Source source;
  logic::Criteria criteria;
  std::function<logic::Derivation(const Unit&)> derivation;
  std::function<std::string(FunctionId)> fingerprint;  ///< In the report's unit.
  const SearchSetting& setting;

  /// The tests that take the place of `tests`. All plans are for `report`. Tests that cannot be worked on
  /// stay as they are, and its unit gets a note.
  std::vector<StoredTest> run(Report& report, std::vector<solver::NewTest> tests,
                              std::span<const StoredTest> earlier) &&;
};

}  // namespace logicov::project
