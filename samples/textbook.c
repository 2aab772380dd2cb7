/* Classroom examples. Try: logicov query samples/textbook.c --function NAME --criterion LIST */
#include <stdbool.h>

/* Under coc, n clauses make 2^n requirements. The MC/DC suite FF, TF, FT would also pass on `a ^ b`. */
bool either(bool a, bool b) { return a || b; }

/* The tests TF and FT meet cc but not pc. Add --assume 'a != b' to see it. */
bool both(bool a, bool b) { return a && b; }

/* x determines when !y && z, y when !x && z, and z when x || y. Four tests meet racc. */
bool gated(bool x, bool y, bool z) { return (x || y) && z; }

/* A chain of n clauses takes n + 1 tests. */
bool chain(bool a, bool b, bool c, bool d, bool e) { return a && b && c && d && e; }

/* The tests TT and FF meet gacc but not pc, and so not cacc. Add --assume 'a == b' to see it. */
bool same(bool a, bool b) { return a == b; }

/* With a as the major clause there are 9 pairs for cacc and 3 for racc. */
bool guarded(bool a, bool b, bool c) { return a && (b || c); }

/* b never determines the result. */
bool redundant(bool a, bool b) { return (a && b) || (a && !b); }

/* The row TF is infeasible, so `x > 5` cannot be shown independent. */
bool overlapping(int x) { return x > 10 && x > 5; }
