// A test as `report.json` gives it to a reader: its statements, and beside each checked value the one that is
// expected. No framework's assertions are in it.
#pragma once

#include <nlohmann/json.hpp>

#include "emit/tests/style.h"
#include "emit/tests/tree/test_case.h"

namespace logicov::emit {

nlohmann::ordered_json steps_of(const tree::TestCase& test, Framework framework);

}  // namespace logicov::emit
