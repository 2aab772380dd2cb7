#include "project/keeping/formatter.h"

#include <clang/Format/Format.h>
#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "model/error.h"

namespace logicov::project {
namespace {

using clang::format::FormatStyle;

constexpr const char* kDefaultStyle = R"(
BasedOnStyle: Google
ColumnLimit: 110
DerivePointerAlignment: false
AllowShortFunctionsOnASingleLine: None
)";

/// clang-format moves the overflow of a comment line into the next one, unless that has only one character.
/// So a comment with just this one, which is in no generated text, keeps two lines apart.
constexpr char kSeparator = '\x01';

FormatStyle default_style() {
  FormatStyle style = clang::format::getLLVMStyle();
  if (clang::format::parseConfiguration(llvm::StringRef(kDefaultStyle), &style))
    throw std::logic_error("clang-format rejects the default style");
  return style;
}

std::string with_separators(const std::string& text) {
  std::istringstream lines(text);
  std::string result;
  bool follows_comment = false;
  for (std::string line; std::getline(lines, line);) {
    const bool is_comment = line.starts_with("//");
    if (is_comment && follows_comment) result += fmt::format("// {}\n", kSeparator);
    result += line + '\n';
    follows_comment = is_comment;
  }
  return result;
}

std::string without_separators(const std::string& text) {
  std::istringstream lines(text);
  std::string result;
  for (std::string line; std::getline(lines, line);) {
    if (line.find(kSeparator) == std::string::npos) result += line + '\n';
  }
  return result;
}

/// clang-format takes time quadratic in the length of a call. So this stands in for a call with hundreds of
/// arguments, whose lines are simply filled.
constexpr std::string_view kPlaceholder = "/*\x02*/;";

bool is_long_call(const std::string& line) {
  constexpr std::size_t kMinLength = 1500;
  return line.size() > kMinLength && line.ends_with(");") && line.find_first_of("\"'") == std::string::npos &&
         line.find("//") == std::string::npos;
}

std::string filled_to(std::size_t columns, const std::string& indentation, const std::string& call) {
  std::string result;
  std::string line = indentation;
  for (std::size_t begin = call.find_first_not_of(' '), end = 0; begin < call.size(); begin = end + 1) {
    end = std::min(call.find(", ", begin), call.size() - 1) + 1;
    const std::string argument = call.substr(begin, end - begin);
    if (line != indentation && line.size() + 1 + argument.size() > columns)
      result += std::exchange(line, indentation + "   ") + '\n';
    line += (line == indentation ? "" : " ") + argument;
  }
  return result + line;
}

/// Formats all of `text`, since each part depends on those around it, but makes only the changes that end
/// within one of `ranges`.
std::string reformatted(const FormatStyle& style, const std::string& text,
                        std::span<const Formatter::Range> ranges) {
  std::string result;
  std::size_t done = 0;
  for (const clang::tooling::Replacement& change :
       clang::format::reformat(style, text, {clang::tooling::Range(0, text.size())}, "tests.cpp")) {
    const std::size_t end = change.getOffset() + change.getLength();
    const auto range = std::ranges::lower_bound(ranges, end, {}, &Formatter::Range::end);
    if (range == ranges.end() || end < range->begin) continue;
    result.append(text, done, change.getOffset() - done).append(change.getReplacementText());
    done = end;
  }
  return result.append(text, done);
}

std::string reformatted(const FormatStyle& style, const std::string& text) {
  const Formatter::Range all{0, text.size()};
  return reformatted(style, text, {&all, 1});
}

std::string reformatted_but_for_long_calls(const FormatStyle& style, const std::string& text) {
  std::vector<std::string> calls;
  std::string rest;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (is_long_call(line)) calls.push_back(std::exchange(line, kPlaceholder));
    rest += line + '\n';
  }
  std::string result;
  auto call = calls.begin();
  lines = std::istringstream(reformatted(style, rest));
  for (std::string line; std::getline(lines, line);) {
    const std::size_t at = line.find(kPlaceholder);
    result +=
        (at == std::string::npos ? line : filled_to(style.ColumnLimit, line.substr(0, at), *call++)) + '\n';
  }
  return result;
}

}  // namespace

Formatter::Formatter(const std::filesystem::path& folder) {
  const std::filesystem::path file = std::filesystem::absolute(folder / "tests.cpp").lexically_normal();
  // For a syntax error, Clang prints the line and its cause by itself.
  llvm::Expected<FormatStyle> found = clang::format::getStyle("file", file.string(), "none");
  if (!found) {
    throw InputError(fmt::format(
        "the .clang-format for {0} cannot be used ({1}); correct it, or write `DisableFormat: true` to {2}",
        folder.string(), llvm::toString(found.takeError()), (folder / ".clang-format").string()));
  }
  has_users_style_ = !found->DisableFormat;
  FormatStyle style = has_users_style_ ? std::move(*found) : default_style();
  // The argument of an assertion may need parentheses that look redundant.
  style.RemoveParentheses = FormatStyle::RPS_Leave;
  style_ = std::make_shared<const FormatStyle>(std::move(style));
}

std::string Formatter::key() const {
  return has_users_style_ ? clang::format::configurationAsText(*style_) : "default";
}

std::string Formatter::format(const std::string& generated) const {
  if (!has_users_style_)
    return without_separators(reformatted_but_for_long_calls(*style_, with_separators(generated)));
  std::string text = without_separators(reformatted(*style_, with_separators(generated)));
  // clang-format may want to change its own output, and a user's check that runs it must find nothing.
  constexpr int kMaxFurtherPasses = 3;
  for (int pass = 0; pass < kMaxFurtherPasses; ++pass) {
    std::string next = reformatted(*style_, text);
    if (next == text) break;
    text = std::move(next);
  }
  return text;
}

std::string Formatter::format_code_in(const std::string& text, std::span<const Range> ranges) const {
  FormatStyle style = *style_;
  style.ReflowComments = {};  // Off, both as the `bool` of LLVM 19 and as the enumeration of later versions.
  style.BreakStringLiterals = false;
  style.RawStringFormats.clear();
  return reformatted(style, text, ranges);
}

}  // namespace logicov::project
