/* The functions of stdlib.h and inttypes.h that turn text into numbers. */
#include <stdint.h>

#include "errors.h"
#include "numeral.h"
#include "primitives.h"

_Static_assert(LONG_MAX == LLONG_MAX && LONG_MAX == INTMAX_MAX, "one reader serves all the wide types");

static void read_integer(const char* text, char** end, int base, bool c23, Numeral* numeral) {
  if (base < 0 || base == 1 || base > 36) {
    /* glibc leaves `*end` alone, and ASan fills it with garbage. */
    if (end != NULL) __logicov_unsupported();
    __logicov_errno = EINVAL;
    *numeral = (Numeral){0};
    return;
  }
  size_t start = 0;
  while (IS_SPACE(text[start])) ++start;
  read_numeral(text + start, SIZE_MAX, base, c23, numeral);
  if (end != NULL) *end = (char*)text + (numeral->length == 0 ? 0 : start + numeral->length);
}

static long to_signed(const char* text, char** end, int base, bool c23) {
  Numeral numeral;
  read_integer(text, end, base, c23, &numeral);
  if (fits_signed(&numeral, LONG_MAX)) return (long)bits_of(&numeral);
  __logicov_errno = ERANGE;
  return numeral.negative ? LONG_MIN : LONG_MAX;
}

static unsigned long to_unsigned(const char* text, char** end, int base, bool c23) {
  Numeral numeral;
  read_integer(text, end, base, c23, &numeral);
  if (!numeral.overflowed) return bits_of(&numeral);
  __logicov_errno = ERANGE;
  return ULONG_MAX;
}

/* Unlike strtol, atoi and its kin are undefined where the value does not fit. */
static long to_decimal(const char* text, long maximum) {
  Numeral numeral;
  read_integer(text, NULL, 10, false, &numeral);
  __logicov_require(fits_signed(&numeral, maximum));
  return (long)bits_of(&numeral);
}

static double to_real(const char* text, char** end, bool single) {
  size_t used = 0;
  int error = 0;
  const double value = __logicov_parse_real(text, single, &used, &error);
  if (error != 0) __logicov_errno = error;
  if (end != NULL) *end = (char*)text + used;
  return value;
}

/* From glibc 2.38 on, the headers send C23 and C++ to the second name. */
#define DEFINE_STRTO(name, Integer, convert)                        \
  Integer name(const char* text, char** end, int base) {            \
    __logicov_inexact();                                            \
    return convert(text, end, base, false);                         \
  }                                                                 \
  Integer __isoc23_##name(const char* text, char** end, int base) { \
    __logicov_inexact();                                            \
    return convert(text, end, base, true);                          \
  }

DEFINE_STRTO(strtol, long, to_signed)
DEFINE_STRTO(strtoll, long long, to_signed)
DEFINE_STRTO(strtoimax, intmax_t, to_signed)
DEFINE_STRTO(strtoul, unsigned long, to_unsigned)
DEFINE_STRTO(strtoull, unsigned long long, to_unsigned)
DEFINE_STRTO(strtoumax, uintmax_t, to_unsigned)

int atoi(const char* text) {
  __logicov_inexact();
  return (int)to_decimal(text, INT_MAX);
}

long atol(const char* text) {
  __logicov_inexact();
  return to_decimal(text, LONG_MAX);
}

long long atoll(const char* text) {
  __logicov_inexact();
  return to_decimal(text, LLONG_MAX);
}

double strtod(const char* text, char** end) {
  __logicov_inexact();
  return to_real(text, end, false);
}

float strtof(const char* text, char** end) {
  __logicov_inexact();
  return (float)to_real(text, end, true);
}

double atof(const char* text) {
  __logicov_inexact();
  return to_real(text, NULL, false);
}
