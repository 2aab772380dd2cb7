/* The heap. Each call asks for memory exactly once, because the generated tests count calls in the same way
   to make the n-th one fail. */
#include "errors.h"
#include "primitives.h"
#include "text.h"

static void* allocate(size_t size) {
  void* const block = __logicov_allocate(size);
  if (block == NULL) __logicov_errno = ENOMEM;
  return block;
}

static size_t array_size(size_t count, size_t size) {
  size_t total;
  /* glibc returns null here, and ASan stops the program. */
  if (__builtin_mul_overflow(count, size, &total)) __logicov_unsupported();
  return total;
}

/* Always moves the block, which exposes every stale pointer into it. */
static void* resize(void* old, size_t size) {
  if (old == NULL) return allocate(size);
  if (size == 0) __logicov_unsupported();
  const size_t old_size = __logicov_size_of(old);
  void* const block = allocate(size);
  if (block == NULL) return NULL;
  __builtin_memcpy(block, old, old_size < size ? old_size : size);
  __logicov_release(old);
  return block;
}

static char* duplicate(const char* text, size_t length) {
  char* const copy = allocate(length + 1);
  if (copy == NULL) return NULL;
  __builtin_memcpy(copy, text, length);
  copy[length] = '\0';
  return copy;
}

void* malloc(size_t size) {
  return allocate(size);
}

void* calloc(size_t count, size_t size) {
  const size_t total = array_size(count, size);
  void* const block = allocate(total);
  if (block != NULL) __builtin_memset(block, 0, total);
  return block;
}

void* realloc(void* old, size_t size) {
  /* A real one may leave the block where it is. */
  __logicov_inexact();
  return resize(old, size);
}

void* reallocarray(void* old, size_t count, size_t size) {
  __logicov_inexact();
  return resize(old, array_size(count, size));
}

void free(void* block) {
  if (block != NULL) __logicov_release(block);
}

char* strdup(const char* text) {
  return duplicate(text, length_of(text));
}

char* strndup(const char* text, size_t limit) {
  return duplicate(text, length_within(text, limit));
}
