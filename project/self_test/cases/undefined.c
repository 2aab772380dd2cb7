int share(int total, int parts) {
  /* answer: covered */
  if (total < 0) return -1;
  /* answer: finding */
  return total / parts;
}

int divides_by_zero(int total, int parts) {
  /* answer: unknown finding */
  if (parts == 0) return total / parts;
  return 0;
}
