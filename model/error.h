#pragma once

#include <stdexcept>

namespace logicov::inline model {

/// Bad usage or input, or input past a stated limit. Any other exception is a fault of ours.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace logicov::inline model
