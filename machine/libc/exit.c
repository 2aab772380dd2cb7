/* The ways in which a program ends. */
#include "primitives.h"

_Noreturn void exit(int status) {
  __logicov_exit(status);
}

_Noreturn void _Exit(int status) {
  __logicov_exit(status);
}

_Noreturn void _exit(int status) {
  __logicov_exit(status);
}

_Noreturn void abort(void) {
  __logicov_abort();
}

_Noreturn void __assert_fail(const char* assertion, const char* file, unsigned line, const char* function) {
  (void)assertion;
  (void)file;
  (void)line;
  (void)function;
  __logicov_abort();
}
