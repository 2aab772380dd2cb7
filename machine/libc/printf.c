/* The printf functions that write to a string.

   On x86-64 a `va_list` is an array, so the helpers that take one all advance the same list. */
#include <stdarg.h>
#include <stdint.h>

#include "directive.h"
#include "primitives.h"
#include "text.h"

typedef struct {
  char* buffer;
  /* Counts the terminator. */
  size_t size;
  /* Counts what did not fit, too. */
  size_t length;
} Output;

typedef struct {
  bool left, plus, space, alternate, zero;
  size_t width;
  /* Negative where there is none. */
  int precision;
  bool precision_is_argument;
  size_t operand_size;
  char conversion;
} Directive;

/* Enough for 64 bits in octal. */
enum { MAX_DIGITS = 22 };
/* Enough for the largest double under `%f`, with 200 decimals. */
enum { MAX_REAL_LENGTH = 511 };

static size_t shortfall(size_t wanted, size_t present) {
  return wanted > present ? wanted - present : 0;
}

/* The characters that still fit before the terminator. */
static size_t room(const Output* out) {
  return shortfall(out->size, out->length + 1);
}

static void put(Output* out, char c) {
  if (room(out) > 0) out->buffer[out->length] = c;
  ++out->length;
}

static void put_many(Output* out, char c, size_t count) {
  const size_t fitting = count - shortfall(count, room(out));
  if (fitting > 0) __builtin_memset(out->buffer + out->length, c, fitting);
  out->length += count;
}

static void put_text(Output* out, const char* text, size_t length) {
  for (size_t at = 0; at < length; ++at) put(out, text[at]);
}

/* Writes `value` so that it ends where `digits` does, and gives its length. Zero has no digit. */
static size_t spell(unsigned long value, unsigned base, bool upper, char digits[MAX_DIGITS]) {
  size_t count = 0;
  for (; value != 0; value /= base) {
    const unsigned digit = value % base;
    digits[MAX_DIGITS - ++count] = (char)(digit < 10 ? '0' + digit : (upper ? 'A' : 'a') + digit - 10);
  }
  return count;
}

static void put_decimal(Output* out, unsigned long value) {
  char digits[MAX_DIGITS];
  const size_t count = spell(value, 10, false, digits);
  put_text(out, digits + MAX_DIGITS - count, count);
}

static void put_field(Output* out, const Directive* directive, const char* text, size_t length) {
  const size_t padding = shortfall(directive->width, length);
  if (!directive->left) put_many(out, ' ', padding);
  put_text(out, text, length);
  if (directive->left) put_many(out, ' ', padding);
}

static void put_string(Output* out, const Directive* directive, const char* text) {
  /* glibc prints "(null)", but compilers turn some such calls into strcpy. */
  __logicov_require(text != NULL);
  const size_t limit = directive->precision < 0 ? SIZE_MAX : (size_t)directive->precision;
  const size_t length = length_within(text, limit);
  /* ASan takes a written precision of 0 for none, and checks the whole string. */
  if (limit == 0 && !directive->precision_is_argument) (void)length_of(text);

  const size_t end = out->length + shortfall(directive->width, length) + length + 1;
  if (out->size > 0) {
    __logicov_disjoint(out->buffer, end < out->size ? end : out->size, text, bytes_read(length, limit));
  }
  put_field(out, directive, text, length);
}

/* `prefix` is a sign or the mark of the base. */
static void put_integer(Output* out, const Directive* directive, const char* prefix, unsigned long magnitude,
                        unsigned base) {
  char digits[MAX_DIGITS];
  const size_t count = spell(magnitude, base, directive->conversion == 'X', digits);
  const size_t prefix_length = length_of(prefix);

  size_t zeros = shortfall(directive->precision < 0 ? 1 : directive->precision, count);
  if (base == 8 && directive->alternate && zeros == 0) zeros = 1;
  size_t padding = shortfall(directive->width, prefix_length + zeros + count);
  if (directive->zero && !directive->left && directive->precision < 0) {
    zeros += padding;
    padding = 0;
  }

  if (!directive->left) put_many(out, ' ', padding);
  put_text(out, prefix, prefix_length);
  put_many(out, '0', zeros);
  put_text(out, digits + MAX_DIGITS - count, count);
  if (directive->left) put_many(out, ' ', padding);
}

static void put_signed(Output* out, const Directive* directive, unsigned long bits) {
  const unsigned long mask = all_ones(directive->operand_size);
  if (bits > mask / 2) {
    put_integer(out, directive, "-", -bits & mask, 10);
  } else {
    put_integer(out, directive, directive->plus ? "+" : directive->space ? " " : "", bits, 10);
  }
}

static void put_hexadecimal(Output* out, const Directive* directive, unsigned long bits) {
  const char* const mark = directive->conversion == 'X' ? "0X" : "0x";
  put_integer(out, directive, directive->alternate && bits != 0 ? mark : "", bits, 16);
}

/* Spells the directive out again, now without `*`, for the host to carry out. */
static void put_real(Output* out, const Directive* directive, double value) {
  char text[sizeof "%-+ #02147483648.2147483647f"];
  Output format = {text, sizeof text, 0};
  put(&format, '%');
  if (directive->left) put(&format, '-');
  if (directive->plus) put(&format, '+');
  if (directive->space) put(&format, ' ');
  if (directive->alternate) put(&format, '#');
  if (directive->zero) put(&format, '0');
  put_decimal(&format, directive->width);
  if (directive->precision >= 0) {
    put(&format, '.');
    put_decimal(&format, directive->precision);
  }
  put(&format, directive->conversion);
  text[format.length] = '\0';

  /* By way of a buffer of ours, since the size of the caller's may be far more than it really has. */
  char result[MAX_REAL_LENGTH + 1];
  const int length = __logicov_format_real(result, sizeof result, text, value);
  if (length < 0 || length > MAX_REAL_LENGTH) __logicov_unsupported();
  put_text(out, result, length);
}

static void read_flags(const char** format, Directive* directive) {
  for (;; ++*format) {
    switch (**format) {
      case '-': directive->left = true; break;
      case '+': directive->plus = true; break;
      case ' ': directive->space = true; break;
      case '#': directive->alternate = true; break;
      case '0': directive->zero = true; break;
      default: return;
    }
  }
}

/* Starts after the `%`, and stops at the conversion. */
static void read_directive(const char** format, va_list arguments, Directive* directive) {
  *directive = (Directive){.precision = -1};
  read_flags(format, directive);
  const long width = skip(format, '*') ? va_arg(arguments, int) : read_count(format);
  if (width < 0) directive->left = true;
  directive->width = width < 0 ? -width : width;
  if (skip(format, '.')) {
    directive->precision_is_argument = skip(format, '*');
    directive->precision = directive->precision_is_argument ? va_arg(arguments, int) : read_count(format);
  }
  directive->operand_size = read_operand_size(format);
  directive->conversion = **format;
}

static unsigned long next_integer(const Directive* directive, va_list arguments) {
  if (directive->operand_size == sizeof(long)) return va_arg(arguments, unsigned long);
  return va_arg(arguments, unsigned) & all_ones(directive->operand_size);
}

static void convert(Output* out, const char** format, va_list arguments) {
  Directive directive;
  read_directive(format, arguments, &directive);
  const bool plain = directive.operand_size == sizeof(int);

  switch (directive.conversion) {
    case '%': put(out, '%'); break;
    case 'd':
    case 'i': put_signed(out, &directive, next_integer(&directive, arguments)); break;
    case 'u': put_integer(out, &directive, "", next_integer(&directive, arguments), 10); break;
    case 'o': put_integer(out, &directive, "", next_integer(&directive, arguments), 8); break;
    case 'x':
    case 'X': put_hexadecimal(out, &directive, next_integer(&directive, arguments)); break;
    case 'c':
      if (!plain) __logicov_unsupported();
      put_field(out, &directive, &(char){(char)va_arg(arguments, int)}, 1);
      break;
    case 's':
      if (!plain) __logicov_unsupported();
      put_string(out, &directive, va_arg(arguments, const char*));
      break;
    default:
      if (!is_one_of(directive.conversion, "fFeEgGaA")) __logicov_unsupported();
      if (!plain && !follows_single_l(*format)) __logicov_unsupported();
      put_real(out, &directive, va_arg(arguments, double));
  }
}

static int print(char* buffer, size_t size, const char* format, va_list arguments) {
  Output out = {buffer, size, 0};
  if (size > 0) __logicov_disjoint(buffer, 1, format, length_of(format) + 1);
  for (; *format != '\0'; ++format) {
    if (skip(&format, '%')) {
      convert(&out, &format, arguments);
    } else {
      put(&out, *format);
    }
  }
  if (out.length > INT_MAX) __logicov_unsupported();
  if (size > 0) buffer[out.length < size ? out.length : size - 1] = '\0';
  return (int)out.length;
}

int vsnprintf(char* buffer, size_t size, const char* format, va_list arguments) {
  __logicov_inexact();
  return print(buffer, size, format, arguments);
}

int vsprintf(char* buffer, const char* format, va_list arguments) {
  __logicov_inexact();
  return print(buffer, SIZE_MAX, format, arguments);
}

int snprintf(char* buffer, size_t size, const char* format, ...) {
  __logicov_inexact();
  va_list arguments;
  va_start(arguments, format);
  const int length = print(buffer, size, format, arguments);
  va_end(arguments);
  return length;
}

int sprintf(char* buffer, const char* format, ...) {
  __logicov_inexact();
  va_list arguments;
  va_start(arguments, format);
  const int length = print(buffer, SIZE_MAX, format, arguments);
  va_end(arguments);
  return length;
}
