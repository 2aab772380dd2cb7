// Symbolic reads from an array whose bytes are known, at an index that may not be.
#pragma once

#include <functional>

#include "machine/ir/program.h"
#include "solver/symbolic/history.h"

namespace logicov::solver {

/// The most entries that a read at an unknown offset chooses among.
inline constexpr std::uint64_t kMaxTableEntries = 520;

/// The value at a known offset.
using ValueAt = std::function<Term(std::uint64_t offset)>;

/// The offsets in an object of `size` bytes that `offset` may be, if the access is in bounds.
struct Positions {
  std::uint64_t first = 0;
  std::uint64_t stride = 1;
  std::uint64_t count = 0;
};
Positions positions_of(const Terms& terms, Term offset, Access access, std::uint64_t size);

/// Chooses among the entries at `positions`, and gives `otherwise` at any other offset.
Term look_up(Terms& terms, Term offset, const Positions& positions, const ValueAt& entry, Term otherwise);

/// `size` bytes from `offset` on, each given by `byte`.
Term join_bytes(Terms& terms, std::uint64_t offset, unsigned size, const ValueAt& byte);

/// Converts between a scalar and the number that its bytes in memory make, lowest address first. Either way.
Term in_byte_order(Terms& terms, const Target& target, Term value);

/// A byte of the initial value of `object`. `address` gives the narrow term for an address that it holds.
Term initial_byte(Terms& terms, const Target& target, const machine::Static& object, std::uint64_t offset,
                  const std::function<Term(Word)>& address);

}  // namespace logicov::solver
