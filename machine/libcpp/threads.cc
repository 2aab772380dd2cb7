// POSIX threads, for a test that has one thread. The test framework's inline code calls these too, so none of
// them may be a stub.
#include "model.h"

namespace {

/// The start of glibc's `pthread_mutex_t`.
struct Mutex {
  int is_locked;
  int others[3];
  int kind;  ///< Zero for one that is neither recursive nor checked.
};

constexpr unsigned kMaxKeys = 16;

}  // namespace

static unsigned key_count;
static const void* thread_values[kMaxKeys];

MODEL(pthread_mutex_init, int, Mutex* mutex, const void* attributes) {
  __logicov_inexact();
  *mutex = {0, {}, attributes != nullptr ? 1 : 0};
  return 0;
}
MODEL(pthread_mutex_destroy, int, Mutex* mutex) {
  __logicov_inexact();
  if (mutex->is_locked != 0) __logicov_unsupported();
  return 0;
}
MODEL(pthread_mutex_lock, int, Mutex* mutex) {
  __logicov_inexact();
  __logicov_synchronise();
  if (mutex->kind != 0) return 0;
  // Nothing could end the wait.
  if (mutex->is_locked != 0) __logicov_unsupported();
  mutex->is_locked = 1;
  return 0;
}
MODEL(pthread_mutex_unlock, int, Mutex* mutex) {
  __logicov_inexact();
  __logicov_synchronise();
  mutex->is_locked = 0;
  return 0;
}

/// An address, so that no test relies on the number.
MODEL(pthread_self, unsigned long) {
  __logicov_inexact();
  return reinterpret_cast<unsigned long>(&key_count);
}
MODEL(pthread_equal, int, unsigned long one, unsigned long other) {
  __logicov_inexact();
  return one == other;
}

MODEL(pthread_key_create, int, unsigned* key, void (*)(void*)) {
  __logicov_inexact();
  if (key_count == kMaxKeys) __logicov_unsupported();
  *key = key_count++;
  return 0;
}
MODEL(pthread_key_delete, int, unsigned) {
  __logicov_inexact();
  return 0;
}
MODEL(pthread_getspecific, const void*, unsigned key) {
  __logicov_inexact();
  __logicov_require(key < key_count);
  return thread_values[key];
}
MODEL(pthread_setspecific, int, unsigned key, const void* value) {
  __logicov_inexact();
  __logicov_require(key < key_count);
  thread_values[key] = value;
  return 0;
}

// Nothing waits for a condition variable.
MODEL(_ZNSt18condition_variableC1Ev, void, void*) {}
MODEL(_ZNSt18condition_variableD1Ev, void, void*) {}
MODEL(_ZNSt18condition_variable10notify_oneEv, void, void*) {
  __logicov_synchronise();
}
MODEL(_ZNSt18condition_variable10notify_allEv, void, void*) {
  __logicov_synchronise();
}
