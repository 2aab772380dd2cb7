/* The parts of a `%` directive that printf and scanf share. Each reader moves `*format` past what it read. */
#pragma once

#include <limits.h>
#include <stdbool.h>

#include "characters.h"
#include "primitives.h"

static inline bool skip(const char** format, char wanted) {
  if (**format != wanted) return false;
  ++*format;
  return true;
}

/* A width or a precision, which is 0 where it has no digit. */
static inline int read_count(const char** format) {
  long count = 0;
  for (; IS_DIGIT(**format); ++*format) {
    count = count * 10 + (**format - '0');
    if (count > INT_MAX) __logicov_unsupported();
  }
  return (int)count;
}

/* The size of the integer that the length modifier names, which is that of `int` where there is none. */
static inline size_t read_operand_size(const char** format) {
  if (skip(format, 'h')) return skip(format, 'h') ? sizeof(char) : sizeof(short);
  if (skip(format, 'l')) {
    skip(format, 'l');
    return sizeof(long);
  }
  return skip(format, 'j') || skip(format, 'z') || skip(format, 't') ? sizeof(long) : sizeof(int);
}

/* The largest unsigned integer of `size` bytes. */
static inline unsigned long all_ones(size_t size) {
  return ULONG_MAX >> (CHAR_BIT * (sizeof(long) - size));
}

/* Whether the modifier that ends just before `conversion` is a single `l`, which alone means `double`. */
static inline bool follows_single_l(const char* conversion) {
  return conversion[-1] == 'l' && conversion[-2] != 'l';
}
