// Tells whether the source still behaves as a test recorded it, and says how it differs.
#pragma once

#include "model/test.h"
#include "model/unit.h"
#include "project/keeping/ledger.h"
#include "project/keeping/revision.h"

namespace logicov::project {

/// A digest of all that a run showed. The names of things play no part in it.
std::uint32_t behaviour_of(const Expectations& expected);

/// The same for what that leaves out.
std::uint32_t details_of(const Unit& unit, const Expectations& expected);

/// A sentence for each assertion of `old` that no longer holds in `now`, unless the user has corrected it in
/// `mine`. If all still hold, a sentence for each effect that is new.
std::vector<std::string> broken_in(const Unit& unit, const TestLedger::Entry& old,
                                   const TestLedger::Entry& now, const Statements& mine);

}  // namespace logicov::project
