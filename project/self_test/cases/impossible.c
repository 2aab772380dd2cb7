int band(unsigned char raw) {
  const int wide = raw;
  /* answer: infeasible */
  if (wide > 300) return 9;
  /* answer: covered */
  if (wide > 100) return 2;
  return 0;
}

int is_hot(int celsius) {
  /* answer: covered infeasible */
  return celsius > 90 && celsius > 35;
}

int is_odd_double(unsigned value) {
  const unsigned doubled = value * 2U;
  /* answer: infeasible */
  return doubled % 2U == 1U;
}

/* `limited` takes both values, but never flips the result alone. */
int may_pass(int open, int limited) {
  /* answer: covered infeasible infeasible */
  return open || (limited && open);
}
