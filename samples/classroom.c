/* Classroom examples of control flow, boundaries and mutation.
   Try: logicov query samples/classroom.c --function NAME --criterion LIST */
#include <stdbool.h>

/* `<` was meant. The inputs -1 and 1 run every statement and miss that; the boundary 0 shows it. */
int sign(int x) {
  if (x <= 0) return -1;
  return 1;
}

/* The call (1, 0) alone runs 80% of the statements and 50% of the branches.
   The calls (0, 1) and (0, 0) kill the mutant `x > y`. `x != y` survives until (1, 0) is added: (1, 1) reaches
   it and takes the other branch, but z is 1 either way. `x < y` is equivalent. */
int smaller(int x, int y) {
  int z = 0;
  if (x <= y)
    z = x;
  else
    z = y;
  return z;
}

/* The call (1) alone runs every statement and both branches. The mutant that drops the recursive call, and so
   returns n, survives until (3) is added. */
int factorial(int n) {
  if (n == 0) return 1;
  return n * factorial(n - 1);
}

static bool is_vowel(char c) { return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u'; }

/* Two calls take every branch, but only 75% of the decisions' outcomes. That `ok` cannot be false points at the fault. */
bool is_accepted(char c) {
  bool ok = true;
  if (is_vowel(c)) ok = true;
  return ok;
}

/* Four prime paths. Two tests take every edge. */
int two_ifs(bool a, bool b) {
  int score = 0;
  if (a) score += 1;
  if (b) score += 2;
  return score;
}
