// The tests that a user has, built with mutants, and what they make of each one.
#pragma once

#include "measure/confinement.h"
#include "measure/ctest.h"
#include "measure/trace.h"

namespace logicov::measure {

class UserProgram {
 public:
  /// Runs it as it is, and then as its mutants will be run. Throws `InputError` if it fails either time.
  /// `seconds` is the limit of a mutant's run, if the user has set one.
  UserProgram(TestCommand command, Confinement confinement, std::optional<double> seconds);

  /// Throws `InputError` unless it still passes with no mutant.
  void check_unharmed() const;

  [[nodiscard]] const Traces& traces() const { return traces_; }
  [[nodiscard]] bool has_named_tests() const { return !gtests_.empty(); }
  [[nodiscard]] bool is_exclusive() const { return command_.is_exclusive; }

  /// What a report calls a test that has this name in the traces.
  [[nodiscard]] std::string name_of(const std::string& test) const;

  struct Result {
    std::vector<std::string> failed;  ///< As a report calls them.
    std::optional<Kill> kill;
    bool is_whole = true;  ///< All the tests ran.
  };

  /// Runs `tests`, as the traces call them, with a mutant switched on. Any thread may call this.
  [[nodiscard]] Result run(Key mutant, const std::vector<std::string>& tests) const;

 private:
  [[nodiscard]] BuildFolder::Outcome start(std::vector<std::string> environment, double seconds,
                                           bool is_confined) const;

  TestCommand command_;
  Confinement confinement_;
  Traces traces_;
  std::string title_;             ///< For messages.
  double seconds_ = 0;            ///< The limit of a mutant's run.
  std::set<std::string> gtests_;  ///< The names of its tests, if it has GoogleTest.
};

}  // namespace logicov::measure
