
/* ---- The heap. Without an operating system it is an array, which is linked only if it is used. */

struct block {
  struct block* next;
  void* allocation;
  size_t size;
};

#if HAS_SYSTEM
static void* take_memory(size_t size) {
  return calloc(1, size);
}
static void give_memory_back(void* allocation) {
  free(allocation);
}
#else
#ifndef LOGICOV_HEAP_SIZE
#define LOGICOV_HEAP_SIZE (sizeof(void*) == 2 ? 256 : 0x40000UL)
#endif
static void* take_memory(size_t size) {
  static char heap[LOGICOV_HEAP_SIZE];
  if (size > sizeof heap - test.heap_used) return NULL;
  logicov_zero(heap + test.heap_used, size);
  return heap + (test.heap_used += size) - size;
}
static void give_memory_back(void* allocation) {
  (void)allocation;
}
#endif

/* The block is zeroed. Its record stands just before it. */
static void* new_block(size_t size, size_t alignment) {
  const size_t extra = sizeof(struct block) + alignment - 1;
  char* const allocation = size + extra < size ? NULL : take_memory(size + extra);
  if (allocation == NULL)
    give_up(LOGICOV_TEXT("the test needs more memory; define a larger LOGICOV_HEAP_SIZE"));
  struct block* const block =
      (struct block*)(allocation + extra - ((uintptr_t)(allocation + extra) & (alignment - 1))) - 1;
  block->next = test.blocks;
  block->allocation = allocation;
  block->size = size;
  test.blocks = block;
  return block + 1;
}

/* What leads to the block at `address`, or to null if there is none. */
static struct block** link_to(const void* address) {
  struct block** link = &test.blocks;
  while (*link != NULL && *link + 1 != address) link = &(*link)->next;
  return link;
}

static void* with_contents_of(const void* old, void* block, size_t size) {
  const struct block* const earlier = *link_to(old);
  if (earlier != NULL && block != NULL) copy(block, old, size < earlier->size ? size : earlier->size);
  return block;
}

void* logicov_allocate(size_t count, size_t size) {
  return new_block(count * size, __BIGGEST_ALIGNMENT__);
}

void logicov_fail_allocation(int number) {
  test.until_failure = number;
}

/* The size is the largest integer. With two of them and no old block, as for `calloc`, their product counts
   too, and the first may be an alignment. */
void* logicov_block_for(const void* old, unsigned count, const size_t* integers) {
  size_t size = count == 2 && old == NULL ? integers[0] * integers[1] : 0;
  for (unsigned index = 0; index < count; ++index) size = integers[index] > size ? integers[index] : size;
  const size_t first = count == 2 ? integers[0] : 0;
  const bool is_alignment = first > 16 && first <= 4096 && (first & (first - 1)) == 0;
  return with_contents_of(old, new_block(size, is_alignment ? first : 16), size);
}

void* logicov_malloc(size_t size) {
  enum { kNoMemory = 12 };
  if (test.until_failure == 0 || --test.until_failure != 0) return logicov_allocate(1, size);
  logicov_set_errno(kNoMemory);
  return NULL;
}

void logicov_free(void* address) {
  struct block** const link = link_to(address);
  struct block* const block = *link;
  if (block == NULL) return;
  *link = block->next;
  give_memory_back(block->allocation);
}

void* logicov_calloc(size_t count, size_t size) {
  return logicov_malloc(count * size);
}

void* logicov_realloc(void* old, size_t size) {
  void* const block = old != NULL && size == 0 ? NULL : with_contents_of(old, logicov_malloc(size), size);
  if (block != NULL || size == 0) logicov_free(old);
  return block;
}

void* logicov_reallocarray(void* old, size_t count, size_t size) {
  return logicov_realloc(old, count * size);
}

char* logicov_strndup(const char* text, size_t limit) {
  size_t length = 0;
  while (length < limit && text[length] != '\0') ++length;
  char* const block = logicov_malloc(length + 1);
  if (block != NULL) copy(block, text, length);
  return block;
}

char* logicov_strdup(const char* text) {
  return logicov_strndup(text, SIZE_MAX);
}
