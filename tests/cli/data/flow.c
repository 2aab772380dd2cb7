/* Each kind of statement that a flow graph has. */
struct tally {
  int count;
  unsigned flags : 3;
  int history[40];
};

static int total;
void report(int code, int value);

int jumps(unsigned char code, _Bool again) {
  int steps = 0;
start:
  switch (code & 3) {
    case 0:
    case 1:
      steps += 2;
      /* fall through */
    case 2:
      if (steps > 0 && code > 9) break;
      return -steps;
    default:;
  }
  if (again) {
    again = 0;
    code >>= 2;
    goto start;
  }
  return steps;
}

int loops(unsigned char n) {
  int sum = 0;
  do {
    if (n == 7) continue;
    sum++;
  } while (n-- % 4 != 0);
  for (;;) {
    if (sum < 2) break;
    sum -= 2;
  }
  return sum;
}

void count(struct tally* tally, short amount, double weight) {
  if (amount > 3 && weight < 2.5) {
    tally->count = amount;
    tally->flags = 5;
    report(amount, tally->count);
  }
  total = tally->count & tally->flags;
}

int recall(void) { return total > 0 ? total : 0; }
