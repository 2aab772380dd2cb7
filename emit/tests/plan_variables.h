// Names the local variables of a test: its objects, the results of its calls, and the arguments that need
// one.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "emit/tests/names.h"
#include "emit/tests/storage.h"

namespace logicov::emit {

struct ObjectVariable {
  std::string name;
  Storage storage = Storage::single;
};

class PlanVariables {
 public:
  PlanVariables(const Names& names, const Test& test);

  [[nodiscard]] const ObjectVariable& object(std::size_t index) const { return objects_[index]; }
  /// Empty if the call returns a plain number, which is asserted without a variable.
  [[nodiscard]] const std::string& result(std::size_t call) const { return results_[call]; }
  /// Only for an argument that its adapter marks `is_named`.
  [[nodiscard]] const std::string& argument(std::size_t call, std::size_t index) const {
    return arguments_.at({call, index});
  }
  /// These names and the unit's, which any further variable must avoid.
  [[nodiscard]] const NamePool& pool() const { return pool_; }

 private:
  void name_objects(const Names& names, const Plan& plan);
  void name_results(const Unit& unit, const Plan& plan);
  void name_arguments(const Unit& unit, const Plan& plan);

  NamePool pool_;
  std::vector<ObjectVariable> objects_;
  std::vector<std::string> results_;
  std::map<std::pair<std::size_t, std::size_t>, std::string> arguments_;
};

}  // namespace logicov::emit
