#include "model/adapter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace logicov::inline model {

std::string filled(std::string_view pattern, std::string_view text) {
  std::string result;
  for (const char& letter : pattern) result += letter == '$' ? text : std::string_view(&letter, 1);
  return result;
}

std::string filled(std::string_view pattern, std::span<const std::string> arguments) {
  std::string result;
  for (const char* at = pattern.begin(); at != pattern.end();) {
    std::size_t index = 0;
    const char* end = *at == '$' ? std::from_chars(at + 1, pattern.end(), index).ptr : at + 1;
    result += end == at + 1 ? std::string(1, *at) : arguments[index];
    at = end;
  }
  return result;
}

std::string assembled(const Form& form, std::span<const std::string> parts, bool is_typed) {
  const std::string list = fmt::format("{}", fmt::join(parts, ", "));
  return form.maker.empty() ? fmt::format("{}{{{}}}", is_typed ? form.type : "", list)
                            : filled(form.maker, list);
}

bool is_standard_symbol(std::string_view symbol) {
  if (!symbol.starts_with("_Z")) return symbol.starts_with("__");
  symbol.remove_prefix(2);
  const auto starts = [&](std::string_view prefix) { return symbol.starts_with(prefix); };
  if (std::ranges::any_of(std::array{"nw", "na", "dl", "da"}, starts)) return true;
  if (starts("TI") && symbol.find_first_of("0123456789") == std::string_view::npos) return true;
  // Tables, local entities, nesting and qualifiers come before the outermost name.
  symbol.remove_prefix(starts("T") ? 2 : 0);
  symbol.remove_prefix(std::min(symbol.find_first_not_of("ZNKRO"), symbol.size()));
  return std::ranges::any_of(
      std::array{"St", "Sa", "Sb", "Ss", "Si", "So", "Sd", "9__gnu_cxx", "10__cxxabiv1"}, starts);
}

}  // namespace logicov::inline model
