// Compares a mutant with its original from one meeting to the next, so that no loop has to be unrolled and no
// callee has to be known.
//
// A meeting is a call, an access that others can see, or the start or end of a round of a loop. The original
// runs first. The mutant must come to the same meetings with the same operands and the same memory, and then
// goes on with whatever the original got there. If it always does, the two are the same by induction on the
// meetings.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "solver/symbolic/open_world.h"

namespace logicov::solver {

class Lockstep {
 public:
  /// The kind of a meeting, and a number that tells meetings of that kind apart.
  using Label = std::pair<machine::Code, std::uint32_t>;

  Lockstep(TraceRecorder& recorder, OpenWorld& world)
      : recorder_(recorder), terms_(recorder.terms), world_(world) {}

  void turn_to_mutant() { next_ = 0; }
  [[nodiscard]] bool is_at_mutant() const { return next_.has_value(); }

  /// Returns false if the mutant has come to a meeting that the original has not.
  bool meet(Label label, const State& state, std::span<const Term> operands);
  /// The original goes on from its last meeting.
  void go_on(const State& state, std::vector<Term> results);
  /// So does the mutant. Returns false if no run does.
  bool resume(State& state, std::vector<Term>& results);

  /// Comes before each other load or store.
  void access(const State& state, Term address, Access access, bool writes);
  /// The mutant may branch on a value that is perhaps unset only where the original does.
  void branch_on_unset(const State& state, Term condition);
  /// The mutant does something that cannot be compared.
  void give_up_at(const State& state);

  /// After both have run: whether they can be told apart.
  Term differs();

 private:
  struct Meeting {
    Label label;
    State state;
    std::vector<Term> operands;
    std::size_t writes = 0;  ///< How many of the original's come before it.
    std::optional<State> state_after;
    std::vector<Term> results;
  };

  struct Place {
    Term address{};
    Access access;
  };

  Term memory_differs(const Meeting& meeting, const State& state);

  TraceRecorder& recorder_;
  Terms& terms_;
  OpenWorld& world_;
  std::vector<Meeting> meetings_;
  std::optional<std::size_t> next_;  ///< The mutant's next meeting.
  std::vector<Place> original_writes_;
  std::vector<Place> mutant_writes_;
  /// By the number of meetings before them, and by their size: the original's addresses, with their guards.
  std::map<std::pair<std::size_t, unsigned>, std::vector<std::pair<Term, Term>>> accesses_;
  std::set<Term> unset_conditions_;
  Term differs_ = Term::no;
};

}  // namespace logicov::solver
