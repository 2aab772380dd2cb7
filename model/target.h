// The machine that a unit is compiled for. The defaults describe the host, x86-64.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace logicov::inline model {

/// A cross-compiler that is installed, and what it has said about itself.
struct Toolchain {
  std::vector<std::string> command;  ///< Its name, and the flags that its headers and macros depend on.
  std::vector<std::string> flags;    ///< They give Clang those headers and macros.
};

/// How variable arguments lie on the stack, and what `va_list` is.
struct VariadicConvention {
  enum class List : std::uint8_t { x86_64, aarch64, powerpc, pointer, unknown };
  List list = List::x86_64;
  unsigned slot = 8;  ///< Each argument takes a multiple of this many bytes.
  unsigned max_alignment = 16;
};

struct Target {
  std::vector<std::string> flags;  ///< Those that choose it. The host has none.
  Toolchain toolchain;
  bool uses_host_library = true;  ///< The host's C and C++ headers stand in for its own.

  // These are known once the unit has been compiled.
  unsigned pointer_width = 64;
  unsigned int_width = 32;
  unsigned double_width = 64;
  bool is_big_endian = false;
  VariadicConvention variadic;
  std::map<std::string, unsigned> sizes;  ///< In bytes, of the types that differ from the host's.

  [[nodiscard]] bool is_host() const { return flags.empty(); }
  [[nodiscard]] bool has_narrow_pointers() const { return pointer_width < 64; }
  [[nodiscard]] unsigned pointer_size() const { return pointer_width / 8; }
  /// All that decides how a source is read.
  [[nodiscard]] std::vector<std::string> key() const {
    std::vector<std::string> words = flags;
    words.insert(words.end(), toolchain.flags.begin(), toolchain.flags.end());
    return words;
  }
};

}  // namespace logicov::inline model
