/* Answers the probes of a program that logicov has built. Each object file carries a weak copy.

   An event is written once for each test, as one line, when it first happens. So no crash or fork loses it,
   and a trace does not grow with the length of a run. `trace.h` describes the lines.

   A freestanding program has no files, and its lines go to `logicov_buffer`, unless `bit_runtime.c` serves
   it. One for Linux uses system calls alone, since a test may stand in for any function of the C library.
   Nothing here needs a library of the compiler's, as 64-bit multiplication and atomic accesses would on a
   Cortex-M0. */
#include <stddef.h>

/* A cross-compiler may have no C library, and so no `stdint.h`. */
typedef __UINT32_TYPE__ uint32_t;
typedef __UINT64_TYPE__ uint64_t;
typedef __UINTPTR_TYPE__ uintptr_t;

#define SHARED __attribute__((weak, visibility("default")))

#if __STDC_HOSTED__ && defined(__linux__) && (defined(__x86_64__) || __has_include(<asm/unistd.h>))
#define HAS_FILES 1
#else
#define HAS_FILES 0
#endif

#ifndef LOGICOV_BUFFER_SIZE
#define LOGICOV_BUFFER_SIZE (32UL << 10)
#endif

/* The same as `Slots::describe` builds. */
struct Unit {
  struct Unit* next;
  const char* header;
  const char* id;
  const char* labels; /* For each slot, a key and a row, at its offset. */
  const uint32_t* offsets;
  unsigned char* seen;
  const char* mutants; /* Their keys, one after the other. */
  uint32_t slots;
  uint32_t version;
  uint32_t is_known;
};

enum { kKeyLength = 16, kMaxLine = 1024 };
#if HAS_FILES
enum { kMaxName = 400, kRows = 1 << 16, kBytes = 1 << 18 };
#else
enum { kMaxName = 64, kRows = 1 << 8, kBytes = 1 << 8 };
#endif

SHARED struct Unit* logicov_units;
SHARED char logicov_test[kMaxName];
SHARED uint32_t logicov_row_count;
#ifdef LOGICOV_ONLY_SLOTS
/* Another object file of the program may have it. */
extern uint64_t logicov_rows[] __attribute__((weak));
#else
SHARED uint64_t logicov_rows[kRows];
#endif

static char* append(char* to, const char* end, const char* text) {
  while (*text != '\0' && to + 1 < end) *to++ = *text++;
  *to = '\0';
  return to;
}

static size_t length_of(const char* text) {
  size_t length = 0;
  while (text[length] != '\0') ++length;
  return length;
}

#if HAS_FILES
#ifdef __x86_64__
/* This needs neither headers nor a C library, so it serves a program that is built without them. */
enum { SYS_write = 1, SYS_close = 3, SYS_getpid = 39, SYS_getcwd = 79, SYS_openat = 257, SYS_mkdirat = 258 };
enum { AT_FDCWD = -100, O_WRONLY = 01, O_CREAT = 0100, O_APPEND = 02000, O_CLOEXEC = 02000000 };

static long call_system(long number, long a, long b, long c, long d) {
  register long fourth __asm__("r10") = d;
  __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(fourth) : "rcx", "r11", "memory");
  return number;
}
#else
#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

static long call_system(long number, long a, long b, long c, long d) {
  const int error = errno;
  const long result = syscall(number, a, b, c, d);
  errno = error;
  return result;
}
#endif

extern char** environ __attribute__((weak));
extern char* program_invocation_short_name __attribute__((weak));
SHARED char logicov_path[4096];

static const char* variable(const char* name) {
  for (char** entry = &environ != NULL ? environ : NULL; entry != NULL && *entry != NULL; ++entry) {
    size_t at = 0;
    while (name[at] != '\0' && name[at] == (*entry)[at]) ++at;
    if (name[at] == '\0' && (*entry)[at] == '=' && (*entry)[at + 1] != '\0') return *entry + at + 1;
  }
  return NULL;
}

/* The path is made absolute at the start, since the program may change its folder. */
static void choose_path(void) {
  const char* const end = logicov_path + sizeof logicov_path - 32;
  const char* folder =
      variable("LOGICOV_TRACE_DIR") != NULL ? variable("LOGICOV_TRACE_DIR") : "logicov-traces";
  char* at = logicov_path;
  if (folder[0] != '/' && call_system(SYS_getcwd, (long)at, end - at, 0, 0) > 0)
    at = append(at + length_of(at), end, "/");
  at = append(append(at, end, folder), end, "/");
  for (char* slash = logicov_path + 1; slash < at; ++slash) {
    if (*slash != '/') continue;
    *slash = '\0';
    call_system(SYS_mkdirat, AT_FDCWD, (long)logicov_path, 0777, 0);
    *slash = '/';
  }
  const long process = call_system(SYS_getpid, 0, 0, 0, 0);
  for (int shift = 28; shift >= 0; shift -= 4) *at++ = "0123456789abcdef"[process >> shift & 15];
  append(at, at + 7, ".trace");
}

/* One appending write is not mixed with those of other threads and processes. */
static void write_line(const char* line, size_t length) {
  static const char kComplaint[] = "logicov: cannot write a trace to LOGICOV_TRACE_DIR\n";
  static int has_complained;
  if (variable("LOGICOV_MUTANT") != NULL) return;
  if (logicov_path[0] == '\0') choose_path();
  const long file =
      call_system(SYS_openat, AT_FDCWD, (long)logicov_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if ((file < 0 || call_system(SYS_write, file, (long)line, (long)length, 0) != (long)length) &&
      has_complained++ == 0)
    call_system(SYS_write, 2, (long)kComplaint, sizeof kComplaint - 1, 0);
  if (file >= 0) call_system(SYS_close, file, 0, 0, 0);
}

static const char* program_name(void) {
  return &program_invocation_short_name != NULL ? program_invocation_short_name : "program";
}
#else
SHARED char logicov_buffer[LOGICOV_BUFFER_SIZE];
SHARED size_t logicov_buffer_used;

/* A line that does not fit is cut, so that the trace's reader refuses it. */
static void write_line(const char* line, size_t length) {
  for (size_t at = 0; at < length && logicov_buffer_used + 1 < sizeof logicov_buffer; ++at)
    logicov_buffer[logicov_buffer_used++] = line[at];
  if (logicov_buffer_used + 1 == sizeof logicov_buffer) logicov_buffer[logicov_buffer_used - 1] = '!';
}

static const char* variable(const char* name) {
  (void)name;
  return NULL;
}

static const char* program_name(void) {
  return "target";
}
#endif

SHARED void logicov_start(struct Unit* unit) {
  if (unit->is_known) return;
  unit->is_known = 1;
  unit->next = logicov_units;
  logicov_units = unit;
  write_line(unit->header, length_of(unit->header));
  const char* const wanted = variable("LOGICOV_MUTANT");
  for (uint32_t index = 0; wanted != NULL && unit->mutants[index * kKeyLength] != '\0'; ++index) {
    int at = 0;
    while (at < kKeyLength && wanted[at] == unit->mutants[index * kKeyLength + at]) ++at;
    if (at == kKeyLength) unit->version = index + 1;
  }
}

/* A library may be unloaded. */
SHARED void logicov_stop(struct Unit* unit) {
  for (struct Unit** link = &logicov_units; *link != NULL; link = &(*link)->next) {
    if (*link != unit) continue;
    *link = unit->next;
    return;
  }
}

/* What happens from now on belongs to the test of this name. An empty one stands for the program. */
SHARED void logicov_begin_test(const char* suite, const char* name) {
  const char* const end = logicov_test + kMaxName;
  append(append(append(logicov_test, end, suite), end, suite[0] != '\0' ? "." : ""), end, name);
  for (struct Unit* unit = logicov_units; unit != NULL; unit = unit->next) {
    for (uint32_t slot = 0; slot < unit->slots; ++slot) unit->seen[slot] = 0;
  }
  for (uint32_t index = 0; logicov_row_count != 0 && index < kRows; ++index) logicov_rows[index] = 0;
  logicov_row_count = 0;
}

static void write_event(struct Unit* unit, uint32_t slot, const char* row, uint32_t length) {
  char line[kMaxLine];
  const char* const end = line + sizeof line - 1;
  logicov_start(unit);
  char* at = append(append(line, end, unit->id), end, unit->labels + unit->offsets[slot]);
  for (uint32_t index = 0; index < length; ++index) *at++ = row[index];
  char* const name = append(at, end, " ");
  at = append(name, end, logicov_test[0] != '\0' ? logicov_test : program_name());
  for (char* letter = name; letter < at; ++letter) {
    if (*letter == '\n') *letter = ' ';
  }
  *at++ = '\n';
  write_line(line, at - line);
}

SHARED void logicov_hit(struct Unit* unit, uint32_t slot) {
  write_event(unit, slot, "", 0);
  *(volatile unsigned char*)&unit->seen[slot] = 1;
}

#ifndef LOGICOV_ONLY_SLOTS
/* For a predicate that has too many rows for a slot each. */
SHARED void logicov_row(struct Unit* unit, uint32_t slot, const char* row, uint32_t length) {
  uint32_t low = (uint32_t)(uintptr_t)(unit->seen + slot);
  uint32_t high = low;
  for (uint32_t index = 0; index <= length; ++index) {
    low = (low ^ low >> 15) * 0x9E3779B1U + (index < length ? row[index] : 1);
    high = (high ^ high >> 13) * 0x85EBCA77U + low;
  }
  const uint64_t hash = (uint64_t)high << 32 | low;
  uint32_t at = (high >> 8) % kRows;
  for (int tries = 0; tries < 64 && logicov_rows[at] != 0 && logicov_rows[at] != hash; ++tries)
    at = (at + 1) % kRows;
  if (logicov_rows[at] == hash) return;
  write_event(unit, slot, row, length);
  logicov_rows[at] = hash;
  ++logicov_row_count;
}

/* ---- Data flow. For each byte that a definition wrote last: which one, and what. */

SHARED struct Byte {
  const unsigned char* place;
  uintptr_t definition;
  unsigned char value;
} logicov_bytes[kBytes];

static struct Byte* byte_at(const unsigned char* place) {
  return &logicov_bytes[((uintptr_t)place ^ (uintptr_t)place >> 18) % kBytes];
}

static uintptr_t name_of(const struct Unit* unit, uint32_t point) {
  return (uintptr_t)unit * 0x10001U + point;
}

SHARED void logicov_overwrite(const unsigned char* place, uint64_t size) {
  for (const unsigned char* at = place; at < place + size; ++at) {
    if (byte_at(at)->place == at) byte_at(at)->place = NULL;
  }
}

/* Code without probes is noticed by the values that it leaves. */
static int is_carried(const unsigned char* place, uint32_t size, uintptr_t definition) {
  for (uint32_t index = 0; index < size; ++index) {
    const struct Byte* byte = byte_at(place + index);
    if (byte->place != place + index || byte->definition != definition || byte->value != place[index])
      return 0;
  }
  return 1;
}

/* ---- Paths. The text of logic/graph/monitor_step.h comes before this file's. */

struct Passage {
  struct Unit* unit;
  const unsigned char* place;
  uint32_t size;
};

static int carries(void* context, uint32_t definition) {
  const struct Passage* passage = context;
  return is_carried(passage->place, passage->size, name_of(passage->unit, definition));
}

static void report(void* context, uint32_t slot) {
  const struct Passage* passage = context;
  if (!passage->unit->seen[slot]) logicov_hit(passage->unit, slot);
}

/* `ticks` starts as zeros in each call. It has the last tick, and then the monitor's state. */
SHARED void logicov_pass(struct Unit* unit, const uint32_t* table, uint64_t* ticks, uint32_t point,
                         const unsigned char* place, uint32_t size) {
  uint64_t* const state = ticks + 1;
  if (ticks[0] == 0) monitor_start(state, ++ticks[0]);
  const uint64_t now = ++ticks[0];
  for (uint32_t index = 0; monitor_entry(table, point)[0] == kMonitorDefinition && index < size; ++index) {
    struct Byte* const byte = byte_at(place + index);
    byte->place = place + index;
    byte->definition = name_of(unit, table[kMonitorFirstPoint] + point);
    byte->value = place[index];
  }
  struct Passage passage = {unit, place, size};
  monitor_match(table, state, now, point, &passage, carries, report);
  monitor_pass(table, state, now, point);
}
#endif
