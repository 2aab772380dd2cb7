
/* ---- The hardware: what a derived copy calls in place of registers and assembly */

/* The flags that it passes with an access. */
enum { kNotVolatile = 1, kOfVariable = 8, kMaxOperands = sizeof(void*) == 2 ? 6 : 30 };

/* From the first variable of the program to its last. */
static uintptr_t lowest_variable = UINTPTR_MAX, end_of_variables;

static void note_extent(volatile void* variable, size_t size) {
  if ((uintptr_t)variable < lowest_variable) lowest_variable = (uintptr_t)variable;
  if ((uintptr_t)variable + size > end_of_variables) end_of_variables = (uintptr_t)variable + size;
}

/* Whether it is the address of a register, and not of the program's own memory. */
static bool is_fixed(const volatile void* pointer, int flags) {
  const uintptr_t address = (uintptr_t)pointer;
  if ((flags & kOfVariable) != 0) return false;
#ifdef __x86_64__
  /* The program is position-independent, so none of its objects lies this low. */
  return address <= UINT32_MAX;
#else
  if (address >= (uintptr_t)__builtin_frame_address(0) && address < stack_top) return false;
  for (const struct block* block = test.blocks; block != NULL; block = block->next) {
    if (address - (uintptr_t)(block + 1) < block->size) return false;
  }
  return address < lowest_variable || address >= end_of_variables;
#endif
}

static void add_script(struct logicov_script* script, const char* name, unsigned count) {
  script->name = name;
  script->count = count;
  script->next = test.scripts;
  test.scripts = script;
}

void logicov_add_values(struct logicov_script* script, const char* name, bool is_assembly,
                        const logicov_number* values, unsigned count) {
  add_script(script, name, count);
  script->is_assembly = is_assembly;
  script->values = values;
}

void logicov_add_interrupt(struct logicov_script* script, const char* name, unsigned read,
                           void (*handler)(void)) {
  add_script(script, name, read);
  script->handler = handler;
}

static bool is_about(struct logicov_script* script, const char* name) {
  if (script->same_name != name && !is_same_text(name, script->name, !script->is_assembly)) return false;
  script->same_name = name;
  return true;
}

static struct logicov_script* values_of(const char* name) {
  struct logicov_script* script = test.scripts;
  while (script != NULL && (script->values == NULL || !is_about(script, name))) script = script->next;
  return script;
}

static logicov_number next_value(const char* name) {
  struct logicov_script* const script = values_of(name);
  logicov_number value = 0;
  if (script == NULL) return value;
  copy_constant(&value, &script->values[script->reads], sizeof value);
  if (script->reads + 1 < script->count) ++script->reads;
  return value;
}

int logicov_takes_script(const char* name, const volatile void* address, int flags) {
  if ((flags & kNotVolatile) != 0) return is_fixed(address, flags);
  void (*handler)(void) = NULL;
  for (struct logicov_script* script = test.scripts; script != NULL; script = script->next) {
    if (script->handler != NULL && is_about(script, name) && ++script->reads == script->count)
      handler = script->handler;
  }
  if (handler != NULL && !test.is_in_handler) {
    test.is_in_handler = true;
    handler();
    test.is_in_handler = false;
  }
  return values_of(name) != NULL || is_fixed(address, flags);
}

logicov_number logicov_read(const char* name, int flags, int width) {
  (void)flags;
  (void)width;
  return next_value(name);
}

logicov_number logicov_output(const char* text, int width) {
  (void)width;
  return next_value(text);
}

int logicov_writes(const char* name, const volatile void* address, int flags, logicov_number value) {
  const bool is_register = is_fixed(address, flags);
  const logicov_number values[] = {value, (uintptr_t)address};
  if (is_register || (flags & (kNotVolatile | kOfVariable)) == 0)
    logicov_effect(logicov_write_mark, name, is_register ? 2 : 1, values);
  return is_register;
}

static logicov_number operands[kMaxOperands];

void logicov_operand(logicov_number value) {
  if (test.operand_count == kMaxOperands) give_up(LOGICOV_TEXT("a piece of assembly has too many operands"));
  operands[test.operand_count++] = value;
}

void logicov_assembly(const char* text, int count, int has_memory_outputs) {
  (void)has_memory_outputs;
  test.operand_count -= (unsigned)count;
  logicov_effect(logicov_assembly_mark, text, (unsigned)count, &operands[test.operand_count]);
}

/* ---- Effects are compared as they happen */

static union logicov_effect_part next_part(void) {
  union logicov_effect_part part;
  copy_constant(&part, test.effects++, sizeof part);
  return part;
}

/* The kind of the next effect, or `logicov_any_mark` if a value comes first. */
static int next_kind(void) {
  const logicov_number kind = next_part().number - LOGICOV_MARK(0);
  --test.effects;
  return kind < logicov_any_mark ? (int)kind : logicov_any_mark;
}

static void take_count_of_unlisted(void) {
  if (next_kind() != logicov_more_mark) return;
  next_part();
  test.unlisted_effects = (unsigned long)next_part().number;
}

void logicov_expect_effects(const union logicov_effect_part* list, unsigned line) {
  test.effects = list;
  test.effects_line = line;
  test.effect_count = 0;
  take_count_of_unlisted();
}

static bool are_next_elements(const volatile unsigned char* bytes) {
  const size_t size = (size_t)next_part().number;
  for (logicov_number left = next_part().number; left != 0 && bytes != NULL; --left, bytes += size) {
    const logicov_number expected = next_part().number;
    for (size_t at = 0; expected != ANY_VALUE && at < size; ++at) {
      const size_t rank = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? size - 1 - at : at;
      if (bytes[at] != (unsigned char)(expected >> 8 * rank)) return false;
    }
  }
  return bytes != NULL;
}

static bool is_next_operand(logicov_number value) {
  const logicov_number expected = next_part().number;
  const volatile void* const pointer = (const volatile void*)(uintptr_t)value;
  if (expected == LOGICOV_MARK(logicov_elements_mark)) return are_next_elements(pointer);
  if (expected != LOGICOV_MARK(logicov_text_mark))
    return expected == ANY_VALUE || value == ANY_VALUE || expected == value;
  const volatile char* seen = pointer;
  for (const char* text = next_part().name; seen != NULL && *seen == *text; ++seen, ++text) {
    if (*text == '\0') return true;
  }
  return false;
}

static bool is_next_effect(int kind, const char* name, unsigned count, const logicov_number* values) {
  if (next_kind() == logicov_times_mark) {
    next_part();
    test.repeats = (unsigned long)next_part().number - 1;
  }
  const union logicov_effect_part* const start = test.effects;
  if (next_kind() != kind) return false;
  next_part();
  if (!is_same_text(name, next_part().name, kind != logicov_assembly_mark)) return false;
  for (unsigned index = 0; next_kind() == logicov_any_mark; ++index) {
    if (!is_next_operand(index < count ? values[index] : ANY_VALUE)) return false;
  }
  if (test.repeats != 0) {
    --test.repeats;
    test.effects = start;
  }
  take_count_of_unlisted();
  return true;
}

/* Only the first difference is reported. */
static void begin_effect_failure(void) {
  test.effects = NULL;
  begin_failure(test.effects_line);
  SAY("effect ");
  put_decimal(test.effect_count);
}

void logicov_effect(int kind, const char* name, unsigned count, const logicov_number* values) {
  if (test.effects == NULL) return;
  ++test.effect_count;
  if (test.unlisted_effects != 0) {
    --test.unlisted_effects;
    return;
  }
  if (is_next_effect(kind, name, count, values)) return;
  begin_effect_failure();
  SAY(" is not the listed one: ");
  kind == logicov_write_mark ? SAY("WRITES(") : kind == logicov_call_mark ? SAY("CALLS(") : SAY("RUNS(");
  put_constant(name);
  for (unsigned index = 0; index < (kind == logicov_write_mark ? 1 : count); ++index) {
    SAY(", ");
    values[index] == ANY_VALUE ? SAY("ANY_VALUE") : put_hexadecimal(values[index]);
  }
  logicov_put(')');
  if (kind == logicov_write_mark && count == 2) {
    SAY(" at ");
    put_hexadecimal(values[1]);
  }
  end_failure(false, test.effects_line);
}

static void check_end_of_effects(void) {
  if (test.effects == NULL || test.has_failed || test.is_skipped ||
      (test.unlisted_effects == 0 && next_kind() == logicov_end_mark))
    return;
  ++test.effect_count;
  begin_effect_failure();
  SAY(" is missing");
  end_failure(false, test.effects_line);
}
