// The tests of a unit where its tables name them, each with its inputs and its expected values.
#pragma once

#include "emit/report/stored.h"

namespace logicov::emit::html {

class TestListings {
 public:
  explicit TestListings(const stored::Unit& unit) : unit_(unit) {}

  /// A long test is listed once, and is a link to there from then on. Of one of the user's own, only the name
  /// is known.
  std::string show(const std::string& name);
  /// The first few of the user's own tests.
  static std::string names(const std::vector<std::string>& tests);

 private:
  const stored::Unit& unit_;
  std::map<std::string, std::string> anchors_;  ///< Of the long tests that have been listed.
};

}  // namespace logicov::emit::html
