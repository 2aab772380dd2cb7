/* The integer functions of stdlib.h, inttypes.h, strings.h and arpa/inet.h. */
#include <limits.h>
#include <stdint.h>

#include "primitives.h"

#define DEFINE_ABS(name, Integer, minimum)          \
  Integer name(Integer value) {                     \
    __logicov_require_in_range(value != (minimum)); \
    return value < 0 ? -value : value;              \
  }

DEFINE_ABS(abs, int, INT_MIN)
DEFINE_ABS(labs, long, LONG_MIN)
DEFINE_ABS(llabs, long long, LLONG_MIN)
DEFINE_ABS(imaxabs, intmax_t, INTMAX_MIN)

#define DEFINE_DIV(name, Integer, minimum)                                 \
  struct name##_result {                                                   \
    Integer quot, rem;                                                     \
  };                                                                       \
  struct name##_result name(Integer dividend, Integer divisor) {           \
    __logicov_require(divisor != 0);                                       \
    __logicov_require((dividend != (minimum)) | (divisor != -1));          \
    return (struct name##_result){dividend / divisor, dividend % divisor}; \
  }

DEFINE_DIV(div, int, INT_MIN)
DEFINE_DIV(ldiv, long, LONG_MIN)
DEFINE_DIV(lldiv, long long, LLONG_MIN)
DEFINE_DIV(imaxdiv, intmax_t, INTMAX_MIN)

/* Counts from 1, and gives 0 where no bit is set. */
static int lowest_bit(unsigned long long bits) {
  if (bits == 0) return 0;
  int position = 1;
  for (int half = 32; half > 0; half /= 2) {
    if ((bits & ((1ULL << half) - 1)) == 0) {
      bits >>= half;
      position += half;
    }
  }
  return position;
}

int ffs(int bits) {
  return lowest_bit((unsigned)bits);
}

int ffsl(long bits) {
  return lowest_bit(bits);
}

int ffsll(long long bits) {
  return lowest_bit(bits);
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "network order is taken to be the reverse of ours");

static uint16_t reverse_16(uint16_t value) {
  return (uint16_t)(value << 8 | value >> 8);
}

static uint32_t reverse_32(uint32_t value) {
  return (uint32_t)reverse_16((uint16_t)value) << 16 | reverse_16(value >> 16);
}

uint16_t htons(uint16_t value) {
  return reverse_16(value);
}

uint16_t ntohs(uint16_t value) {
  return reverse_16(value);
}

uint32_t htonl(uint32_t value) {
  return reverse_32(value);
}

uint32_t ntohl(uint32_t value) {
  return reverse_32(value);
}
