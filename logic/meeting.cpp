#include "logic/meeting.h"

#include <algorithm>
#include <set>

#include "logic/rows.h"

namespace logicov::logic {
namespace {

/// Whether one completion of `minors` lies in both of the way's sets, given each side's major letter.
class CommonCompletion {
 public:
  CommonCompletion(const Way& way, const Row& first, const Row& second, ClauseIndex major)
      : a_(way.sets[0]), b_(way.sets[1]), first_(first), second_(second), major_(major) {}

  bool exists(RowSet::NodeIndex a, RowSet::NodeIndex b) {
    if (a == RowSet::kNone || b == RowSet::kNone) return false;
    if (a == RowSet::kAll && b == RowSet::kAll) return true;
    const ClauseIndex clause = std::min(top(a_, a), top(b_, b));
    const auto follow = [&](char for_a, char for_b) {
      return exists(step(a_, a, clause, for_a), step(b_, b, clause, for_b));
    };
    if (clause == major_) return follow(first_[clause], second_[clause]);
    const char letter = first_[clause] != kNoValue ? first_[clause] : second_[clause];
    if (letter != kNoValue) return follow(letter, letter);
    return tried_.emplace(a, b).second && (follow(kTrue, kTrue) || follow(kFalse, kFalse));
  }

 private:
  static ClauseIndex top(const RowSet& set, RowSet::NodeIndex at) {
    return at == RowSet::kAll ? ~ClauseIndex{0} : set.nodes[at].clause;
  }

  static RowSet::NodeIndex step(const RowSet& set, RowSet::NodeIndex at, ClauseIndex clause, char letter) {
    if (top(set, at) != clause) return at;
    return letter == kTrue ? set.nodes[at].if_true : set.nodes[at].if_false;
  }

  const RowSet& a_;
  const RowSet& b_;
  const Row& first_;
  const Row& second_;
  ClauseIndex major_;
  std::set<std::pair<RowSet::NodeIndex, RowSet::NodeIndex>> tried_;
};

std::vector<std::size_t> fitting(const Requirement& requirement, const RowSet& set,
                                 std::span<const Row> rows) {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (fits(requirement, set, rows[index])) indices.push_back(index);
  }
  return indices;
}

}  // namespace

bool fits(const Requirement& requirement, const RowSet& set, const Row& row) {
  return (!requirement.major || row[*requirement.major] == kTrue || row[*requirement.major] == kFalse) &&
         contains(set, row);
}

bool pairs(const Requirement& requirement, const Way& way, const Row& first, const Row& second) {
  if (!way.same_minors) return true;
  if (first.find(kUndecided) != Row::npos || second.find(kUndecided) != Row::npos) return false;
  const ClauseIndex major = requirement.major.value();
  for (ClauseIndex clause = 0; clause < first.size(); ++clause) {
    const bool both_valued = first[clause] != kNoValue && second[clause] != kNoValue;
    if (clause != major && both_valued && first[clause] != second[clause]) return false;
  }
  return CommonCompletion(way, first, second, major).exists(way.sets[0].root, way.sets[1].root);
}

std::vector<Witness> witnesses(const Requirement& requirement, std::span<const Row> rows, std::size_t limit) {
  std::vector<Witness> found;
  for (const Way& way : requirement.ways) {
    const std::vector<std::size_t> firsts = fitting(requirement, way.sets[0], rows);
    if (firsts.empty()) continue;
    const bool is_pair = way.sets.size() == 2;
    const std::vector<std::size_t> seconds = is_pair ? fitting(requirement, way.sets[1], rows) : Witness{};
    for (const std::size_t first : firsts) {
      if (!is_pair) found.push_back({first});
      for (const std::size_t second : seconds) {
        if (found.size() < limit && pairs(requirement, way, rows[first], rows[second])) {
          found.push_back({first, second});
        }
      }
      if (found.size() >= limit) return found;
    }
  }
  return found;
}

}  // namespace logicov::logic
