/* The functions of string.h and strings.h that search strings and split them into tokens. */
#include "characters.h"
#include "primitives.h"
#include "text.h"

static char* find_first(const char* text, char wanted) {
  const size_t at = index_of(text, wanted);
  return text[at] == wanted ? (char*)text + at : NULL;
}

static char* find_last(const char* text, char wanted) {
  for (size_t end = length_of(text) + 1; end > 0; --end) {
    if (text[end - 1] == wanted) return (char*)text + end - 1;
  }
  return NULL;
}

static bool same(char a, char b, bool fold_case) {
  return fold_case ? TO_LOWER(a) == TO_LOWER(b) : a == b;
}

static char* find_part(const char* text, const char* part, bool fold_case) {
  const size_t length = length_of(text);
  const size_t part_length = length_of(part);
  for (size_t at = 0; at + part_length <= length; ++at) {
    size_t matched = 0;
    while (matched < part_length && same(text[at + matched], part[matched], fold_case)) ++matched;
    if (matched == part_length) return (char*)text + at;
  }
  return NULL;
}

/* The length of the prefix whose characters are all in `set`, or else all outside it. */
static size_t span(const char* text, const char* set, bool inside) {
  /* The real functions read the whole set, even where its first member settles the matter. */
  (void)length_of(set);
  size_t at = 0;
  while (text[at] != '\0' && is_one_of(text[at], set) == inside) ++at;
  return at;
}

static char* next_token(char* text, const char* separators, char** rest) {
  if (text == NULL) text = *rest;
  char* const token = text + span(text, separators, true);
  char* const end = token + span(token, separators, false);
  *rest = end;
  if (*token == '\0') return NULL;
  if (*end != '\0') {
    *end = '\0';
    *rest = end + 1;
  }
  return token;
}

char* strchr(const char* text, int wanted) {
  return find_first(text, (char)wanted);
}

char* index(const char* text, int wanted) {
  return find_first(text, (char)wanted);
}

char* strchrnul(const char* text, int wanted) {
  return (char*)text + index_of(text, (char)wanted);
}

char* strrchr(const char* text, int wanted) {
  return find_last(text, (char)wanted);
}

char* rindex(const char* text, int wanted) {
  return find_last(text, (char)wanted);
}

char* strstr(const char* text, const char* part) {
  return find_part(text, part, false);
}

char* strcasestr(const char* text, const char* part) {
  __logicov_inexact();
  return find_part(text, part, true);
}

size_t strspn(const char* text, const char* set) {
  return span(text, set, true);
}

size_t strcspn(const char* text, const char* set) {
  return span(text, set, false);
}

char* strpbrk(const char* text, const char* set) {
  const size_t at = span(text, set, false);
  return text[at] != '\0' ? (char*)text + at : NULL;
}

char* strtok_r(char* text, const char* separators, char** rest) {
  return next_token(text, separators, rest);
}

char* strtok(char* text, const char* separators) {
  /* Any unseen code may have called strtok too. */
  __logicov_inexact();
  static char* rest;
  /* The call continues a string that this run has not seen. */
  if (text == NULL && rest == NULL) __logicov_unsupported();
  return next_token(text, separators, &rest);
}

char* strsep(char** rest, const char* separators) {
  char* const token = *rest;
  if (token == NULL) return NULL;
  char* const end = token + span(token, separators, false);
  if (*end == '\0') {
    *rest = NULL;
  } else {
    *end = '\0';
    *rest = end + 1;
  }
  return token;
}
