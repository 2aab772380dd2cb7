// The calls of a test, and the assertions on what they do.
#pragma once

#include "emit/code/plan_text.h"

namespace logicov {

enum class Expected {
  recorded,  ///< What the code does today.
  left_open,
};

Lines calls_and_assertions(const Names& names, const PlanText& text, const Test& test, Expected expected);

}  // namespace logicov
