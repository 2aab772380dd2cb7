// The driver's platform on Linux, of any architecture.
#include <stdio.h>
#include <sys/mman.h>

#include "platform.h"
#include "program.h"

pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

int start_platform(void) {
  void* page = (void*)REGISTERS;
  if (mmap(page, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == page) return 1;
  perror("cannot map the registers");
  return 0;
}

int stop_platform(void) {
  return 0;
}

int is_mutex_free(void) {
  return pthread_mutex_trylock(&mutex) == 0 && pthread_mutex_unlock(&mutex) == 0;
}

void __assert_fail(const char* text, const char* file, unsigned line, const char* function) {
  fail_assertion();
}

// The project's own functions, which only share their names with the library's.
void log(const char* text) {
  stub_read();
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
