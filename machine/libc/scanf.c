/* The scanf functions that read from a string. */
#include <stdarg.h>
#include <stdint.h>

#include "directive.h"
#include "errors.h"
#include "numeral.h"
#include "primitives.h"
#include "text.h"

typedef struct {
  const char* text;
  size_t at;
  /* See `look_ahead`. */
  bool met_end;
  int errno_at_end;
  int assigned;
  bool c23;
} Input;

typedef struct {
  /* Null where `*` suppresses the assignment. */
  void* target;
  /* SIZE_MAX where there is none. */
  size_t width;
  size_t operand_size;
} Directive;

typedef enum { MATCHED, MISMATCHED, EXHAUSTED } Outcome;

enum { EOF = -1, MAX_REAL_LENGTH = 127 };

static char next(const Input* in) {
  return in->text[in->at];
}

/* glibc notes errno when it first meets the end of the text, and puts that value back whenever it meets the
   end again. Gives whether this is the end. */
static bool look_ahead(Input* in) {
  if (next(in) != '\0') return false;
  if (in->met_end) __logicov_errno = in->errno_at_end;
  in->errno_at_end = __logicov_errno;
  in->met_end = true;
  return true;
}

static void skip_spaces(Input* in) {
  while (IS_SPACE(next(in))) ++in->at;
}

/* Before a conversion glibc skips with errno cleared, so 0 is what it notes if it meets the end there. */
static void skip_to_field(Input* in) {
  skip_spaces(in);
  if (next(in) == '\0' && !in->met_end) {
    in->met_end = true;
    in->errno_at_end = 0;
  }
}

/* Accepts a field of `length` characters. */
static void accept(Input* in, const Directive* directive, size_t length, bool looks_ahead) {
  in->at += length;
  if (looks_ahead) look_ahead(in);
  if (directive->target != NULL) ++in->assigned;
}

static void store(const Directive* directive, unsigned long bits) {
  switch (directive->operand_size) {
    case sizeof(char): *(unsigned char*)directive->target = (unsigned char)bits; break;
    case sizeof(short): *(unsigned short*)directive->target = (unsigned short)bits; break;
    case sizeof(int): *(unsigned*)directive->target = (unsigned)bits; break;
    default: *(unsigned long*)directive->target = bits;
  }
}

static Outcome scan_integer(Input* in, const Directive* directive, unsigned base, bool is_signed) {
  Numeral numeral;
  read_numeral(in->text + in->at, directive->width, base, in->c23, &numeral);
  if (numeral.length == 0) return MISMATCHED;
  /* Versions of glibc disagree on whether `0x` is a number. */
  if (numeral.bare_prefix) __logicov_unsupported();
  accept(in, directive, numeral.length, true);

  if (directive->target != NULL) {
    const unsigned long maximum = all_ones(directive->operand_size);
    __logicov_require(is_signed ? fits_signed(&numeral, maximum / 2)
                                : !numeral.overflowed && numeral.magnitude <= maximum);
    store(directive, bits_of(&numeral));
  } else if (is_signed ? !fits_signed(&numeral, LONG_MAX) : numeral.overflowed) {
    __logicov_errno = ERANGE;
  }
  return MATCHED;
}

static Outcome scan_real(Input* in, const Directive* directive, bool single) {
  char field[MAX_REAL_LENGTH + 1];
  const size_t length = length_within(
      in->text + in->at, directive->width < MAX_REAL_LENGTH ? directive->width : MAX_REAL_LENGTH);
  __builtin_memcpy(field, in->text + in->at, length);
  field[length] = '\0';

  size_t used = 0;
  int error = 0;
  const double value = __logicov_parse_real(field, single, &used, &error);
  if (used == 0) return MISMATCHED;
  /* scanf cannot back out of a start such as `1e` as strtod does, and has its own rules for `inf` and `nan`.
   */
  const size_t first = field[0] == '-' || field[0] == '+' ? 1 : 0;
  if (is_one_of(field[used], "eEpPxX") || IS_ALPHA(field[first]) || used == MAX_REAL_LENGTH) {
    __logicov_unsupported();
  }
  accept(in, directive, used, used < directive->width);

  if (error != 0) __logicov_errno = error;
  if (directive->target != NULL && single) *(float*)directive->target = (float)value;
  if (directive->target != NULL && !single) *(double*)directive->target = value;
  return MATCHED;
}

static Outcome take_text(Input* in, const Directive* directive, size_t length, bool terminated) {
  if (length == 0) return MISMATCHED;
  char* const target = directive->target;
  if (target != NULL) {
    /* ASan wants room for the whole width, however short the field is. */
    if (directive->width != SIZE_MAX) __logicov_in_bounds(target, directive->width + terminated);
    __logicov_disjoint(target, length + terminated, in->text, length_of(in->text) + 1);
    __builtin_memcpy(target, in->text + in->at, length);
    if (terminated) target[length] = '\0';
  }
  accept(in, directive, length, length < directive->width);
  return MATCHED;
}

static Outcome scan_characters(Input* in, Directive* directive) {
  if (directive->width == SIZE_MAX) directive->width = 1;
  return take_text(in, directive, length_within(in->text + in->at, directive->width), false);
}

static Outcome scan_word(Input* in, const Directive* directive) {
  const char* const word = in->text + in->at;
  size_t length = 0;
  while (length < directive->width && word[length] != '\0' && !IS_SPACE(word[length])) ++length;
  return take_text(in, directive, length, true);
}

/* A `-` stands for a range only between two members that are in order. */
static bool is_in_set(unsigned char c, const unsigned char* set, size_t size) {
  for (size_t at = 0; at < size; ++at) {
    const bool is_range = set[at] == '-' && at > 0 && at + 1 < size && set[at - 1] <= set[at + 1];
    if (is_range ? IS_BETWEEN(c, set[at - 1], set[at + 1]) : c == set[at]) return true;
  }
  return false;
}

/* Starts at the `[`, and stops at the `]`. */
static Outcome scan_set(Input* in, const Directive* directive, const char** format) {
  ++*format;
  const bool inverted = skip(format, '^');
  const char* const set = *format;
  /* A `]` that comes first is a member. */
  const size_t size = set[0] == '\0' ? 0 : 1 + index_of(set + 1, ']');
  *format += size;
  __logicov_require(**format == ']');

  const char* const word = in->text + in->at;
  size_t length = 0;
  while (length < directive->width && word[length] != '\0' &&
         is_in_set(word[length], (const unsigned char*)set, size) != inverted) {
    ++length;
  }
  return take_text(in, directive, length, true);
}

static Outcome scan_literal(Input* in, char wanted) {
  if (look_ahead(in)) return EXHAUSTED;
  if (next(in) != wanted) return MISMATCHED;
  ++in->at;
  return MATCHED;
}

/* Starts after the `%`, and stops at the directive's last character. `spaced` is whether white space came
   before it in the format. */
static Outcome convert(Input* in, const char** format, bool spaced, va_list arguments) {
  const bool suppressed = skip(format, '*');
  const int width = read_count(format);
  Directive directive = {.width = width == 0 ? SIZE_MAX : (size_t)width};
  directive.operand_size = read_operand_size(format);
  const bool plain = directive.operand_size == sizeof(int);

  const char conversion = **format;
  const bool is_real = is_one_of(conversion, "fFeEgGaA") && (plain || follows_single_l(*format));
  const bool is_text = is_one_of(conversion, "cs[%") && plain;
  if (!is_real && !is_text && !is_one_of(conversion, "diuoxXn")) __logicov_unsupported();
  /* Under the plain name, `%as` is an old GNU form that allocates. */
  if (conversion == 'a' && is_one_of((*format)[1], "sS[")) __logicov_unsupported();
  if (!suppressed && conversion != '%') {
    directive.target = va_arg(arguments, void*);
    __logicov_require(directive.target != NULL);
  }

  if (spaced || !is_one_of(conversion, "c[n")) skip_to_field(in);
  if (conversion == 'n') {
    if (!suppressed) store(&directive, in->at);
    return MATCHED;
  }
  if (look_ahead(in)) return EXHAUSTED;

  switch (conversion) {
    case '%': return scan_literal(in, '%');
    case 'd': return scan_integer(in, &directive, 10, true);
    case 'i': return scan_integer(in, &directive, 0, true);
    case 'u': return scan_integer(in, &directive, 10, false);
    case 'o': return scan_integer(in, &directive, 8, false);
    case 'x':
    case 'X': return scan_integer(in, &directive, 16, false);
    case 'c': return scan_characters(in, &directive);
    case 's': return scan_word(in, &directive);
    case '[': return scan_set(in, &directive, format);
    default: return scan_real(in, &directive, plain);
  }
}

static int scan(const char* text, const char* format, bool c23, va_list arguments) {
  /* glibc measures the text first, so all of it must exist. */
  (void)length_of(text);
  Input in = {.text = text, .c23 = c23};
  for (;; ++format) {
    const bool spaced = IS_SPACE(*format);
    while (IS_SPACE(*format)) ++format;

    Outcome outcome;
    if (skip(&format, '%')) {
      outcome = convert(&in, &format, spaced, arguments);
    } else {
      if (spaced) skip_spaces(&in);
      if (*format == '\0') {
        if (spaced) look_ahead(&in);
        return in.assigned;
      }
      outcome = scan_literal(&in, *format);
    }
    if (outcome != MATCHED) return outcome == EXHAUSTED && in.assigned == 0 ? EOF : in.assigned;
  }
}

/* glibc's headers choose among the names by the language version. */
#define DEFINE_SCANF(variadic, listed, c23)                             \
  int listed(const char* text, const char* format, va_list arguments) { \
    __logicov_inexact();                                                \
    return scan(text, format, c23, arguments);                          \
  }                                                                     \
  int variadic(const char* text, const char* format, ...) {             \
    __logicov_inexact();                                                \
    va_list arguments;                                                  \
    va_start(arguments, format);                                        \
    const int assigned = scan(text, format, c23, arguments);            \
    va_end(arguments);                                                  \
    return assigned;                                                    \
  }

DEFINE_SCANF(sscanf, vsscanf, false)
DEFINE_SCANF(__isoc99_sscanf, __isoc99_vsscanf, false)
DEFINE_SCANF(__isoc23_sscanf, __isoc23_vsscanf, true)
