// Calls a recorded program on seeded inputs, plays its surroundings, and prints each line and row that ran.
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>

#include "platform.h"
#include "program.h"
#include "recording.h"

enum { kSeen = 2048, kRows = 1024, kNodes = 3 };

extern Subject* const subjects[];
extern const unsigned subject_count;
extern const uint32_t seed, call_count;

unsigned external;
volatile struct pair clock_pair;
volatile union word status_word;
const unsigned weak_setting = 3;

// What the surroundings remember of one call.
struct call {
  struct call* outer;
  jmp_buf failed_assertion;
  unsigned* kept;
};

static struct call* current;
static Callback* subscriber;
static uint32_t state;
static uint32_t seen[kSeen];  // A hash set of lines with their rows.

static uint32_t next_random(void) {
  state ^= state << 13;
  state ^= state >> 17;
  return state ^= state << 5;
}

static unsigned below(uint16_t bound) {
  return (uint32_t)(uint16_t)next_random() * bound >> 16;
}

// Most are small, like the programs' constants.
static unsigned any_value(void) {
  return below(4) ? below(9) : below(2) ? below(256) : (unsigned)next_random();
}

static void maybe_write(volatile unsigned* target) {
  if (target && below(3) == 0) *target = any_value();
}

void record(int line, int row) {
  const uint32_t key = (uint32_t)line * kRows + row;
  unsigned slot = (line * 7u + row) % kSeen;
  while (seen[slot] != 0 && seen[slot] != key) slot = (slot + 1) % kSeen;
  if (seen[slot] == 0) printf("row %d %d\n", line, row);
  seen[slot] = key;
}

void interrupt(void) {
  if (below(2)) return;
  volatile unsigned* const targets[] = {&sensor,  &clock_pair.low, &clock_pair.high, &status_word.whole,
                                        &CONTROL, &DEVICE->status, &DEVICE->data,    &polled};
  for (unsigned i = 0; i < sizeof targets / sizeof *targets; ++i) maybe_write(targets[i]);
  if (below(2)) on_tick();
  if (is_mutex_free()) maybe_write(&guarded);
  if (is_lent) {
    maybe_write(&lent);
    is_lent = 0;
  }
}

static void call_any_subject(void);

// The caller's objects, which a stub can reach as well as the program can.
static unsigned cells[2];
static struct node nodes[kNodes];
static union word word;

static unsigned* any_pointer(void) {
  struct node* node = &nodes[below(kNodes)];
  unsigned* const choices[] = {&cells[0],        &cells[1],       &global,         &external,
                               &word.whole,      &node->value,    &node->pair.low, &node->pair.high,
                               &node->link.mark, &table[below(4)]};
  return choices[below(sizeof choices / sizeof *choices)];
}

// All that unseen code may do.
static void meddle(void) {
  for (unsigned writes = below(6); writes > 0; --writes) *any_pointer() = any_value();
  maybe_write(current->kept);
  if (below(3) == 0) set_hidden(any_value());
  if (subscriber && below(3) == 0) subscriber();
  if (!current->outer && below(8) == 0) call_any_subject();
}

static void call_any_subject(void) {
  Subject* subject = subjects[below(subject_count)];
  const unsigned char a = (unsigned char)any_value();
  const signed char b = (signed char)(below(2) ? any_value() : -any_value());
  unsigned* p = any_pointer();
  unsigned* q = below(4) ? any_pointer() : p;
  struct node* n = &nodes[below(kNodes)];
  struct link* link = &nodes[below(kNodes)].link;
  struct call call = {.outer = current};
  current = &call;
  if (!setjmp(call.failed_assertion)) subject(a, b, p, q, n, link, &word, meddle);
  current = call.outer;
}

// Ends the call, where the C library's would end the process.
void fail_assertion(void) {
  longjmp(current->failed_assertion, 1);
}

unsigned stub_read(void) {
  meddle();
  return any_value();
}

void stub_write(unsigned* target) {
  meddle();
  maybe_write(target);
}

void stub_visit(struct node* node) {
  meddle();
  maybe_write(&node->value);
  maybe_write(&node->next->value);
}

void stub_keep(unsigned* target) {
  current->kept = target;
}

void stub_subscribe(Callback* listener) {
  subscriber = listener;
}

void weak_alias(void) {
  meddle();
}

void weak_hook(void) {
  meddle();
}

unsigned weak_answer(void) {
  return any_value();
}

static void shuffle_state(void) {
  for (int i = 0; i < kNodes; ++i) {
    nodes[i].next = &nodes[below(kNodes)];
    nodes[i].small = below(8);
  }
  for (int writes = 0; writes < 8; ++writes) *any_pointer() = any_value();
  set_hidden(any_value());
}

int main(void) {
  if (!start_platform()) return 2;
  state = seed * 2654435761u | 1;
  for (uint32_t call = 0; call < call_count; ++call) {
    shuffle_state();
    call_any_subject();
  }
  puts("done");
  return stop_platform();
}
