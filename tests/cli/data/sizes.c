#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct node {
  struct node *next;
  long weight;
  uint64_t id;
};

int wide_long(long x) { return x > 2147483647LL; }
int wide_int(unsigned x) { return x > 65535LL; }
int wide_size(size_t n) { return n > 4294967295ULL; }
int negative_char(char c) { return c < 0; }
int wraps(unsigned long x) { return x + 1 == 0; }
int heavy(const struct node *node, const uint32_t *limit) { return node->weight < -1 && node->id > *limit; }
int is_long(const char *text) { return strlen(text) > 2; }
int comes_late(const char *text) { const char *x = strchr(text, 'x'); return x && x - text > 1; }
int fits(unsigned bytes) { return bytes == sizeof(struct node); }
int is_large(const char *text) { return strtol(text, 0, 10) > 100; }
