// The executor's primitives, as plain functions on real memory.
#include "native.h"

#include <dlfcn.h>

#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <stdexcept>

extern "C" int model___logicov_errno;

namespace logicov::native {
namespace {

Trace current;
bool failing = false;
std::jmp_buf* way_out = nullptr;
Ending ending = Ending::returned;
std::map<const void*, size_t> live_blocks;

[[noreturn]] void end(Ending how) {
  if (way_out == nullptr) {
    std::fputs("A model did not return, outside `run`.\n", stderr);
    std::abort();
  }
  ending = how;
  std::longjmp(*way_out, 1);
}

}  // namespace

void* address_of(const std::string& symbol) {
  void* const address = dlsym(RTLD_DEFAULT, symbol.c_str());
  if (address == nullptr) throw std::runtime_error("no function is called " + symbol);
  return address;
}

const Trace& trace() {
  return current;
}

Ending run(const std::function<void()>& calls, bool allocation_fails) {
  current = {};
  failing = allocation_fails;
  ending = Ending::returned;
  std::jmp_buf here;
  way_out = &here;
  if (setjmp(here) == 0) calls();
  way_out = nullptr;
  failing = false;
  return ending;
}

int& model_errno() {
  return model___logicov_errno;
}

extern "C" {

void model_native_move(void* to, const void* from, size_t size) {
  std::memmove(to, from, size);
}

void model_native_fill(void* to, int value, size_t size) {
  std::memset(to, value, size);
}

void* model___logicov_allocate(size_t size) {
  ++current.allocations;
  if (failing) return nullptr;
  void* const block = std::malloc(size + 1);
  // Not zeros, so that a model which forgets to write is found out.
  std::memset(block, '?', size + 1);
  live_blocks[block] = size;
  return block;
}

void model___logicov_release(void* block) {
  if (live_blocks.erase(block) == 0) end(Ending::undefined);
  ++current.releases;
  std::free(block);
}

size_t model___logicov_size_of(const void* block) {
  if (!live_blocks.contains(block)) end(Ending::undefined);
  return live_blocks[block];
}

void model___logicov_exit(int status) {
  current.exit_status = status;
  end(Ending::exited);
}

void model___logicov_abort() {
  end(Ending::aborted);
}

void model___logicov_require(int holds) {
  if (holds == 0) end(Ending::undefined);
}

void model___logicov_require_in_range(int holds) {
  model___logicov_require(holds);
}

int model___logicov_takes_alternative() {
  return 0;
}

void model___logicov_disjoint(const char* a, size_t a_size, const char* b, size_t b_size) {
  const std::less<> before;
  if (a_size > 0 && b_size > 0 && before(a, b + b_size) && before(b, a + a_size)) end(Ending::undefined);
}

void model___logicov_in_bounds(const void* /*start*/, size_t size) {
  current.checked_sizes.push_back(size);
}

void model___logicov_unsupported() {
  end(Ending::unsupported);
}

void model___logicov_inexact() {
  current.inexact = true;
}

int model___logicov_sign(int difference) {
  return (difference > 0) - (difference < 0);
}

double model___logicov_parse_real(const char* text, int single, size_t* used, int* error) {
  const int saved = std::exchange(errno, 0);
  char* rest = nullptr;
  const double value = single != 0 ? std::strtof(text, &rest) : std::strtod(text, &rest);
  *used = rest - text;
  *error = std::exchange(errno, saved);
  return value;
}

int model___logicov_format_real(char* out, size_t size, const char* format, double value) {
  return std::snprintf(out, size, format, value);
}

}  // extern "C"

}  // namespace logicov::native
