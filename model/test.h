// A plan with what its run showed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/plan.h"
#include "model/row.h"

namespace logicov::inline model {

/// A row that a probe reported.
struct Event {
  ProbeId probe{};
  Row row;

  friend auto operator<=>(const Event&, const Event&) = default;
};

struct Observation {
  Place place;
  Value value;
  std::string text;  ///< Of a string.
  bool is_decisive =
      false;  ///< It tells a mutant from the original, so no limit may keep it out of the test.
};

/// The bytes of a number or a text that an adapter noted, or nothing if a test cannot rely on them.
using Note = std::optional<std::string>;

struct CallResult {
  std::vector<Observation> returned;  ///< The scalars of the result.
  std::vector<Observation> pointee;   ///< What a returned pointer to new memory points to.
  /// The result's form and then each changeable argument's, depth first. A sequence starts with its length.
  std::vector<Note> notes;
};

struct StubLog {
  struct Argument {
    std::uint32_t call = 0;
    std::uint32_t parameter = 0;
    Observation observed;
  };
  FunctionId stub{};
  std::uint32_t calls = 0;
  std::uint32_t calls_at_end = 0;   ///< Once the test's objects have been destroyed.
  std::vector<Argument> arguments;  ///< Of the first few calls.
  bool is_decisive = false;         ///< Even no calls are worth an assertion.
};

/// A value that an effect has. Integers are widened to 64 bits.
struct Operand {
  enum class Kind : std::uint8_t {
    any,  ///< A test cannot assert it.
    number,
    real,      ///< `bits` are those of a `double`.
    text,      ///< What a pointer points to.
    elements,  ///< Likewise.
    fields,    ///< Likewise; see `logged_fields`.
  };

  Kind kind = Kind::any;
  std::uint64_t bits = 0;
  bool is_unsigned = false;  ///< Of a variable argument.
  std::string text;
  std::vector<std::optional<std::uint64_t>> parts;

  static Operand of(std::optional<std::uint64_t> bits) {
    return bits ? Operand{Kind::number, *bits} : Operand{};
  }

  friend bool operator==(const Operand&, const Operand&) = default;
};

/// A write to a register, a piece of assembly or a call of a stub.
struct Effect {
  FunctionId stub{};
  std::vector<Operand> operands;         ///< The value written, the inputs or the arguments.
  std::optional<std::uint64_t> address;  ///< Of a register whose name does not say it.
  std::uint32_t times = 1;               ///< In a row.

  friend bool operator==(const Effect&, const Effect&) = default;
};

struct EffectLog {
  /// A driver has little else to show, so its lists may be longer.
  static constexpr std::size_t kMaxListed = 24;
  static constexpr std::size_t kMaxListedOfDriver = 100;

  std::vector<Effect> listed;
  std::uint64_t more = 0;  ///< How many came after those.

  /// The listed effects, each as often as it happened.
  [[nodiscard]] std::vector<const Effect*> one_by_one() const {
    std::vector<const Effect*> effects;
    for (const Effect& effect : listed) effects.insert(effects.end(), effect.times, &effect);
    return effects;
  }

  friend bool operator==(const EffectLog&, const EffectLog&) = default;
};

/// How the last call of a test ends.
enum class Ending {
  returns,
  exits,
  aborts,
  throws,
  loops,  ///< The test leaves it in an endless loop.
};

/// What a test asserts.
struct Expectations {
  std::vector<CallResult> results;                 ///< For each call.
  std::vector<std::vector<Observation>> contents;  ///< For each object, what the calls wrote.
  std::vector<StubLog> stubs;
  std::optional<int> error_number;  ///< `errno`, if the calls use it.
  Ending ending = Ending::returns;
  int exit_status = 0;  ///< Or an index into the unit's exception types, past which it is any other.
  std::optional<EffectLog> effects;  ///< In their order, if the test asserts that.
  /// The same where the suite has a derived copy, which sees writes to registers even if this test needs
  /// none.
  std::optional<EffectLog> effects_in_copy;
  bool needs_hooks = false;  ///< The run has used hardware, which only a derived copy can play.
  std::size_t queries = 0;   ///< How many of the last results come from `add_queries`.
};

/// Why a test is in the suite: a row of its run serves a requirement.
struct Purpose {
  std::size_t requirement = 0;
  Row row;
  std::optional<std::size_t> partner;  ///< The test with the other row of a pair.
  std::string given_partner;           ///< Or else the user's own.
};

/// A change of the source that makes a test fail.
struct DetectedChange {
  std::string original;
  std::string replacement;  ///< Empty if the statement is deleted.

  friend bool operator==(const DetectedChange&, const DetectedChange&) = default;
};

/// Where a test has been seen to pass.
enum class Ran { in_interpreter, on_host, on_target };

struct Test {
  Plan plan;
  Expectations expected;
  std::vector<Purpose> purposes;
  bool touches_hidden_state = false;  ///< It uses a static local, which no test can reset.
  bool leaks = false;                 ///< The unit allocates memory that nothing in the test frees.
  bool differs_on_host = false;       ///< It holds for the unit's target, and would not on this machine.
  Ran ran = Ran::in_interpreter;
  std::vector<bool> over_aligned;           ///< For each object: is it accessed as a stricter type?
  std::size_t checks = 0;                   ///< How many of the last calls only look at an object's state.
  std::string name;                         ///< If it has one from an earlier run.
  std::vector<std::string> specifications;  ///< The ids that the user gave it.
  std::vector<std::string> broken;          ///< What its text expects, though that no longer holds.
  std::optional<DetectedChange> detects;    ///< It is in the suite for that, if for nothing else.

  [[nodiscard]] FunctionId focus() const { return plan.calls[plan.calls.size() - 1 - checks].function; }
};

/// Whether the test can fail other than by a crash.
bool asserts_something(const Unit& unit, const Test& test);

/// The same for two tests whose last calls, and the looks after them, end in all the same values.
std::string outcome_of(const Test& test);

}  // namespace logicov::inline model
