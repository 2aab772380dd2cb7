#pragma once

#include "emit/tests/printers/framework.h"

namespace logicov::emit {

/// How tests are written.
struct Style {
  Framework framework = Framework::gtest;
  bool is_skeleton = false;  ///< The expected values are left for the user.
};

}  // namespace logicov::emit
