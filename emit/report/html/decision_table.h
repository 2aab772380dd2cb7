// One decision: its numbered rows with their tests, and which rows are each condition's pair.
#pragma once

#include <span>

#include "emit/report/html/test_listings.h"

namespace logicov::emit::html {

/// `requirements` are all those of the unit's decision number `index`.
std::string decision_table(const stored::Unit& unit, std::size_t index,
                           std::span<const stored::Requirement* const> requirements, TestListings& listings);

}  // namespace logicov::emit::html
