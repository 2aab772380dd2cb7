/* If logicov and the compiler disagree about the target, these tests do not link or do not pass. */
#include <limits.h>
#include <stdint.h>

#if CHAR_MIN < 0
int is_negative_signed_char(char letter) {
  const int wide = letter;
  /* answer: covered */
  return wide < 0;
}
#else
int is_negative_unsigned_char(char letter) {
  const int wide = letter;
  /* answer: infeasible */
  return wide < 0;
}
#endif

#if UINT_MAX > 0xFFFF
int is_large_in_32_bits(unsigned count) {
  const uint32_t wide = count;
  /* answer: covered */
  return wide > 70000UL;
}
#else
int is_large_in_16_bits(unsigned count) {
  const uint32_t wide = count;
  /* answer: infeasible */
  return wide > 70000UL;
}
#endif

int first_byte(void) {
  const union {
    uint32_t word;
    unsigned char bytes[4];
  } value = {0x01020304UL};
  return value.bytes[0];
}

struct padded {
  char tag;
  long count;
};

unsigned sizes(void) {
  return (unsigned)(sizeof(long) + 10 * sizeof(void*) + 100 * sizeof(double) + 1000 * sizeof(struct padded));
}
