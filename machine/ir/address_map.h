// Gives objects addresses of a target's own width, for pointers that go into memory or into an integer.
//
// An object gets its address when one is first asked for, so even 16 bits last for most runs. No test may
// depend on the number itself.
#pragma once

#include <optional>
#include <vector>

#include "machine/ir/address.h"

namespace logicov::machine {

class AddressMap {
 public:
  explicit AddressMap(unsigned width) : width_(width) {}

  /// `size` is that of the object that `address` belongs to. Nothing if `address` is far outside the object,
  /// or if the target's memory is full.
  std::optional<std::uint64_t> narrow(std::uint64_t address, std::uint64_t size);
  /// The reverse. Nothing if no object lies there.
  [[nodiscard]] std::optional<std::uint64_t> widen(std::uint64_t bits) const;

  [[nodiscard]] std::size_t size() const { return spans_.size(); }
  /// Forgets all but the first `count` objects that got an address.
  void truncate(std::size_t count);

 private:
  struct Span {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    ObjectId object{};
  };

  /// A pointer may stray this far from its object, on either side.
  [[nodiscard]] std::uint64_t margin() const { return width_ > 16 ? 256 : 2; }

  unsigned width_;
  std::vector<Span> spans_;             ///< In ascending order.
  std::vector<std::uint32_t> numbers_;  ///< By object: one more than the index of its span, or zero.
};

}  // namespace logicov::machine
