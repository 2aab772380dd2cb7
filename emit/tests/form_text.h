// The values of forms: read from a plan's mirrors or from an adapter's notes, and written as literals.
#pragma once

#include "emit/tests/names.h"
#include "model/test.h"

namespace logicov::emit {

struct FormValue {
  FormId form{};
  bool is_known = true;  ///< It and all its parts.
  Word number = 0;       ///< Of a plain value; or which part of a choice it is.
  std::string text;
  std::vector<FormValue> parts;  ///< The items of a sequence. An optional has one or none, and a choice one.
};

/// What the record `mirror` in `plan` stands for.
FormValue value_in(const Unit& unit, const Plan& plan, FormId form, const Value& mirror);

/// Takes one value's notes from the front of `notes`.
FormValue value_in(const Unit& unit, FormId form, std::span<const Note>& notes);

/// The expression `text` with exactly this type, which decides among overloads.
std::string exactly(const Names& names, TypeId id, const std::string& text);

/// Unless it `is_typed`, it may be anything that converts to the type.
std::string literal_of(const Names& names, const FormValue& value, bool is_typed);

}  // namespace logicov::emit
