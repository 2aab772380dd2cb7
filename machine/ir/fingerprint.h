// Digests of what a function does, which stay the same when only other parts of its source change.
#pragma once

#include <map>
#include <string>

#include "machine/ir/program.h"

namespace logicov::machine {

class Fingerprints {
 public:
  explicit Fingerprints(const Program& program) : program_(program), unit_(program.unit) {}

  /// Of all the code and the data that a call may use. Lines count from the start of their function.
  std::string of(FunctionId function);

 private:
  /// One routine or one static object.
  struct Part {
    std::uint64_t digest = 0;
    std::vector<ObjectId> uses;
  };
  const Part& part(ObjectId id);
  [[nodiscard]] std::string name_of(ObjectId id) const;
  std::string describe(const Static& object, std::vector<ObjectId>& uses) const;
  std::string describe(const Routine& routine, std::vector<ObjectId>& uses) const;
  [[nodiscard]] std::string describe_extra(const Instruction& instruction) const;
  [[nodiscard]] std::string describe(ProbeId id) const;

  const Program& program_;
  const Unit& unit_;
  std::map<ObjectId, Part> parts_;
};

}  // namespace logicov::machine
