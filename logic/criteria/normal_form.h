// Ammann and Offutt's criteria over a minimal DNF of the predicate.
//
// A unique true point of an implicant makes it true and all the others false. A near false point of a
// literal makes the predicate false, and flipping that literal alone would make its implicant true.
#pragma once

#include <vector>

#include "model/predicate.h"
#include "model/requirement.h"

namespace logicov::logic {

/// Past either limit, these criteria throw `InputError`.
inline constexpr std::size_t kMaxImplicants = 256;
inline constexpr std::size_t kMaxNormalFormRequirements = 10'000;

std::vector<Requirement> implicants_true(const Predicate& predicate);
std::vector<Requirement> multiple_unique_true_points(const Predicate& predicate);
std::vector<Requirement> corresponding_points(const Predicate& predicate);
std::vector<Requirement> multiple_near_false_points(const Predicate& predicate);
/// The last three together.
std::vector<Requirement> all_points(const Predicate& predicate);

}  // namespace logicov::logic
