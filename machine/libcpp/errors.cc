// The standard exceptions, and what throws them.
#include <cstring>
#include <functional>
#include <memory>
#include <new>
#include <stdexcept>
#include <typeinfo>

#include "model.h"

namespace std {

const nothrow_t nothrow{};

// Copies share one text, which is never freed.
__cow_string::__cow_string(const char* text, size_t length) {
  char* const copy = static_cast<char*>(__logicov_allocate_surely(length + 1));
  __builtin_memcpy(copy, text, length);
  copy[length] = '\0';
  _M_p = copy;
}
__cow_string::__cow_string(const __cow_string& other) noexcept : _M_p(other._M_p) {}
__cow_string::~__cow_string() {}

#define WITH_TEXT(Error)                                                 \
  Error::Error(const string& text) : _M_msg(text.data(), text.size()) {} \
  Error::Error(const char* text) : _M_msg(text, strlen(text)) {}         \
  Error::Error(const Error& other) noexcept : _M_msg(other._M_msg) {}    \
  Error::Error(Error&& other) noexcept : _M_msg(other._M_msg) {}         \
  Error::~Error() noexcept {}                                            \
  const char* Error::what() const noexcept {                             \
    return _M_msg._M_p;                                                  \
  }                                                                      \
  void __throw_##Error(const char* text) {                               \
    throw Error(text);                                                   \
  }
WITH_TEXT(logic_error)
WITH_TEXT(runtime_error)

#define DERIVED(Error, Base)                       \
  Error::Error(const string& text) : Base(text) {} \
  Error::Error(const char* text) : Base(text) {}   \
  Error::~Error() noexcept {}
DERIVED(domain_error, logic_error)
DERIVED(invalid_argument, logic_error)
DERIVED(length_error, logic_error)
DERIVED(out_of_range, logic_error)
DERIVED(range_error, runtime_error)
DERIVED(overflow_error, runtime_error)
DERIVED(underflow_error, runtime_error)

#define NAMED(Error, text)                   \
  Error::~Error() noexcept {}                \
  const char* Error::what() const noexcept { \
    return text;                             \
  }
NAMED(exception, "std::exception")
NAMED(bad_alloc, "std::bad_alloc")
NAMED(bad_array_new_length, "std::bad_array_new_length")
NAMED(bad_cast, "std::bad_cast")
NAMED(bad_function_call, "bad_function_call")
NAMED(bad_weak_ptr, "bad_weak_ptr")

void __throw_bad_alloc() {
  throw bad_alloc();
}
void __throw_bad_array_new_length() {
  throw bad_array_new_length();
}
void __throw_bad_cast() {
  throw bad_cast();
}
void __throw_bad_function_call() {
  throw bad_function_call();
}
void __throw_invalid_argument(const char* text) {
  throw invalid_argument(text);
}
void __throw_length_error(const char* text) {
  throw length_error(text);
}
void __throw_out_of_range(const char* text) {
  throw out_of_range(text);
}

void __throw_out_of_range_fmt(const char* format, ...) {
  __builtin_va_list numbers;
  __builtin_va_start(numbers, format);
  char text[256];
  __builtin_vsnprintf(text, sizeof text, format, numbers);
  __builtin_va_end(numbers);
  throw out_of_range(text);
}

/// The library's own checks fail only where the behaviour is undefined.
void __glibcxx_assert_fail(const char*, int, const char*, const char*) noexcept {
  __logicov_require(0);
  __builtin_unreachable();
}

}  // namespace std

MODEL(__cxa_bad_cast, void) {
  throw std::bad_cast();
}
MODEL(__cxa_throw_bad_array_new_length, void) {
  throw std::bad_array_new_length();
}

// `std::error_code` keeps the address of its category. Nothing can be called through these.
MODEL(_ZNSt3_V215system_categoryEv, const void*) {
  static const long category = 8;
  return &category;
}
MODEL(_ZNSt3_V216generic_categoryEv, const void*) {
  static const long category = 8;
  return &category;
}
