/* Reading the text of an integer, which strtol and sscanf do alike. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#include "characters.h"

typedef struct {
  unsigned long magnitude;
  /* 0 where the text has no digit. */
  size_t length;
  bool negative;
  /* The magnitude does not fit, and what is stored means nothing. */
  bool overflowed;
  /* A prefix such as `0x` has no digit after it. Only its `0` counts towards the length. */
  bool bare_prefix;
} Numeral;

/* More than any base allows where `c` is no digit. */
static inline unsigned digit_value(char c) {
  if (IS_DIGIT(c)) return c - '0';
  if (IS_ALPHA(c)) return (c | ' ') - 'a' + 10;
  return UINT_MAX;
}

/* Reads a sign, a prefix and digits from at most `limit` characters. Base 0 means the one that the prefix
   names. C23 adds the prefix `0b`. */
static inline void read_numeral(const char* text, size_t limit, unsigned base, bool c23, Numeral* numeral) {
  *numeral = (Numeral){.negative = text[0] == '-'};
  size_t at = numeral->negative || text[0] == '+' ? 1 : 0;

  if (at < limit && text[at] == '0') {
    const int letter = at + 1 < limit ? TO_LOWER(text[at + 1]) : '\0';
    const unsigned named = letter == 'x' ? 16 : (c23 && letter == 'b') ? 2 : 0;
    if (named != 0 && (base == 0 || base == named)) {
      base = named;
      numeral->length = at + 1;
      numeral->bare_prefix = true;
      at += 2;
    } else if (base == 0) {
      base = 8;
    }
  } else if (base == 0) {
    base = 10;
  }

  for (; at < limit; ++at) {
    const unsigned digit = digit_value(text[at]);
    if (digit >= base) break;
    numeral->overflowed |=
        __builtin_mul_overflow(numeral->magnitude, (unsigned long)base, &numeral->magnitude);
    numeral->overflowed |=
        __builtin_add_overflow(numeral->magnitude, (unsigned long)digit, &numeral->magnitude);
    numeral->length = at + 1;
    numeral->bare_prefix = false;
  }
}

static inline bool fits_signed(const Numeral* numeral, unsigned long maximum) {
  return !numeral->overflowed & (numeral->magnitude <= maximum + numeral->negative);
}

/* The value in two's complement. */
static inline unsigned long bits_of(const Numeral* numeral) {
  return numeral->negative ? -numeral->magnitude : numeral->magnitude;
}
