#include "solver/search/goals.h"
#include "solver/search/watching.h"

namespace logicov::solver {
namespace {

Term same(Terms& terms, Term a, Term b) {
  return terms.negate(terms.compute(machine::Op::bit_xor, a, b));
}

}  // namespace

Goals::Goals(const Unit& unit, Terms& terms, const Trace& trace) : unit_(unit), terms_(terms), trace_(trace) {
  for (const Passage& passage : trace.passages) passages_[passage.probe].push_back(&passage);
}

bool Goals::passes(ProbeId probe) {
  if (unit_.probes[probe].kind == ProbeKind::watch && !watched_.contains(probe)) {
    const Passage& passage = watched_[probe] = {
        probe, meets_watch(unit_, terms_, trace_, unit_.watches[unit_.probes[probe].watch])};
    if (passage.reached != Term::no) passages_[probe].push_back(&passage);
  }
  return passages_.contains(probe);
}

const Goals::Completion& Goals::completion_at(ProbeId probe) {
  Completion& completion = completions_[probe];
  while (completion.size() < unit_.letters_of(probe)) completion.push_back(terms_.variable(1));
  return completion;
}

/// Some passage reports a row of which `completion` is one, and in which the major clause has a value.
Term Goals::shows(const Requirement& requirement, const Completion& completion) {
  Term any = Term::no;
  if (!passes(requirement.probe)) return any;
  for (const Passage* passage : passages_.at(requirement.probe)) {
    Term here = passage->reached;
    for (std::size_t clause = 0; clause < completion.size(); ++clause) {
      const Letter& letter = passage->letters[clause];
      here =
          terms_.both(here, terms_.implies(letter.has_value, same(terms_, letter.value, completion[clause])));
    }
    if (requirement.major) here = terms_.both(here, passage->letters[*requirement.major].has_value);
    any = terms_.either(any, here);
  }
  return any;
}

Term Goals::contains(const RowSet& set, const Completion& completion) {
  std::vector<Term> nodes{Term::no, Term::yes};
  for (const RowSet::Node& node : std::span(set.nodes).subspan(nodes.size())) {
    nodes.push_back(terms_.choose(completion[node.clause], nodes[node.if_true], nodes[node.if_false]));
  }
  return nodes[set.root];
}

Term Goals::fits(const Requirement& requirement, const RowSet& set) {
  const Completion& completion = completion_at(requirement.probe);
  const Term shown = shows(requirement, completion);
  return terms_.both(shown, contains(set, completion));
}

Term Goals::pairs_with(const Requirement& requirement, const Way& way, std::size_t set, const Row& partner) {
  Term goal = fits(requirement, way.sets[set]);
  Completion completion = completion_at(requirement.probe);
  for (ClauseIndex clause = 0; clause < partner.size(); ++clause) {
    if (clause != requirement.major && partner[clause] != kNoValue)
      goal = terms_.both(goal, terms_.is(completion[clause], partner[clause] == kTrue));
  }
  completion[*requirement.major] = partner[*requirement.major] == kTrue ? Term::yes : Term::no;
  return terms_.both(goal, contains(way.sets[1 - set], completion));
}

Term Goals::meets_with(const Requirement& requirement, const Way& way, Goals& other) {
  Term goal = fits(requirement, way.sets[0]);
  goal = terms_.both(goal, other.fits(requirement, way.sets[1]));
  const Completion& first = completion_at(requirement.probe);
  const Completion& second = other.completion_at(requirement.probe);
  for (ClauseIndex clause = 0; way.same_minors && clause < first.size(); ++clause) {
    if (clause != requirement.major) goal = terms_.both(goal, same(terms_, first[clause], second[clause]));
  }
  return goal;
}

Term Goals::reports(ProbeId probe, const Row& row) {
  Term any = Term::no;
  if (!passes(probe)) return any;
  for (const Passage* passage : passages_.at(probe)) {
    Term here = passage->reached;
    for (std::size_t clause = 0; clause < row.size(); ++clause) {
      const Letter& letter = passage->letters[clause];
      here = terms_.both(here, terms_.is(letter.has_value, row[clause] != kNoValue));
      if (row[clause] != kNoValue) here = terms_.both(here, terms_.is(letter.value, row[clause] == kTrue));
    }
    any = terms_.either(any, here);
  }
  return any;
}

}  // namespace logicov::solver
