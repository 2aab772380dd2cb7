#include "frontend/cpp/pieces.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include "frontend/driver/compile_errors.h"

namespace logicov::frontend {
namespace {

PieceErrors by_piece(const CompileFailure& failure) {
  PieceErrors found;
  for (const CompileError& error : failure.errors()) {
    for (llvm::StringRef origin : error.origins) {
      std::size_t number = 0;
      if (origin.consume_front("logicov-piece-") && !origin.getAsInteger(10, number))
        found.try_emplace(number, error.message);
    }
  }
  return found;
}

Source with_pieces(Source source, const std::vector<std::string>& pieces) {
  *source.text += text_of_pieces(pieces);
  return source;
}

}  // namespace

std::string text_of_pieces(const std::vector<std::string>& pieces, std::string_view label) {
  std::string text;
  for (std::size_t index = 0; index < pieces.size(); ++index)
    text += fmt::format("\n#line 1 \"logicov-{}-{}\"\n{}\n", label, index, pieces[index]);
  return text;
}

void parse_with_pieces(const Source& source, std::vector<std::string>& pieces, PieceErrors& errors,
                       const std::function<void(const Parsed&)>& use) {
  for (;;) {
    try {
      return parse(with_pieces(source, pieces), use);
    } catch (const CompileFailure& failure) {
      bool has_dropped = false;
      for (const auto& [number, message] : by_piece(failure)) {
        has_dropped |= !std::exchange(pieces.at(number), {}).empty();
        errors.try_emplace(number, message);
      }
      if (!has_dropped) throw;
    }
  }
}

PieceErrors errors_in_pieces(const Source& source, const std::vector<std::string>& pieces) {
  try {
    parse(with_pieces(source, pieces), [](const Parsed& /*parsed*/) {});
    return {};
  } catch (const CompileFailure& failure) {
    PieceErrors errors = by_piece(failure);
    if (errors.empty()) throw;
    return errors;
  }
}

}  // namespace logicov::frontend
