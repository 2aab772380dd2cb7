// The macros of a program's recorded copy. A row has two bits for each clause: 0 skipped, 1 false, 2 true.
#pragma once

void record(int line, int row);

// Plays the hardware, an interrupt and another thread. It runs before each statement and each clause.
void interrupt(void);

#define CLAUSE(index, clause) \
  (interrupt(), (clause) ? (row_ |= 2 << 2 * (index), 1) : (row_ |= 1 << 2 * (index), 0))

// The row is a local, since a clause may call back into its own function.
#define DECISION(formula)    \
  ({                         \
    int row_ = 0;            \
    int result_ = (formula); \
    record(__LINE__, row_);  \
    result_;                 \
  })
