// The harness's code for a form.
#pragma once

#include "frontend/interface/harness.h"

namespace logicov::frontend {

using FormTable = Table<FormId, Form>;

std::string mirror_name(FormId form);

/// The form's mirror, and the functions that the two below use.
std::string definitions_for(const FormTable& forms, FormId id);

/// An expression for the value that the expression `mirror` stands for.
std::string value_from(const FormTable& forms, FormId id, const std::string& mirror);

/// Statements that note the expression `value` as `CallResult::notes` describes it.
std::string noting(const FormTable& forms, FormId id, const std::string& value);

}  // namespace logicov::frontend
