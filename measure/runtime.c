/* Answers the probes of a native run: each new row goes to the file that LOGICOV_ROWS names, as a line. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { kSlots = 1 << 16, kMaxLine = 600, kMaxCopies = 2000, kCopySeconds = 2, kFalse = 100, kTrue = 101 };

static uint64_t reported[kSlots];
static int copies;
static bool in_copy;

static bool is_new(int probe, const char* row, int length) {
  uint64_t hash = (uint64_t)probe + 1;
  for (int index = 0; index <= length; ++index)
    hash = hash * 0x9E3779B97F4A7C15U + (index < length ? row[index] : 0);
  uint64_t* slot = &reported[hash >> 48U];
  const bool is_known = *slot == hash;
  *slot = hash;
  return !is_known;
}

void logicov_report(int probe, const char* row, int length) {
  if (in_copy || !is_new(probe, row, length)) return;
  const int error = errno;
  char line[kMaxLine];
  const int size = snprintf(line, sizeof line, "%d %.*s\n", probe, length, row);
  const int file = open(getenv("LOGICOV_ROWS"), O_WRONLY | O_APPEND | O_CREAT, 0600);
  if (file < 0 || write(file, line, size) != size) abort();
  close(file);
  errno = error;
}

/* The copy of a skipped clause runs in a child process, so that nothing it does is kept. Its letter is in
 * lower case, or `?` once a test has had its share of processes. */
bool logicov_try_copy(char* letter) {
  if (in_copy || *letter != '-') return false;
  const int error = errno;
  const pid_t child = ++copies <= kMaxCopies ? fork() : -1;
  if (child == 0) {
    in_copy = true;
    prctl(PR_SET_DUMPABLE, 0);
    signal(SIGSEGV, SIG_DFL);
    alarm(kCopySeconds);
    return true;
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) {
    *letter = '?';
  } else if (WIFEXITED(status) && (WEXITSTATUS(status) == kTrue || WEXITSTATUS(status) == kFalse)) {
    *letter = WEXITSTATUS(status) == kTrue ? 't' : 'f';
  }
  errno = error;
  return false;
}

void logicov_end_copy(int value) {
  _exit(value ? kTrue : kFalse);
}
