#include <stdlib.h>

enum mode { MODE_OFF, MODE_AUTO };
struct valve {
  enum mode mode;
  int moves;
};

int read_level(int* level);
void drive(int position);

int adjust(struct valve* valve) {
  int level = 0;
  if (valve->mode == MODE_OFF || read_level(&level) != 0) return -1;
  drive(level > 10);
  return ++valve->moves;
}

unsigned checked(unsigned position) {
  if (position == 1) abort();
  if (position == 2) exit(3);
  return position >= 0;
}

int next_ticket(void) {
  static int last = 0;
  return ++last;
}
