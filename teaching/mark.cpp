#include "teaching/mark.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace logicov::teaching {

double share_of(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::size_t>(whole, 1));
}

double share_of_list(std::size_t wrong, std::size_t missing, std::size_t right) {
  return std::max(0.0, 1 - share_of(std::max(wrong, missing), right));
}

Mark Mark::less_gaps(std::vector<std::string> gaps, std::size_t total) {
  return {1 - share_of(gaps.size(), total), std::move(gaps)};
}

void Mark::add(std::string remark, std::string reason) {
  reasons.resize(remarks.size());
  remarks.push_back(std::move(remark));
  reasons.push_back(std::move(reason));
}

void Mark::add_slips(const std::vector<std::string>& slips, std::size_t items) {
  // A slip that has left a gap has been paid for.
  share = std::min(share, share_of(items, items + slips.size()));
  remarks.insert(remarks.begin(), slips.begin(), slips.end());
  reasons.insert(reasons.begin(), slips.size(), "");
}

void Mark::hold_to_limit(std::size_t tests, std::size_t limit) {
  if (limit == 0 || tests <= limit) return;
  share *= share_of(limit, tests);
  remarks.push_back(fmt::format("{} tests are more than the {} allowed", tests, limit));
}

double Mark::score(unsigned points) const {
  return std::floor(share * points * 100 + 1e-6) / 100;
}

std::string Mark::feedback(bool gives_reasons) const {
  constexpr std::size_t kShown = 4;
  std::vector<std::string> shown;
  for (std::size_t index = 0; index < std::min(remarks.size(), kShown); ++index)
    shown.push_back(remarks[index] + (gives_reasons && index < reasons.size() && !reasons[index].empty()
                                          ? ": " + reasons[index]
                                          : ""));
  if (remarks.size() > kShown) shown.push_back(fmt::format("and {} more", remarks.size() - kShown));
  return shown.empty() ? "right" : fmt::to_string(fmt::join(shown, "; "));
}

}  // namespace logicov::teaching
