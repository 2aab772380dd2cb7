/* Preloaded into a program, it makes one operation on files fail, and perhaps all that follow.

   FAIL_AT is the number of that operation, FAIL_WITH the error, and FAIL_LASTS says whether later ones fail too.
   The length of the file COUNTER is the number of operations of all processes so far. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(name)*)dlsym(RTLD_NEXT, #name))

static int fails(void) {
  const int counter = open(getenv("COUNTER"), O_WRONLY | O_APPEND | O_CREAT, 0600);
  syscall(SYS_write, counter, ".", 1);
  const long number = lseek(counter, 0, SEEK_CUR);
  close(counter);
  const long first = atol(getenv("FAIL_AT"));
  if (number < first || (number > first && atoi(getenv("FAIL_LASTS")) == 0)) return 0;
  errno = atoi(getenv("FAIL_WITH"));
  return 1;
}

/* Half of the bytes arrive. */
ssize_t write(int file, const void* bytes, size_t count) {
  struct stat status;
  if (file <= 2 || fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || !fails())
    return REAL(write)(file, bytes, count);
  const int error = errno;
  REAL(write)(file, bytes, count / 2);
  errno = error;
  return -1;
}

int fsync(int file) {
  return fails() ? -1 : REAL(fsync)(file);
}

int rename(const char* from, const char* to) {
  return fails() ? -1 : REAL(rename)(from, to);
}

int mkostemp(char* name, int flags) {
  return fails() ? -1 : REAL(mkostemp)(name, flags);
}
