// The start of each random program. It holds no decision, since only the random part is recorded.
#include <assert.h>
#include <stdint.h>

#include "program.h"

unsigned global, table[4], guarded, lent, is_lent, polled;
volatile unsigned sensor;
static volatile unsigned ticks;
static unsigned hidden, heard, ticket;
static const unsigned primes[4] = {2, 3, 5, 7};

void set_hidden(unsigned value) {
  hidden = value;
}

void on_tick(void) {
  ticks = ticks + 1;
}

static void listener(void) {
  heard++;
}

static void store(unsigned* target, unsigned value) {
  *target = value;
}

static unsigned take_ticket(void) {
  return ++ticket;
}

static unsigned digits(unsigned tens, unsigned ones) {
  return tens * 10 + ones;
}

// The driver replaces all that is weak.
static void default_handler(void) {}
void weak_alias(void) __attribute__((weak, alias("default_handler")));
__attribute__((weak)) void weak_hook(void) {}
__attribute__((weak)) unsigned weak_answer(void) {
  return 0;
}
__attribute__((weak)) const unsigned weak_setting = 0;
