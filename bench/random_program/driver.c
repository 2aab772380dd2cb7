// Calls a recorded program on seeded inputs, plays its surroundings, and prints each line and row that ran.
// Usage: PROGRAM SEED CALLS
#include <setjmp.h>
#include <stdio.h>
#include <sys/mman.h>

#include "program.h"
#include "recording.h"

enum { kLines = 4096, kRows = 1024, kNodes = 3 };

extern Subject* const subjects[];
extern const unsigned subject_count;

unsigned external;
volatile struct pair clock_pair;
volatile union word status_word;
pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
const unsigned weak_setting = 3;

// What the surroundings remember of one call.
struct call {
  struct call* outer;
  jmp_buf failed_assertion;
  unsigned* kept;
};

static struct call* current;
static Callback* subscriber;
static unsigned long long state;
static unsigned char has_run[kLines];
static unsigned char seen[kLines][kRows];

static unsigned below(unsigned bound) {
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (unsigned)(state >> 32) % bound;
}

// Most are small, like the programs' constants.
static unsigned any_value(void) {
  return below(4) ? below(9) : below(2) ? below(256) : below(-1u);
}

static void maybe_write(volatile unsigned* target) {
  if (target && below(3) == 0) *target = any_value();
}

void record(int line, int row) {
  has_run[line] = 1;
  seen[line][row] = 1;
}

void interrupt(void) {
  if (below(2)) return;
  volatile unsigned* const targets[] = {&sensor,  &clock_pair.low, &clock_pair.high, &status_word.whole,
                                        &CONTROL, &DEVICE->status, &DEVICE->data,    &polled};
  for (unsigned i = 0; i < sizeof targets / sizeof *targets; ++i) maybe_write(targets[i]);
  if (below(2)) on_tick();
  if (pthread_mutex_trylock(&mutex) == 0) {
    maybe_write(&guarded);
    pthread_mutex_unlock(&mutex);
  }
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
void __assert_fail(const char* text, const char* file, unsigned line, const char* function) {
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

// The project's own functions, which only share their names with the library's.
void log(const char* text) {
  meddle();
}

unsigned round(unsigned value) {
  return stub_read();
}

unsigned index(unsigned value) {
  return stub_read();
}

unsigned div(unsigned value, unsigned by) {
  return stub_read();
}

unsigned abort(unsigned transfer) {
  return stub_read();
}

static void shuffle_state(void) {
  for (int i = 0; i < kNodes; ++i) {
    nodes[i].next = &nodes[below(kNodes)];
    nodes[i].small = below(8);
  }
  for (int writes = 0; writes < 8; ++writes) *any_pointer() = any_value();
  set_hidden(any_value());
}

int main(int count, char** arguments) {
  unsigned calls = 0;
  if (count != 3 || sscanf(arguments[1], "%llu", &state) != 1 || sscanf(arguments[2], "%u", &calls) != 1)
    return 2;
  void* page = (void*)REGISTERS;
  if (mmap(page, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) !=
      page) {
    perror("cannot map the registers");
    return 2;
  }
  while (calls-- > 0) {
    shuffle_state();
    call_any_subject();
  }
  for (int line = 0; line < kLines; ++line) {
    for (int row = 0; has_run[line] && row < kRows; ++row) {
      if (seen[line][row]) printf("%d %d\n", line, row);
    }
  }
  return 0;
}
