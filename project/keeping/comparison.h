// Compares statements by what they say, whatever a formatter has done to them.
#pragma once

#include <string>
#include <string_view>

namespace logicov::project {

/// The tokens of `code` in a normal form. It is the same for two texts that differ only in their comments and
/// in what clang-format can change: spaces, how a string is split, digit separators, the place of `const`,
/// doubled parentheses, and braces around the body of a `for` loop.
std::string essence_of(std::string_view code);

/// Whether the two have the same essence, and comments with the same words.
bool is_same_but_for_layout(std::string_view one, std::string_view other);

/// The essence of what an assertion looks at: `f(1)` in `EXPECT_EQ(f(1), 2);`. Of any other statement it is
/// its essence.
std::string step_of(std::string_view statement);

/// The essence of an assertion, without its message and whether it ends the test.
std::string claim_of(std::string_view statement);

/// The assertion `edited` with the claim of `fresh`. It keeps its message, and whether it ends the test.
std::string with_claim_of(std::string_view fresh, std::string_view edited);

/// Whether the statement is an assertion without side effects.
bool is_inert(std::string_view statement);

/// What `step_of` gives for the assertion of a test's effects.
inline constexpr std::string_view kEffectsStep = "effects";

}  // namespace logicov::project
