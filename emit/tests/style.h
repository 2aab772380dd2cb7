#pragma once

namespace logicov::emit {

enum class Framework { gtest, catch2 };

/// How tests are written.
struct Style {
  Framework framework = Framework::gtest;
  bool is_skeleton = false;  ///< The expected values are left for the user.
};

}  // namespace logicov::emit
