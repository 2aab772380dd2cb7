// Proves requirements infeasible, for all inputs and with no bound.
#pragma once

#include <map>

#include "solver/search/level.h"
#include "solver/search/progress.h"

namespace logicov::solver {

class Prover {
 public:
  /// If it `writes_scripts`, each proof is also given in SMT-LIB.
  Prover(const machine::Program& program, Progress& progress, bool writes_scripts)
      : program_(program), progress_(progress), writes_scripts_(writes_scripts) {}

  /// Tries the open requirements of `function`, unless an earlier round has shown that to be in vain.
  Turn prove(FunctionId function, const Level& level);

  /// Why `requirement` could not be proved infeasible, as far as is known.
  [[nodiscard]] Reason obstacle(std::size_t requirement) const;

 private:
  class Attempt;

  struct Record {
    bool is_final = false;  ///< Trying harder would give the same answer.
    Reason obstacle;
  };

  std::vector<std::vector<std::size_t>> candidates(FunctionId function);

  const machine::Program& program_;
  Progress& progress_;
  bool writes_scripts_;
  std::map<std::size_t, Record> records_;
};

}  // namespace logicov::solver
