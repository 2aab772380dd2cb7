/* The functions of wchar.h that only compare, search and copy. */
#include "primitives.h"

static int order_of(wchar_t a, wchar_t b) {
  return __logicov_sign((a > b) - (a < b));
}

size_t wcsnlen(const wchar_t* text, size_t limit) {
  size_t length = 0;
  while (length < limit && text[length] != 0) ++length;
  return length;
}

size_t wcslen(const wchar_t* text) {
  size_t length = 0;
  while (text[length] != 0) ++length;
  return length;
}

int wcsncmp(const wchar_t* a, const wchar_t* b, size_t limit) {
  for (size_t at = 0; at < limit; ++at) {
    if (a[at] != b[at]) return order_of(a[at], b[at]);
    if (a[at] == 0) break;
  }
  return 0;
}

int wcscmp(const wchar_t* a, const wchar_t* b) {
  return wcsncmp(a, b, (size_t)-1);
}

int wmemcmp(const wchar_t* a, const wchar_t* b, size_t count) {
  for (size_t at = 0; at < count; ++at) {
    if (a[at] != b[at]) return order_of(a[at], b[at]);
  }
  return 0;
}

wchar_t* wmemchr(const wchar_t* text, wchar_t letter, size_t count) {
  for (size_t at = 0; at < count; ++at) {
    if (text[at] == letter) return (wchar_t*)text + at;
  }
  return NULL;
}

wchar_t* wcschr(const wchar_t* text, wchar_t letter) {
  return wmemchr(text, letter, wcslen(text) + 1);
}

wchar_t* wcsrchr(const wchar_t* text, wchar_t letter) {
  for (size_t at = wcslen(text) + 1; at-- > 0;) {
    if (text[at] == letter) return (wchar_t*)text + at;
  }
  return NULL;
}

wchar_t* wcsstr(const wchar_t* text, const wchar_t* part) {
  for (const size_t length = wcslen(part); wcsncmp(text, part, length) != 0; ++text) {
    if (*text == 0) return NULL;
  }
  return (wchar_t*)text;
}

wchar_t* wmemmove(wchar_t* to, const wchar_t* from, size_t count) {
  __builtin_memmove(to, from, count * sizeof *to);
  return to;
}

wchar_t* wmemcpy(wchar_t* to, const wchar_t* from, size_t count) {
  __logicov_disjoint(to, count * sizeof *to, from, count * sizeof *to);
  return wmemmove(to, from, count);
}

wchar_t* wmemset(wchar_t* to, wchar_t letter, size_t count) {
  for (size_t at = 0; at < count; ++at) to[at] = letter;
  return to;
}

wchar_t* wcscpy(wchar_t* to, const wchar_t* from) {
  return wmemcpy(to, from, wcslen(from) + 1);
}

wchar_t* wcsncpy(wchar_t* to, const wchar_t* from, size_t count) {
  const size_t length = wcsnlen(from, count);
  wmemcpy(to, from, length);
  wmemset(to + length, 0, count - length);
  return to;
}

wchar_t* wcscat(wchar_t* to, const wchar_t* from) {
  wcscpy(to + wcslen(to), from);
  return to;
}
