#pragma once

namespace logicov::project {

enum class ExitStatus { done = 0, check_failed = 1, bad_input = 2, our_fault = 3 };

}  // namespace logicov::project
