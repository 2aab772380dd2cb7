// `new` and `delete`. The compilers of small targets come without a C++ library.
#if __has_include(<new>)
#include <new>
#else
namespace std {
struct nothrow_t;
}
#endif

#include "model.h"

static void* allocated(void* block) {
#if __has_include(<new>)
  if (block == nullptr) throw std::bad_alloc();
#else
  if (block == nullptr) __logicov_unsupported();
#endif
  return block;
}

void* operator new(size_t size) {
  return allocated(__logicov_new(size, 0));
}
void* operator new[](size_t size) {
  return allocated(__logicov_new(size, 1));
}
void* operator new(size_t size, const std::nothrow_t&) noexcept {
  return __logicov_new(size, 0);
}
void* operator new[](size_t size, const std::nothrow_t&) noexcept {
  return __logicov_new(size, 1);
}
void operator delete(void* block) noexcept {
  if (block != nullptr) __logicov_delete(block, 0);
}
void operator delete(void* block, size_t size) noexcept {
  if (block != nullptr) __logicov_require(__logicov_size_of(block) == size);
  operator delete(block);
}
void operator delete[](void* block) noexcept {
  if (block != nullptr) __logicov_delete(block, 1);
}
void operator delete[](void* block, size_t) noexcept {
  operator delete[](block);
}
void operator delete(void* block, const std::nothrow_t&) noexcept {
  operator delete(block);
}
