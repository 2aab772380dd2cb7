// The mark of one answer.
#pragma once

#include <string>
#include <vector>

namespace logicov::teaching {

struct Mark {
  double share = 0;                  ///< Of the points. It is 1 only for a right answer.
  std::vector<std::string> remarks;  ///< What is wrong.
  bool is_unreadable = false;
  std::vector<std::string> reasons;  ///< Why, for the first of the remarks. These may give the answer away.

  /// Each remark is one of `total` things that is not so.
  static Mark less_gaps(std::vector<std::string> gaps, std::size_t total);

  void add(std::string remark, std::string reason);
  /// Each slip is one more item that is wrong, beside `items` others.
  void add_slips(const std::vector<std::string>& slips, std::size_t items);
  void hold_to_limit(std::size_t tests, std::size_t limit);

  /// Rounded down to hundredths.
  [[nodiscard]] double score(unsigned points) const;
  [[nodiscard]] std::string feedback(bool gives_reasons = true) const;
};

double share_of(std::size_t part, std::size_t whole);

/// The share of a list that has `wrong` members too many and `missing` too few, of `right`. A wrong member in
/// the place of a right one is one slip. Any further one cancels a right one, so that listing everything
/// earns little.
double share_of_list(std::size_t wrong, std::size_t missing, std::size_t right);

}  // namespace logicov::teaching
