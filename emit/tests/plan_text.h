// A plan as C++: the statements that set a test up, and expressions for its calls and its values.
#pragma once

#include <string>
#include <vector>

#include <map>
#include "emit/tests/names.h"
#include "emit/tests/style.h"
#include "model/test.h"

namespace logicov::emit {

using Lines = std::vector<std::string>;

class PlanText {
 public:
  /// Only the plan of `test` needs to be set.
  PlanText(const Names& names, const Test& test, Framework framework = Framework::gtest);

  /// Declares and fills the objects, sets the globals, and scripts the stubs.
  [[nodiscard]] Lines set_up() const;
  [[nodiscard]] std::string call(std::size_t index) const;
  /// A statement that makes a repeated call all but the last time.
  [[nodiscard]] std::string repetition(std::size_t index) const;
  /// Declares the arguments of a call that cannot be temporaries.
  [[nodiscard]] Lines preparation(std::size_t call) const;
  [[nodiscard]] const std::string& variable(std::size_t call, std::size_t argument) const {
    return variables_.at({call, argument});
  }

  /// The statement for a call whose result is an object, or is used later.
  [[nodiscard]] std::string declaration(std::size_t call) const;

  /// The call as a statement, without its semicolon.
  [[nodiscard]] std::string discarded(std::size_t call) const;

  /// What the mock that a call makes is told to expect and to answer.
  [[nodiscard]] Lines expectations(std::size_t call) const;

  /// The variable for the result of a call, and whether a later call uses it.
  [[nodiscard]] const std::string& result(std::size_t call) const { return results_[call]; }
  [[nodiscard]] bool is_used(std::size_t call) const { return is_result_used(plan_, call); }
  /// `set_up`, and then each call as a statement.
  [[nodiscard]] Lines statements() const;

  [[nodiscard]] const std::string& name(std::size_t object) const { return objects_[object].name; }
  /// A pointer to the start of an object.
  [[nodiscard]] std::string address(std::size_t object) const;
  [[nodiscard]] std::string place(std::size_t object, const Place& place) const;
  [[nodiscard]] std::string value(const Place& place, const Value& value) const;

  /// A place in what `base` is: an `element`, or if `is_pointer` one that it points to.
  [[nodiscard]] std::string place_in(const std::string& base, bool is_pointer, TypeId element,
                                     const Place& place) const;

  /// Every input as a name and a value, in the order in which a reader meets them.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> inputs() const;
  /// How the last call ends, in a few words: "returns 1". Empty if its result is no number.
  [[nodiscard]] std::string outcome() const;

 private:
  enum class Shape { single, array, heap, literal, mirror };
  struct Variable {
    std::string name;
    Shape shape = Shape::single;
  };

  void name_objects();
  [[nodiscard]] Shape shape_of(std::size_t object) const;
  [[nodiscard]] bool can_be_literal(std::size_t object) const;
  [[nodiscard]] std::optional<std::string> initialiser(std::size_t object) const;
  [[nodiscard]] std::string text_of(const Object& object) const;
  void declare(std::size_t object, Lines& lines) const;
  void script(const Script& script, Lines& lines) const;
  [[nodiscard]] std::string target_of(FunctionId stub, const Answer::Write& write) const;
  [[nodiscard]] std::string parameter_name(FunctionId stub, std::size_t index) const;
  [[nodiscard]] Place argument_place(std::size_t call, std::size_t index) const;

  [[nodiscard]] Lines results_in(const Script& script) const;

  // In adapter_text.cpp.
  [[nodiscard]] const Adapter* adapter_of(std::size_t call) const;
  void name_variables();
  [[nodiscard]] std::string argument(std::size_t call, std::size_t index) const;
  [[nodiscard]] std::string adapted_call(std::size_t call) const;

  const Names& names_;
  const Unit& unit_;
  const Test& test_;
  const Plan& plan_;
  Framework framework_;
  NamePool pool_;
  std::map<std::pair<std::size_t, std::size_t>, std::string> variables_;
  std::vector<Variable> objects_;
  std::vector<std::string> results_;
};

/// Whether GoogleMock stands in for the stub, which is a method of a mock.
bool is_mocked(const Unit& unit, FunctionId stub, Framework framework);

/// Whether `test` holds for `type`, or for a type of which it has a value inside.
bool has_inside(const Types& types, TypeId type, bool (*test)(const Type&));

}  // namespace logicov::emit
