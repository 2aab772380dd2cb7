#include "machine/environment/scan_format.h"

#include <llvm/ADT/StringRef.h>

#include <optional>

namespace logicov::machine {
namespace {

constexpr llvm::StringRef kSpaces = " \t\n\v\f\r";

std::bitset<256> all_but_spaces() {
  std::bitset<256> letters = ~std::bitset<256>();
  for (const unsigned char space : kSpaces) letters.reset(space);
  return letters;
}

/// Takes what follows a `[`.
std::bitset<256> take_set(llvm::StringRef& format) {
  const bool is_negated = format.consume_front("^");
  const llvm::StringRef set = format.take_front(format.find(']', 1));
  format = format.substr(set.size() + 1);
  std::bitset<256> letters;
  for (std::size_t at = 0; at < set.size(); ++at) {
    const bool is_range = at + 2 < set.size() && set[at + 1] == '-';
    const auto first = static_cast<unsigned char>(set[at]);
    const auto last = static_cast<unsigned char>(set[at += is_range ? 2 : 0]);
    for (unsigned letter = first; letter <= last; ++letter) letters.set(letter);
  }
  return is_negated ? ~letters : letters;
}

std::optional<TypeId> number_type(char conversion, llvm::StringRef length) {
  const auto [int_type, long_type, double_type, text_type] = kVariadicTypes;
  if (llvm::StringRef("aAeEfFgG").contains(conversion))
    return length.empty() ? kFloatType : length == "l" ? std::optional(double_type) : std::nullopt;
  if (!llvm::StringRef("diouxX").contains(conversion) || length == "L") return std::nullopt;
  if (length.empty()) return conversion == 'd' || conversion == 'i' ? int_type : kUnsignedType;
  return length == "hh" ? kByteType : length == "h" ? kShortType : long_type;
}

}  // namespace

std::vector<ScannedArgument> scanned_arguments(std::string_view text) {
  std::vector<ScannedArgument> arguments;
  for (llvm::StringRef format = text; format.contains('%');) {
    const auto [before, after] = format.split('%');
    format = after;
    if (format.consume_front("%")) continue;
    const bool is_skipped = format.consume_front("*");
    ScannedArgument argument;
    static_cast<void>(format.consumeInteger(10, argument.width));
    const llvm::StringRef length = format.take_front(format.find_first_not_of("hjlLtz"));
    format = format.drop_front(length.size());
    if (format.empty()) break;
    const char conversion = format.front();
    format = format.drop_front();
    if (const std::optional<TypeId> number = number_type(conversion, length)) {
      argument.type = *number;
    } else if (conversion == 'c' && length.empty() && argument.width <= 1) {
      argument.type = kCharType;
      argument.letters =
          !before.empty() && kSpaces.contains(before.back()) ? all_but_spaces() : ~argument.letters;
    } else if ((conversion == 's' || conversion == '[') && length.empty()) {
      argument.type = kScannedText;
      argument.letters = conversion == 's' ? all_but_spaces() : take_set(format);
    } else {
      break;
    }
    if (!is_skipped) arguments.push_back(argument);
  }
  return arguments;
}

}  // namespace logicov::machine
