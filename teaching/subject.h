// A function that a question is about.
#pragma once

#include "model/random.h"
#include "teaching/engine.h"

namespace logicov::teaching {

struct Excerpt {
  std::string source;
  std::string function;
};

/// Whether it takes from one to six integers, and returns one.
bool is_askable(const Unit& unit, const Function& function);

class Subject {
 public:
  Subject(const Engines& engines, Excerpt excerpt, const std::vector<std::string>& criteria);

  [[nodiscard]] const Excerpt& excerpt() const { return excerpt_; }
  [[nodiscard]] const Unit& unit() const { return specimen_->unit(); }
  [[nodiscard]] FunctionId id() const { return id_; }
  [[nodiscard]] const Function& function() const { return unit().functions[id_]; }
  [[nodiscard]] const Requirement& requirement(std::size_t index) const {
    return specimen_->requirements()[index];
  }
  /// Those of a criterion: all of them, or only the function's own.
  [[nodiscard]] std::vector<std::size_t> requirements(std::string_view criterion, bool only_own) const;
  /// Throws `InputError` if there is none with this id.
  [[nodiscard]] std::size_t requirement_called(const std::string& id) const;
  [[nodiscard]] MutantId mutant_of(std::size_t index) const {
    return unit().probes[requirement(index).probe].mutant;
  }

  [[nodiscard]] Specimen::Outcome run(const Arguments& arguments, Version version = {}) const {
    return specimen_->run(id_, arguments, version);
  }
  [[nodiscard]] Fate fate(const Arguments& arguments, std::size_t index) const {
    return specimen_->fate(id_, arguments, mutant_of(index));
  }
  [[nodiscard]] Specimen::Solution solve(const std::vector<std::size_t>& wanted) const {
    return specimen_->solve(id_, wanted);
  }
  /// Those of `wanted` that no call with a result meets.
  [[nodiscard]] std::vector<std::size_t> unmet(const Calls& calls, std::vector<std::size_t> wanted) const;

  /// Up to `count` different calls that have a result, with values near the source's constants.
  [[nodiscard]] Calls samples(Random& random, std::size_t count) const;
  [[nodiscard]] bool accepts(std::size_t parameter, std::int64_t value) const;

  /// "(3, true)"
  [[nodiscard]] std::string tuple_text(const Arguments& arguments) const;
  [[nodiscard]] std::string call_text(const Arguments& arguments) const {
    return function().name + tuple_text(arguments);
  }
  [[nodiscard]] std::string result_text(const Specimen::Outcome& outcome) const;

 private:
  [[nodiscard]] const Type& type_of(std::size_t parameter) const {
    return unit().types[function().parameters[parameter].type];
  }

  Excerpt excerpt_;
  std::shared_ptr<Specimen> specimen_;
  FunctionId id_{};
};

}  // namespace logicov::teaching
