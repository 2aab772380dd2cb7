/* The functions of string.h and strings.h that order strings. */
#include "characters.h"
#include "primitives.h"

static int compare(const char* a, const char* b, size_t limit) {
  for (size_t at = 0; at < limit; ++at) {
    const int left = (unsigned char)a[at];
    const int right = (unsigned char)b[at];
    if (left != right) return left - right;
    if (left == '\0') break;
  }
  return 0;
}

static int compare_folded(const char* a, const char* b, size_t limit) {
  for (size_t at = 0; at < limit; ++at) {
    const int left = TO_LOWER((unsigned char)a[at]);
    const int right = TO_LOWER((unsigned char)b[at]);
    if (left != right) return left - right;
    if (left == '\0') break;
  }
  return 0;
}

int strcmp(const char* a, const char* b) {
  return __logicov_sign(compare(a, b, __SIZE_MAX__));
}

int strncmp(const char* a, const char* b, size_t limit) {
  return __logicov_sign(compare(a, b, limit));
}

int strcoll(const char* a, const char* b) {
  __logicov_inexact();
  return __logicov_sign(compare(a, b, __SIZE_MAX__));
}

int strcasecmp(const char* a, const char* b) {
  __logicov_inexact();
  return __logicov_sign(compare_folded(a, b, __SIZE_MAX__));
}

int strncasecmp(const char* a, const char* b, size_t limit) {
  __logicov_inexact();
  return __logicov_sign(compare_folded(a, b, limit));
}
