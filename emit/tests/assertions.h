// The calls of a test, and the assertions on what they do.
#pragma once

#include "emit/tests/plan_text.h"

namespace logicov::emit {

Lines calls_and_assertions(const Names& names, const PlanText& text, const Test& test, Style style);

}  // namespace logicov::emit
