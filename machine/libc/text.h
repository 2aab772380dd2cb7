/* Loops over strings that several models need.

   They are static because no model may call another by its public name: a unit is free to define its own
   `strlen`, and the real library would not use it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

static inline size_t length_of(const char* text) {
  size_t length = 0;
  while (text[length] != '\0') ++length;
  return length;
}

/* Reads at most `limit` bytes. */
static inline size_t length_within(const char* text, size_t limit) {
  size_t length = 0;
  while (length < limit && text[length] != '\0') ++length;
  return length;
}

/* The bytes that `length_within` read to find `length`. */
static inline size_t bytes_read(size_t length, size_t limit) {
  return length < limit ? length + 1 : limit;
}

/* The index of the first `wanted`, or else of the terminator. */
static inline size_t index_of(const char* text, char wanted) {
  size_t at = 0;
  while (text[at] != wanted && text[at] != '\0') ++at;
  return at;
}

/* The terminator is no member of `set`. */
static inline bool is_one_of(char c, const char* set) {
  return set[index_of(set, c)] != '\0';
}
