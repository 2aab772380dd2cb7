// Runs the library models natively, beside the real library.
//
//   const Twin<size_t(const char*)> length("strlen");
//   CHECK(length.model("abc") == length.real("abc"));
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "catch.h"

namespace logicov::native {

/// The address of an exported function. Throws if there is none.
void* address_of(const std::string& symbol);

template <class Signature>
Signature* model_of(const std::string& name) {
  return reinterpret_cast<Signature*>(address_of("model_" + name));
}

/// A model and the real function of the same name. Neither is known to the compiler, so no call is folded.
template <class Signature>
struct Twin {
  explicit Twin(const std::string& name)
      : model(model_of<Signature>(name)), real(reinterpret_cast<Signature*>(address_of(name))) {}

  Signature* model;
  Signature* real;
};

enum class Ending { returned, undefined, unsupported, exited, aborted };

/// What the models have asked of the primitives since the start of the last `run`.
struct Trace {
  int allocations = 0;
  int releases = 0;
  int exit_status = 0;
  bool inexact = false;
  /// The sizes given to `__logicov_in_bounds`.
  std::vector<size_t> checked_sizes;
};
const Trace& trace();

/// Calls models in a way that lets a primitive end them. That skips the destructors of what `calls` holds.
Ending run(const std::function<void()>& calls, bool allocation_fails = false);

int& model_errno();

/// Gives both libraries an errno that neither sets, so that a write of 0 shows too.
inline void reset_errno() {
  errno = model_errno() = EDOM;
}

/// The same choices on every machine, which the standard distributions do not promise.
class Dice {
 public:
  size_t below(size_t limit) { return engine_() % limit; }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  std::string text(std::string_view alphabet, size_t max_length) {
    std::string result(below(max_length + 1), ' ');
    for (char& c : result) c = alphabet[below(alphabet.size())];
    return result;
  }

  /// Of any magnitude and either sign, and often next to a power of two.
  uint64_t bits() {
    const size_t shift = below(64);
    const uint64_t magnitude = below(2) == 0 ? engine_() >> shift : (uint64_t{1} << shift) + below(3) - 1;
    return below(2) == 0 ? magnitude : -magnitude;
  }

 private:
  std::mt19937_64 engine_{1};
};

}  // namespace logicov::native
