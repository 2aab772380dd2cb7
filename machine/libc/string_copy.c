/* The functions of string.h that measure, copy and append strings. */
#include "primitives.h"
#include "text.h"

/* Gives the length copied. */
static size_t copy(char* to, const char* from) {
  const size_t length = length_of(from);
  __logicov_disjoint(to, length + 1, from, length + 1);
  __builtin_memcpy(to, from, length + 1);
  return length;
}

/* Writes exactly `size` bytes, padding with zeros, and gives the length copied. */
static size_t copy_padded(char* to, const char* from, size_t size) {
  const size_t length = length_within(from, size);
  __logicov_disjoint(to, size, from, bytes_read(length, size));
  __builtin_memcpy(to, from, length);
  __builtin_memset(to + length, 0, size - length);
  return length;
}

size_t strlen(const char* text) {
  return length_of(text);
}

size_t strnlen(const char* text, size_t limit) {
  return length_within(text, limit);
}

char* strcpy(char* to, const char* from) {
  copy(to, from);
  return to;
}

char* stpcpy(char* to, const char* from) {
  return to + copy(to, from);
}

char* strncpy(char* to, const char* from, size_t size) {
  copy_padded(to, from, size);
  return to;
}

char* stpncpy(char* to, const char* from, size_t size) {
  return to + copy_padded(to, from, size);
}

char* strcat(char* to, const char* from) {
  const size_t kept = length_of(to);
  const size_t added = length_of(from);
  __logicov_disjoint(to, kept + added + 1, from, added + 1);
  __builtin_memcpy(to + kept, from, added + 1);
  return to;
}

char* strncat(char* to, const char* from, size_t limit) {
  const size_t kept = length_of(to);
  const size_t added = length_within(from, limit);
  __logicov_disjoint(to, kept + added + 1, from, bytes_read(added, limit));
  __builtin_memcpy(to + kept, from, added);
  to[kept + added] = '\0';
  /* This is defined, but ASan counts the terminator twice and reports an overlap. */
  if (added > 0 && added < limit && from == to + kept + added + 1) __logicov_unsupported();
  return to;
}

size_t strxfrm(char* to, const char* from, size_t size) {
  __logicov_inexact();
  const size_t length = length_of(from);
  if (size == 0) return length;
  /* What a buffer that is too small then holds is indeterminate. */
  if (length >= size) __logicov_unsupported();
  return copy(to, from);
}
