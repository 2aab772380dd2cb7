// Text that stands after a unit's own, in pieces of which any may fail to compile and be left out.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "frontend/driver/parse.h"

namespace logicov::frontend {

/// Clang's first error for each piece that was left out.
using PieceErrors = std::map<std::size_t, std::string>;

std::string text_of_pieces(const std::vector<std::string>& pieces, std::string_view label = "piece");

/// Parses the text of `source` and then the `pieces`, emptying those that lead to errors until there are
/// none. Throws `CompileFailure` for errors that no piece is to blame for.
void parse_with_pieces(const Source& source, std::vector<std::string>& pieces, PieceErrors& errors,
                       const std::function<void(const Parsed&)>& use);

/// The errors of one such parse, whose pieces all stay.
PieceErrors errors_in_pieces(const Source& source, const std::vector<std::string>& pieces);

}  // namespace logicov::frontend
