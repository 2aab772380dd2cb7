// The results that C and POSIX allow to the standard functions that tests stub.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace logicov::machine {

struct ResultRule {
  std::int64_t least = 0;
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
  std::optional<unsigned> bound;  ///< The parameter whose value a result never exceeds.
  bool is_guaranteed = false;     ///< Every library keeps to it in all cases, so a proof may use it.
  bool gives_line =
      false;              ///< Unless it fails, its first argument points to a longer buffer than its result.
  bool is_block = false;  ///< The result is null or new memory, and the range means nothing.
  bool fills_text = false;  ///< It writes a terminated text to its first argument, of its second's size.
};

/// If `is_portable`, only results that every library can give are allowed.
std::optional<ResultRule> result_rule_of(std::string_view symbol, bool is_portable);

}  // namespace logicov::machine
