#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

struct reading {
  int32_t level;
  unsigned is_fresh : 1, kind : 3;
};
int poll(int channel, struct reading *out);
void report(const char *text, int level);

static int16_t offset = 3;

int next_ticket(void) {
  static int ticket = 5;
  return ++ticket > 6;
}

int is_high(void) {
  struct reading first, second;
  if (poll(1, &first) != 0 || poll(2, &second) != 0) return -1;
  if (first.level > 70000 && second.kind == 5) report("high", offset++);
  return 0;
}

int checked(int value) {
  assert(value != 7);
  if (value == 8) exit(3);
  return value;
}

char *repeated(char letter) {
  char *text = malloc(4);
  if (!text) return NULL;
  text[0] = text[1] = text[2] = letter;
  text[3] = 0;
  return text;
}

void fill(uint16_t *words, float scale) {
  for (int at = 0; at < 4; ++at) words[at] = scale > 1.5f ? 40000u : (uint16_t)at;
}
