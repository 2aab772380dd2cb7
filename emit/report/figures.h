// The figures of a stored report: its criteria, and beside them statements and decisions.
#pragma once

#include <span>

#include "emit/report/stored.h"

namespace logicov::emit::stored {

struct Measure {
  std::string key;
  std::string title;
  std::string definition;
  bool is_main = false;  ///< It is shown for each file and function too.
};

/// The first is that of the headline.
std::vector<Measure> measures_of(const Json& report, std::span<const Unit> units);

/// By the keys of the measures.
using Figures = std::map<std::string, Tally>;

Figures figures_of(std::span<const Unit> units);
std::map<std::string, Figures> figures_by_function(const Unit& unit);

/// The names of the unit's functions that the run was not about.
std::vector<std::string> functions_left_out(const Unit& unit);

/// The first measure as a sentence without its full stop.
std::string headline_of(const Json& report, std::span<const Unit> units);

}  // namespace logicov::emit::stored
