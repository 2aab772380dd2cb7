// As much of the syntax of C++ as it takes to find tests and statements in a file that someone has edited.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace logicov::project {

/// Each is a part of `text`. Comments are left out, and a directive of the preprocessor is one token.
std::vector<std::string_view> cpp_tokens(std::string_view text);

/// The position of the token that closes the bracket at `open`, or the number of tokens if none does.
std::size_t closing_of(std::span<const std::string_view> tokens, std::size_t open);

/// The same for two texts that differ only in their layout and their comments.
std::string essence_of(std::string_view code);

/// What an assertion looks at, and of any other statement its essence.
std::string step_of(std::string_view statement);

/// The essence of an assertion, without its message and whether it ends the test.
std::string claim_of(std::string_view statement);

/// Whether a test does the same without the statement, unless it fails there.
bool is_inert(std::string_view statement);

}  // namespace logicov::project
