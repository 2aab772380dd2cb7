// The Itanium C++ ABI: allocation, guards, exceptions and casts. `ir/exceptions.h` says how a throw travels.
#include "model.h"

namespace {

struct TypeInfo {
  struct Base {
    const TypeInfo* type;
    long offset_and_flags;
  };
  const void* const* table;
  const char* name;
  union {
    const TypeInfo* only_base;
    struct {
      unsigned flags;
      unsigned base_count;
    } many;
  };
  Base bases[1];
};

/// Stands before each thrown object.
struct alignas(16) Header {
  const TypeInfo* type;
  void (*destroy)(void*);
  Header* caught_before;
  void* as_caught;
  int handlers;
  bool is_flying;
};

}  // namespace

extern "C" {

extern const void* const _ZTVN10__cxxabiv120__si_class_type_infoE[];
extern const void* const _ZTVN10__cxxabiv121__vmi_class_type_infoE[];
extern const void* const _ZTVN10__cxxabiv119__pointer_type_infoE[];
// Weak, so that only tests rely on its value.
extern const char __libc_single_threaded __attribute__((weak)) = 1;

bool __logicov_unwinding;
void* __logicov_flying;
void* __logicov_caught;
}

namespace {

Header* header_of(void* object) {
  return static_cast<Header*>(object) - 1;
}

/// The public base of `object` that has the type `wanted`, or null.
char* base_in(char* object, const TypeInfo* type, const TypeInfo* wanted) {
  constexpr long kVirtual = 1;
  constexpr long kPublic = 2;
  if (type == wanted) return object;
  if (type->table == _ZTVN10__cxxabiv120__si_class_type_infoE + 2)
    return base_in(object, type->only_base, wanted);
  if (type->table != _ZTVN10__cxxabiv121__vmi_class_type_infoE + 2) return nullptr;
  char* found = nullptr;
  for (unsigned index = 0; index < type->many.base_count; ++index) {
    const TypeInfo::Base& base = type->bases[index];
    if ((base.offset_and_flags & kPublic) == 0) continue;
    long offset = base.offset_and_flags >> 8;
    if ((base.offset_and_flags & kVirtual) != 0)
      offset = *reinterpret_cast<long*>(*reinterpret_cast<char**>(object) + offset);
    char* const here = base_in(object + offset, base.type, wanted);
    if (here != nullptr && found != nullptr && here != found) __logicov_unsupported();
    if (here != nullptr) found = here;
  }
  return found;
}

}  // namespace

extern "C" {

void* __cxa_allocate_exception(size_t size) {
  return static_cast<Header*>(__logicov_allocate_surely(sizeof(Header) + size)) + 1;
}
void __cxa_free_exception(void* object) {
  __logicov_release(header_of(object));
}

void __cxa_throw(void* object, const TypeInfo* type, void (*destroy)(void*)) {
  *header_of(object) = {type, destroy, nullptr, object, 0, true};
  __logicov_flying = object;
  __logicov_unwinding = true;
}

void __cxa_rethrow() {
  // A proof must not learn from `__logicov_caught` that there is nothing to throw.
  __logicov_inexact();
  if (__logicov_caught == nullptr) __logicov_abort();
  header_of(__logicov_caught)->is_flying = true;
  __logicov_flying = __logicov_caught;
  __logicov_unwinding = true;
}

/// `chosen` if an earlier handler fits the flying exception, else `number` if one for `wanted` does, else 0.
int __logicov_select(int chosen, const TypeInfo* wanted, int number) {
  __logicov_inexact();
  if (chosen != 0) return chosen;
  Header* const header = header_of(__logicov_flying);
  if (wanted == nullptr) return number;
  const bool is_pointer =
      header->type->table == _ZTVN10__cxxabiv119__pointer_type_infoE + 2 || header->type->name[0] == 'P';
  if (is_pointer) {
    // Conversions between pointers are not modelled.
    if (header->type != wanted && wanted->name[0] == 'P') __logicov_unsupported();
    header->as_caught = *static_cast<void**>(__logicov_flying);
    return header->type == wanted ? number : 0;
  }
  char* const base = base_in(static_cast<char*>(__logicov_flying), header->type, wanted);
  if (base == nullptr) return 0;
  header->as_caught = base;
  return number;
}

void* __cxa_get_exception_ptr(void* object) {
  return header_of(object)->as_caught;
}

void* __cxa_begin_catch(void* object) {
  __logicov_inexact();
  Header* const header = header_of(object);
  header->is_flying = false;
  if (header->handlers++ == 0) {
    header->caught_before = static_cast<Header*>(__logicov_caught);
    __logicov_caught = object;
  }
  return header->as_caught;
}

void __cxa_end_catch() {
  __logicov_inexact();
  void* const object = __logicov_caught;
  Header* const header = header_of(object);
  if (--header->handlers != 0) return;
  __logicov_caught = header->caught_before;
  if (header->is_flying) return;
  if (header->destroy != nullptr) header->destroy(object);
  __logicov_release(header);
}

void* __dynamic_cast(char* object, const TypeInfo* /*from*/, const TypeInfo* wanted, long /*hint*/) {
  __logicov_inexact();
  const void* const* table = *reinterpret_cast<const void* const* const*>(object);
  return base_in(object + reinterpret_cast<const long*>(table)[-2], static_cast<const TypeInfo*>(table[-1]),
                 wanted);
}

int __cxa_guard_acquire(char* guard) {
  return *guard == 0;
}
void __cxa_guard_release(char* guard) {
  *guard = 1;
}
void __cxa_guard_abort(char* guard) {}
int __cxa_atexit(void (*destroy)(void*), void* object, void* module) {
  return 0;
}
int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* module) {
  return 0;
}
void __cxa_pure_virtual() {
  __logicov_require(0);
}

}  // extern "C"

MODEL(_ZSt9terminatev, void) {
  __logicov_abort();
}

// The names of built-in types, which is all that `__logicov_select` reads of their type_info.
#define BUILT_IN(code) extern "C" const char* const _ZTI##code[] = {nullptr, #code}
BUILT_IN(b);
BUILT_IN(c);
BUILT_IN(d);
BUILT_IN(f);
BUILT_IN(h);
BUILT_IN(i);
BUILT_IN(j);
BUILT_IN(l);
BUILT_IN(m);
BUILT_IN(s);
BUILT_IN(t);
BUILT_IN(x);
BUILT_IN(y);
BUILT_IN(Pc);
BUILT_IN(PKc);
