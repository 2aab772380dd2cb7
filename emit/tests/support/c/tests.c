
/* ---- Between tests, the unit gets its initial state back */

static unsigned char* next_initial_value;

static void save_variable(volatile void* variable, size_t size) {
  note_extent(variable, size);
  copy(next_initial_value, variable, size);
  next_initial_value += size;
}

static void restore_variable(volatile void* variable, size_t size) {
  copy(variable, next_initial_value, size);
  next_initial_value += size;
}

/* A derived copy calls this where it declares a static local. `last_test` and `initial` are statics beside
 * it. */
int logicov_renew(const volatile void* variable, void* initial, size_t size, unsigned* last_test) {
  volatile void* const bytes = (volatile void*)variable;
  if (*last_test == test_number) return 0;
  note_extent(bytes, size);
  *last_test == 0 ? copy(initial, bytes, size) : copy(bytes, initial, size);
  *last_test = test_number;
  return 0;
}

void logicov_set_up(void) {
  /* What the unit's constructor functions have allocated stays. */
  static struct block* volatile lasting_blocks;
  static size_t lasting_heap;
  next_initial_value = logicov_initial_values;
  if (test_number++ == 0) {
    lasting_blocks = test.blocks;
    lasting_heap = test.heap_used;
    logicov_visit_variables(save_variable);
    note_extent(&lowest_variable, sizeof lowest_variable);
    note_extent(&test, sizeof test);
  } else {
    logicov_visit_variables(restore_variable);
  }
  (void)lasting_blocks;
  logicov_clear(test);
  logicov_reset_stubs();
  test.heap_used = lasting_heap;
  /* A test's frame starts about where this one's does. */
  stack_top = (uintptr_t)__builtin_frame_address(0) + 16 * sizeof(void*);
}

void logicov_tear_down(void) {
  test.scripts = NULL;
  while (test.blocks != NULL) logicov_free(test.blocks + 1);
  logicov_reset_stubs();
  check_end_of_effects();
  test.effects = NULL;
}

/* ---- The runner */

static const char* wanted_test;
static unsigned passed, failed, skipped;

void logicov_start_tests(const char* name) {
  wanted_test = name;
#ifdef LOGICOV_UNITY
  UnityBegin("tests");
#endif
}

#ifdef LOGICOV_UNITY
void logicov_run(const char* name, void (*body)(void)) {
  const char* letter = name;
  for (const char* wanted = wanted_test; wanted != NULL && (*letter != '\0' || *wanted != '\0');) {
    if (*letter++ != *wanted++) return;
  }
  if (body == NULL) return;
  UnityDefaultTestRun(body, name, 0);
  ++*(Unity.TestFailures != failed ? &failed : Unity.TestIgnores != skipped ? &skipped : &passed);
}
#else
void logicov_run(const char* name, void (*body)(void)) {
  if (body == NULL || (wanted_test != NULL && !is_same_text(name, wanted_test, false))) return;
  logicov_set_up();
  if (__builtin_setjmp(end_of_test) == 0) body();
  logicov_tear_down();
  ++*(test.has_failed ? &failed : test.is_skipped ? &skipped : &passed);
  test.has_failed ? SAY("FAIL ") : test.is_skipped ? SAY("SKIP ") : SAY("PASS ");
  put_constant(name);
  logicov_put('\n');
}
#endif

int logicov_finish_tests(void) {
  enum { kSkipStatus = 77 };
  SAY("logicov: ");
  put_decimal(passed);
  SAY(" passed, ");
  put_decimal(failed);
  SAY(" failed, ");
  put_decimal(skipped);
  SAY(" skipped\n");
  logicov_end((int)failed);
  return failed != 0 ? 1 : passed == 0 && wanted_test != NULL ? kSkipStatus : 0;
}

/* ---- Calls that the source did not make when its tests were written */

#define LOGICOV_REFUSE(symbol, name)                                                \
  void logicov_refused_##symbol(void) {                                             \
    give_up(LOGICOV_TEXT("the source now calls `" name                              \
                         "`, for which there is no stub; run `logicov generate`")); \
  }
