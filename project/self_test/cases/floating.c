int is_nan(float x) {
  /* answer: feasible */
  return x != x;
}

int absorbs_one(float x) {
  const float sum = x + 1.0F;
  /* answer: covered */
  return sum == x;
}

int is_between(float x) {
  /* answer: covered covered */
  return x > 0.5F && x < 0.75F;
}
