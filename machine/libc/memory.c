/* The functions of string.h and strings.h that work on counted bytes. */
#include <stdbool.h>

#include "primitives.h"

static void copy(void* to, const void* from, size_t size) {
  __logicov_disjoint(to, size, from, size);
  __builtin_memcpy(to, from, size);
}

/* All `size` bytes must exist, however early the first difference comes. */
static int compare(const unsigned char* a, const unsigned char* b, size_t size) {
  __logicov_in_bounds(a, size);
  __logicov_in_bounds(b, size);
  for (size_t at = 0; at < size; ++at) {
    if (a[at] != b[at]) return a[at] - b[at];
  }
  return 0;
}

/* The index of the first `wanted`, or else `size`. Bytes after a match need not exist. */
static size_t find(const unsigned char* bytes, int wanted, size_t size) {
  size_t at = 0;
  while (at < size && bytes[at] != (unsigned char)wanted) ++at;
  return at;
}

void* memcpy(void* to, const void* from, size_t size) {
  copy(to, from, size);
  return to;
}

void* mempcpy(void* to, const void* from, size_t size) {
  copy(to, from, size);
  return (char*)to + size;
}

void* memccpy(void* to, const void* from, int last, size_t size) {
  const size_t at = find(from, last, size);
  const bool found = at < size;
  copy(to, from, found ? at + 1 : size);
  return found ? (char*)to + at + 1 : NULL;
}

void* memmove(void* to, const void* from, size_t size) {
  __builtin_memmove(to, from, size);
  return to;
}

void bcopy(const void* from, void* to, size_t size) {
  __builtin_memmove(to, from, size);
}

void* memset(void* to, int value, size_t size) {
  __builtin_memset(to, value, size);
  return to;
}

void bzero(void* to, size_t size) {
  __builtin_memset(to, 0, size);
}

void explicit_bzero(void* to, size_t size) {
  __builtin_memset(to, 0, size);
}

int memcmp(const void* a, const void* b, size_t size) {
  return __logicov_sign(compare(a, b, size));
}

int bcmp(const void* a, const void* b, size_t size) {
  /* Only zero or not is specified, so not even the sign may take part in a proof. */
  __logicov_inexact();
  return __logicov_sign(compare(a, b, size));
}

void* memchr(const void* bytes, int wanted, size_t size) {
  const size_t at = find(bytes, wanted, size);
  return at < size ? (char*)bytes + at : NULL;
}

void* rawmemchr(const void* bytes, int wanted) {
  return (char*)bytes + find(bytes, wanted, __SIZE_MAX__);
}

void* memrchr(const void* bytes, int wanted, size_t size) {
  __logicov_in_bounds(bytes, size);
  for (size_t end = size; end > 0; --end) {
    if (((const char*)bytes)[end - 1] == (char)wanted) return (char*)bytes + end - 1;
  }
  return NULL;
}

void* memmem(const void* bytes, size_t size, const void* part, size_t part_size) {
  __logicov_in_bounds(bytes, size);
  __logicov_in_bounds(part, part_size);
  for (size_t at = 0; at + part_size <= size; ++at) {
    if (compare((const unsigned char*)bytes + at, part, part_size) == 0) return (char*)bytes + at;
  }
  return NULL;
}
