/* ctype.h in the C locale: the functions, and the tables that glibc's macros index. */
#include <stdint.h>

#include "characters.h"
#include "primitives.h"

/* The bit of each class in glibc's table on a little-endian machine, which is part of its ABI. */
#define BLANK(c) (IS_BLANK(c) << 0)
#define CNTRL(c) (IS_CNTRL(c) << 1)
#define PUNCT(c) (IS_PUNCT(c) << 2)
#define ALNUM(c) (IS_ALNUM(c) << 3)
#define UPPER(c) (IS_UPPER(c) << 8)
#define LOWER(c) (IS_LOWER(c) << 9)
#define ALPHA(c) (IS_ALPHA(c) << 10)
#define DIGIT(c) (IS_DIGIT(c) << 11)
#define XDIGIT(c) (IS_XDIGIT(c) << 12)
#define SPACE(c) (IS_SPACE(c) << 13)
#define PRINT(c) (IS_PRINT(c) << 14)
#define GRAPH(c) (IS_GRAPH(c) << 15)
#define CLASSES(c)                                                                                     \
  (BLANK(c) | CNTRL(c) | PUNCT(c) | ALNUM(c) | UPPER(c) | LOWER(c) | ALPHA(c) | DIGIT(c) | XDIGIT(c) | \
   SPACE(c) | PRINT(c) | GRAPH(c))

/* glibc maps a negative `char` other than EOF to its unsigned value. */
#define UNSIGNED(c) ((c) + (((c) < -1) << 8))
#define LOWERED(c) UNSIGNED(TO_LOWER(c))
#define RAISED(c) UNSIGNED(TO_UPPER(c))

enum { FIRST = -128, LAST = 255 };

/* f(FIRST), ..., f(LAST) */
#define FOR_4(f, c) f(c), f((c) + 1), f((c) + 2), f((c) + 3)
#define FOR_16(f, c) FOR_4(f, c), FOR_4(f, (c) + 4), FOR_4(f, (c) + 8), FOR_4(f, (c) + 12)
#define FOR_64(f, c) FOR_16(f, c), FOR_16(f, (c) + 16), FOR_16(f, (c) + 32), FOR_16(f, (c) + 48)
#define FOR_ALL(f) \
  FOR_64(f, -128), FOR_64(f, -64), FOR_64(f, 0), FOR_64(f, 64), FOR_64(f, 128), FOR_64(f, 192)

const uint16_t* const* __ctype_b_loc(void) {
  __logicov_inexact();
  static const uint16_t table[] = {FOR_ALL(CLASSES)};
  static const uint16_t* const origin = &table[-FIRST];
  return &origin;
}

const int32_t* const* __ctype_tolower_loc(void) {
  __logicov_inexact();
  static const int32_t table[] = {FOR_ALL(LOWERED)};
  static const int32_t* const origin = &table[-FIRST];
  return &origin;
}

const int32_t* const* __ctype_toupper_loc(void) {
  __logicov_inexact();
  static const int32_t table[] = {FOR_ALL(RAISED)};
  static const int32_t* const origin = &table[-FIRST];
  return &origin;
}

/* The functions compute their result, which is a smaller term than a look-up at an unknown index. */
#define DEFINE(name, result)                       \
  int name(int c) {                                \
    __logicov_inexact();                           \
    __logicov_require(IS_BETWEEN(c, FIRST, LAST)); \
    return result;                                 \
  }

DEFINE(isalnum, ALNUM(c))
DEFINE(isalpha, ALPHA(c))
DEFINE(isblank, BLANK(c))
DEFINE(iscntrl, CNTRL(c))
/* Compilers replace a call of this one by a comparison, which gives 1 instead of the bit. */
DEFINE(isdigit, __logicov_sign(DIGIT(c)))
DEFINE(isgraph, GRAPH(c))
DEFINE(islower, LOWER(c))
DEFINE(isprint, PRINT(c))
DEFINE(ispunct, PUNCT(c))
DEFINE(isspace, SPACE(c))
DEFINE(isupper, UPPER(c))
DEFINE(isxdigit, XDIGIT(c))
DEFINE(tolower, LOWERED(c))
DEFINE(toupper, RAISED(c))

int isascii(int c) {
  return IS_BETWEEN(c, 0, 0x7f);
}

int toascii(int c) {
  return c & 0x7f;
}
