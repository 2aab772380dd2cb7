// Makes a new plan from one of the corpus, by changing what its run read.
#pragma once

#include "solver/search/corpus.h"

namespace logicov::solver {

/// How a plan was changed. Statistics count each rule's plans, and how many of them were of use.
enum class MutationRule : std::uint8_t {
  change_values,
  match_text,
  remove_elements,
  insert_elements,
  insert_text,
  edit_text,
  complete_text,
  insert_run,
  split_element,
  splice_array,
  edit_stub_script,
  edit_calls,
  copy_calls,
  repeat_call,
  reuse_objects,
  take_object,
  fail_allocation,
  edit_reads,
  edit_interrupts,
  edit_rounds,
  use_example,
};
inline constexpr std::array kMutationRuleNames{
    "change values",    "match text",      "remove elements",     "insert elements", "insert text",
    "edit text",        "complete text",   "insert run",          "split element",   "splice array",
    "edit stub script", "edit calls",      "copy calls",          "repeat call",     "reuse objects",
    "take object",      "fail allocation", "edit register reads", "edit interrupts", "edit rounds",
    "use example"};

class Mutator {
 public:
  /// Unless it `may_force`, state that the unit looks after is changed only through calls.
  Mutator(Corpus& corpus, const FunctionIndex& function_index, const Entry& parent, bool may_force);

  /// The plan is valid until the next one is made, and may be changed. Its memory is used again.
  Plan& next();
  /// The parent's calls, and then one of `function` on the objects that those have made.
  Plan& continued_with(FunctionId function);
  /// The last rule that `next` applied.
  [[nodiscard]] MutationRule rule() const { return rule_; }

 private:
  // These leave the parent's slots valid.
  /// Returns false if the slots are no longer valid.
  bool change_value();
  void change_number(const machine::Slot& slot);
  void change_pointer(const machine::Slot& slot);
  /// Returns true if it has changed the length of a text, after which the slots are not valid.
  bool satisfy_comparison();
  /// Returns false unless a text has the number `from`.
  bool replace_digits(std::int64_t from, std::int64_t to);

  /// Returns false unless bytes in a row, at or before the slot `start`, spell `from` in either order.
  bool replace_bytes(std::size_t start, const machine::Comparison& comparison, Word from, Word to);

  // These may not, so one comes last, if at all.
  void change_structure();
  void edit_array();
  bool shift(std::uint32_t object, std::uint64_t at, std::int64_t count);
  void write_text(std::uint32_t object, std::uint64_t at, const std::string& text);
  void write_literal(std::uint32_t object, std::uint64_t at);
  void edit_text();
  std::string new_tokens(const std::string& own);
  void vary_arguments(std::size_t position);
  void match_text();
  void edit_script();
  void add_call_back(FunctionId stub, std::size_t answer, std::uint32_t parameter);
  void edit_calls();
  void add_call();
  /// Repeats a few calls from `begin` on, with other values.
  void copy_calls(std::size_t begin);
  /// Gives the call at `position` an object that another plan has built, or a second one like one of its own.
  void take_object(std::size_t position);
  void edit_reads(const machine::StubUse& use);
  void edit_rounds();

  void set(const machine::Slot& slot, Value value) { machine::set_value(unit_, plan_, slot, value); }
  [[nodiscard]] Value get(const machine::Slot& slot) const {
    return machine::value_in(program_, plan_, slot);
  }
  /// At most `count` slots, as far as bytes follow each other.
  [[nodiscard]] std::vector<machine::Slot> bytes_from(const machine::Slot& first, std::size_t count) const;
  Value new_number(const Place& place, Word from);

  Corpus& corpus_;
  const machine::Program& program_;
  const Unit& unit_;
  Random& random_;
  const Entry& parent_;
  const FunctionIndex::Facts& facts_;
  bool may_force_;
  bool has_stubs_for_waits_;  ///< And the parent needs no derived copy.
  std::vector<machine::Slot> numbers_;
  std::vector<machine::Slot> pointers_;
  std::vector<machine::Slot> elements_;  ///< The slots in arrays that may change their length.
  std::vector<machine::Slot> letters_;   ///< Those of them that hold a `char`.
  std::vector<machine::Comparison> one_sided_;
  Plan plan_;
  MutationRule rule_ = MutationRule::change_values;
};

/// Where the last call gets one object twice, the second becomes an equal one of its own. Returns false if
/// not.
bool separate_objects(Plan& plan);

/// Gives the call at `position` the objects and results that the other calls work on, where types allow.
void share_arguments(const Unit& unit, Plan& plan, std::size_t position);

}  // namespace logicov::solver
