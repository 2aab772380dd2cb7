int heater_on(int enabled, int celsius, int low, int boost) {
  /* answer: covered covered covered */
  return enabled && (celsius < low || boost);
}

int may_start(unsigned char doors, unsigned char brake, unsigned char key) {
  /* answer: covered covered covered covered */
  if ((doors == 0 && brake > 10) || (key == 3 && !brake)) return 1;
  return 0;
}

int first_is_positive(const int* values, int count) {
  /* answer: covered covered covered */
  return values != 0 && count > 0 && values[0] > 0;
}
