#include "project/examples.h"

#include "frontend/compile.h"
#include "measure/trace.h"
#include "model/error.h"
#include "model/text.h"
#include "project/files.h"
#include "project/keeping/tokens.h"

#include <fmt/format.h>
#include <boost/algorithm/string.hpp>

#include <algorithm>
#include <charconv>
#include <optional>
#include <ranges>
#include <utility>

namespace logicov::project {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxExampleBytes = 256U << 10U;
constexpr std::size_t kMaxExamples = 10'000;
constexpr std::size_t kMaxLiterals = 400;
constexpr std::size_t kMaxLiteralBytes = 2000;
constexpr std::size_t kMaxTestFiles = 200;

/// The bytes of a string literal of `char`, or nothing for another token.
std::optional<std::string> bytes_of_literal(std::string_view token) {
  if (token.starts_with("u8")) token.remove_prefix(2);
  if (token.starts_with("R\"") && token.ends_with('"')) {
    const std::size_t start = token.find('(') + 1;
    return std::string(token.substr(start, token.rfind(')') - start));
  }
  if (token.size() < 2 || !token.starts_with('"') || !token.ends_with('"')) return std::nullopt;
  std::string bytes;
  const char* const end = &token.back();
  for (const char* at = token.data() + 1; at < end;) {
    if (*at++ != '\\') {
      bytes += at[-1];
      continue;
    }
    constexpr std::string_view kLetters = "abfnrtv";
    const std::size_t letter = kLetters.find(*at);
    unsigned value =
        static_cast<unsigned char>(letter != std::string_view::npos ? "\a\b\f\n\r\t\v"[letter] : *at);
    const char* const after = *at == 'x' ? std::from_chars(at + 1, end, value, 16).ptr
                                         : std::from_chars(at, std::min(at + 3, end), value, 8).ptr;
    at = std::max(after, at + 1);
    bytes += static_cast<char>(value);
  }
  return bytes;
}

/// Literals that stand side by side are one.
void add_literals(const std::string& text, std::vector<std::string>& literals) {
  std::string pending;
  std::string_view before;
  for (const std::string_view token : cpp_tokens(text)) {
    if (const std::optional<std::string> bytes = bytes_of_literal(token); bytes && before != "extern") {
      pending += *bytes;
    } else if (std::string whole = std::exchange(pending, "");
               !whole.empty() && whole.size() <= kMaxLiteralBytes && literals.size() < kMaxLiterals &&
               std::ranges::count(literals, whole) == 0) {
      literals.push_back(std::move(whole));
    }
    before = token;
  }
}

bool is_named_as_test(const fs::path& file) {
  return boost::icontains(file.filename().string(), "test") ||
         boost::icontains(file.parent_path().filename().string(), "test");
}

/// In the build, beside the source, or in a folder of tests there or one level up.
std::set<fs::path> tests_near(const fs::path& source, std::span<const fs::path> project_files) {
  std::set<fs::path> files(project_files.begin(), project_files.end());
  std::error_code ignored;
  const fs::path folder = source.parent_path();
  for (const fs::path& place : {folder, folder / "test", folder / "tests", folder.parent_path() / "test",
                                folder.parent_path() / "tests"}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(place, ignored)) {
      if (entry.is_regular_file(ignored)) files.insert(entry.path());
    }
  }
  std::erase_if(files, [&](const fs::path& file) {
    return file == source || !frontend::is_source_file(file) || !is_named_as_test(file);
  });
  return files;
}

}  // namespace

std::vector<std::string> examples_in(std::span<const std::string> folders) {
  std::vector<std::string> examples;
  for (const std::string& folder : folders) {
    if (!fs::is_directory(folder)) throw InputError(fmt::format("--examples {}: no such folder", folder));
    std::set<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      if (!entry.is_regular_file() || entry.path().filename().string().starts_with('.')) continue;
      if (entry.file_size() > kMaxExampleBytes)
        throw InputError(fmt::format("{}: an example may have at most {} KiB", entry.path().string(),
                                     kMaxExampleBytes >> 10U));
      if (files.insert(entry.path()); files.size() > kMaxExamples)
        throw InputError(fmt::format("--examples {}: has more than {} files", folder, kMaxExamples));
    }
    if (files.empty()) throw InputError(fmt::format("--examples {}: has no file", folder));
    for (const fs::path& file : files) {
      const std::string bytes = examples.emplace_back(read_file(file));
      if (bytes.find('\0') != std::string::npos) continue;
      const std::string plain =
          boost::replace_all_copy(std::string(without_byte_order_mark(bytes)), "\r\n", "\n");
      for (const std::string& text : {plain, boost::trim_right_copy(plain)}) {
        if (text != examples.back()) examples.push_back(text);
      }
    }
  }
  return examples;
}

std::vector<std::string> literals_near(const fs::path& source, const std::set<fs::path>& headers,
                                       std::span<const fs::path> project_files) {
  std::set<std::string> names{source.stem().string() + ".h"};
  for (const fs::path& header : headers) {
    if (header.stem() == source.stem()) names.insert(header.filename().string());
  }
  std::vector<std::string> literals;
  for (const fs::path& file :
       tests_near(whole_path(source), project_files) | std::views::take(kMaxTestFiles)) {
    const std::string text = read_if_there(file);
    // What we have written ourselves would make each run depend on the one before.
    if (text.find("generated by logicov") == std::string::npos &&
        text.find("Generated by logicov") == std::string::npos &&
        std::ranges::any_of(names,
                            [&](const std::string& name) { return text.find(name) != std::string::npos; }))
      add_literals(text, literals);
  }
  for (const fs::path& header : headers) {
    if (header != whole_path(source)) add_literals(read_if_there(header), literals);
  }
  return literals;
}

std::string digest_of_examples(std::span<const std::string> examples) {
  std::string digests;
  for (const std::string& example : examples) digests += measure::checksum_of(example);
  return measure::checksum_of(digests);
}

}  // namespace logicov::project
