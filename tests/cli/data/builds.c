/* Ordinary code whose behaviour depends on how it is built. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void log_at(const char *file, int line, const char *text);
int read_byte(void);
void announce(int level);

int report(int level) {
  if (level > 3) log_at(__FILE__, __LINE__, "built " __DATE__);
  return level > 9 ? __LINE__ : 0;
}

int describe(char *out, int wants_date) {
  if (wants_date) return snprintf(out, 64, "%s", __DATE__);
  return snprintf(out, 400, "%s:", __FILE__);
}

int checked(int count) {
  assert(count > 0);
  if (count <= 0) return -1;
  return count;
}

static int word(int high, int low) {
  return (high & 15) * 16 + (low & 15);
}

int is_sync(void) {
  return word(read_byte(), read_byte()) == 0x11;
}

static int *table;
static int threshold;

__attribute__((constructor(101))) static void start(void) {
  table = calloc(2, sizeof *table);
  threshold = 7;
  announce(1);
}

__attribute__((destructor)) static void stop(void) {
  announce(0);
}

int is_above(int value) {
  if (value > threshold) announce(2);
  return table != NULL ? table[1] : -1;
}

static int comparisons;

static int by_value(const void *a, const void *b) {
  ++comparisons;
  return *(const char *)a - *(const char *)b;
}

int sort_three(char a, char b) {
  char values[3] = {a, b, 5};
  qsort(values, 3, 1, by_value);
  return values[0] == 5 ? comparisons : 0;
}

#if __GNUC__ >= 5
int newer(int value);
#else
static int older(int value) {
  return value / 2;
}
#endif

int scaled(int value) {
  if (value < 0) return 0;
#if __GNUC__ >= 5
  return newer(value);
#else
  return older(value);
#endif
}

int is_separator(char letter) {
  return letter == SEPARATORS[1];
}

/* The test framework must keep the C library's. */
int write(int port) {
  return port > 2;
}

int has_moved(void) {
  char *old = malloc(4);
  char *block = old != NULL ? realloc(old, 8) : NULL;
  return block == old;
}
