/* For --verify: the copy of a skipped clause runs in a child process, so that nothing it does is kept. Its
   letter is in lower case, or `?` once a test has had its share of processes. */
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { kMaxCopies = 2000, kCopySeconds = 2, kFalse = 100, kTrue = 101 };

extern char logicov_path[];
static int copies;
static bool in_copy;

bool logicov_try_copy(char* letter) {
  if (in_copy || *letter != '-') return false;
  const int error = errno;
  const pid_t child = ++copies <= kMaxCopies ? fork() : -1;
  if (child == 0) {
    in_copy = true;
    /* What the copy calls must leave no trace. */
    __builtin_memcpy(logicov_path, "/dev/null", sizeof "/dev/null");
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
