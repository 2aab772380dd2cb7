#include <stdint.h>

int is_key(uint32_t word) {
  /* answer: covered */
  return (word ^ 0x12345678UL) == 0x5EC2E7A1UL;
}

int wraps(uint32_t count) {
  const uint32_t next = count + 1;
  /* answer: covered */
  return next < count;
}

int is_late(unsigned char rounds) {
  unsigned sum = 0;
  /* answer: covered */
  for (unsigned char round = 0; round < rounds; ++round) sum += 3;
  /* answer: covered */
  return sum == 600;
}

int is_shared(int* first, int* second) {
  *first = 1;
  *second = 2;
  /* answer: feasible */
  return *first == 2;
}

volatile unsigned char ticks;

int has_ticked(void) {
  const unsigned char before = ticks;
  /* answer: feasible */
  return ticks != before;
}
