// The one place where the reason of a verdict becomes sentences.
#pragma once

#include <string>

#include "model/outcome.h"

namespace logicov::emit {

/// Why requirement number `index` is not covered and, if it is unknown, what the user can do next. The text
/// starts in lower case, since it follows a colon.
std::string reason_text(const Report& report, std::size_t index);

/// What keeps a stored test from being one now.
std::string trouble_text(const Trouble& trouble);

/// What the proof that no caller meets a requirement assumes, as the end of a sentence. It may be empty.
std::string callers_assumption_text(const Verdict& verdict);

}  // namespace logicov::emit
