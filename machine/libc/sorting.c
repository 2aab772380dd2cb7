/* qsort and bsearch. They compare the same elements in the same order as glibc 2.36, because the comparison
   is the user's code, and a test's coverage of it must be the same natively. The alternative sort differs
   where others do: it compares more often, as AddressSanitizer's does, and it is not stable. */
#include <stdbool.h>

#include "primitives.h"

typedef int (*Comparison)(const void*, const void*);
typedef int (*ComparisonWithContext)(const void*, const void*, void*);

typedef struct {
  size_t size;
  /* One of the two is null. */
  Comparison compare;
  ComparisonWithContext compare_with_context;
  void* context;
  bool swaps_equals;
} Order;

static bool in_order(const Order* order, const void* a, const void* b) {
  const int sign =
      order->compare != NULL ? order->compare(a, b) : order->compare_with_context(a, b, order->context);
  return order->swaps_equals ? sign < 0 : sign <= 0;
}

/* Top down, and with the shorter half on the left. */
static void merge_sort(const Order* order, char* elements, size_t count, char* scratch) {
  if (count < 2) return;
  const size_t size = order->size;
  const size_t middle = count / 2;
  merge_sort(order, elements, middle, scratch);
  merge_sort(order, elements + middle * size, count - middle, scratch);

  size_t left = 0;
  size_t right = middle;
  for (size_t merged = 0; merged < count; ++merged) {
    const bool take_left =
        right == count || (left < middle && in_order(order, elements + left * size, elements + right * size));
    const size_t taken = take_left ? left++ : right++;
    __builtin_memcpy(scratch + merged * size, elements + taken * size, size);
  }
  __builtin_memcpy(elements, scratch, count * size);
}

static void sort(Order* order, void* elements, size_t count) {
  if (count < 2) return;
  size_t total;
  __logicov_require(!__builtin_mul_overflow(count, order->size, &total));
  __logicov_in_bounds(elements, total);
  order->swaps_equals = __logicov_takes_alternative();
  for (size_t at = order->size; order->swaps_equals && at < total; at += order->size)
    in_order(order, (char*)elements + at - order->size, (char*)elements + at);
  /* Not on the heap, where it would count as one of the unit's allocations. */
  merge_sort(order, elements, count, __builtin_alloca(total));
}

void qsort(void* elements, size_t count, size_t size, Comparison compare) {
  __logicov_inexact();
  sort(&(Order){.size = size, .compare = compare}, elements, count);
}

void qsort_r(void* elements, size_t count, size_t size, ComparisonWithContext compare, void* context) {
  __logicov_inexact();
  sort(&(Order){.size = size, .compare_with_context = compare, .context = context}, elements, count);
}

void* bsearch(const void* key, const void* elements, size_t count, size_t size, Comparison compare) {
  __logicov_inexact();
  size_t first = 0;
  while (count > 0) {
    const size_t below = count / 2;
    const char* const candidate = (const char*)elements + (first + below) * size;
    const int order = compare(key, candidate);
    if (order == 0) return (void*)candidate;
    if (order < 0) {
      count = below;
    } else {
      first += below + 1;
      count -= below + 1;
    }
  }
  return NULL;
}
