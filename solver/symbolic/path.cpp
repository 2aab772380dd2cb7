#include "solver/symbolic/path.h"

namespace logicov::solver {

Guard Guards::extend(Guard guard, Term condition) {
  if (condition == Term::yes) return guard;
  return nodes_.add({guard, condition, terms_.both(term(guard), condition), nodes_[guard].depth + 1});
}

Guards::Joined Guards::join(Guard first, Guard second) {
  Term only_first = Term::yes;
  Term only_second = Term::yes;
  while (first != second) {
    const bool climbs_first = nodes_[first].depth >= nodes_[second].depth;
    Guard& deeper = climbs_first ? first : second;
    Term& own = climbs_first ? only_first : only_second;
    own = terms_.both(nodes_[deeper].condition, own);
    deeper = nodes_[deeper].parent;
  }
  return {extend(first, terms_.either(only_first, only_second)), only_first};
}

}  // namespace logicov::solver
