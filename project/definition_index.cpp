#include "project/definition_index.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>

#include <algorithm>
#include <regex>

#include "project/files.h"
#include "project/keeping/tokens.h"

namespace logicov::project {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxCandidates = 4;
constexpr unsigned kMaxInclusionDepth = 2;

bool is_identifier(std::string_view token) {
  return llvm::isAlpha(token.front()) || token.front() == '_';
}

std::string folded(llvm::StringRef name) {
  std::string text = name.lower();
  std::erase(text, '_');
  return text;
}

/// Whether the brace at `at` opens a namespace or an `extern "C"` block.
bool opens_scope(std::span<const std::string_view> tokens, std::size_t at) {
  if (at >= 2 && tokens[at - 2] == "extern" && tokens[at - 1].starts_with('"')) return true;
  for (; at > 0 && (is_identifier(tokens[at - 1]) || tokens[at - 1] == "::"); --at) {
    if (tokens[at - 1] == "namespace") return true;
  }
  return false;
}

/// The scopes of `symbol` and then its own name, without template arguments. A table has its class's name
/// twice.
std::vector<std::string> name_parts(const std::string& symbol) {
  std::string whole = llvm::demangle(symbol);
  llvm::ItaniumPartialDemangler demangler;
  if (!demangler.partialDemangle(symbol.c_str()) && demangler.isFunction()) {
    const std::unique_ptr<char, decltype(&std::free)> name(demangler.getFunctionName(nullptr, nullptr),
                                                           &std::free);
    whole = name.get();
  }
  if (const std::size_t sign = whole.find("operator");
      sign != std::string::npos && !llvm::isAlnum(whole[sign + 8]))
    whole.resize(sign + 8);
  std::string bare;
  for (int depth = 0; const char letter : whole) {
    depth += static_cast<int>(letter == '<' || letter == '[' || letter == '(');
    if (depth == 0 && letter != '~') bare += letter;
    depth -= static_cast<int>(letter == '>' || letter == ']' || letter == ')');
  }
  std::vector<std::string> parts;
  const std::string name(llvm::StringRef(bare).substr(bare.rfind(' ') + 1));
  for (const llvm::StringRef part : llvm::split(name, "::")) parts.push_back(part.str());
  if (whole.find(" for ") != std::string::npos) parts.push_back(parts.back());
  return parts;
}

}  // namespace

DefinitionIndex::DefinitionIndex(const std::vector<fs::path>& files) {
  for (const fs::path& file : files) {
    add(file, file, 0);
    by_stem_[folded(file.stem().string())].insert(file);
  }
}

void DefinitionIndex::add(const fs::path& file, const fs::path& text_file, unsigned depth) {
  const std::string text = read_if_there(text_file);
  const std::vector<std::string_view> tokens = cpp_tokens(text);
  static const std::regex included_code(R"re(^#\s*include\s*"([^"]+\.(inl|inc|ipp|tcc|c|cc|cpp|cxx))")re");
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const std::string_view token = tokens[at];
    if (std::match_results<std::string_view::const_iterator> match;
        token.starts_with('#') && depth < kMaxInclusionDepth &&
        token.find("include") != std::string_view::npos &&
        std::regex_search(token.begin(), token.end(), match, included_code))
      add(file, text_file.parent_path() / match.str(1), depth + 1);
    if (token == "{" && !opens_scope(tokens, at)) {
      // The branches of an `#if` may leave a brace without its partner.
      if (const std::size_t end = closing_of(tokens, at); end < tokens.size()) at = end;
    }
    if (!is_identifier(token) || at + 1 == tokens.size()) continue;
    const std::string_view next = tokens[at + 1];
    if (next == "(" &&
        llvm::is_contained({"main", "TEST", "TEST_F", "TEST_P", "TEST_CASE", "BOOST_AUTO_TEST_CASE"}, token))
      programs_.insert(file);
    const bool is_type = is_identifier(next) || next == "*" || next == "&";
    if (!is_type || token == "operator") by_name_[std::string(token)].insert(file);
    const std::size_t member = at + (at + 2 < tokens.size() && tokens[at + 2] == "~" ? 3 : 2);
    if (next == "::" && member < tokens.size())
      by_name_[std::string(token).append("::").append(tokens[member])].insert(file);
  }
}

std::vector<fs::path> DefinitionIndex::candidates_for(const std::string& symbol, const fs::path& user,
                                                      bool takes_chances) const {
  const std::vector<std::string> parts = name_parts(symbol);
  const std::string& name = parts.back();
  const std::string scope = parts.size() > 1 ? parts.end()[-2] : "";
  const auto files_in = [](const auto& index, const std::string& key) {
    const auto found = index.find(key);
    return found != index.end() ? found->second : std::set<fs::path>();
  };
  const std::set<fs::path> with_scope = files_in(by_name_, scope);
  // The members of a class mostly stand in a file of its name, even where a macro writes them.
  std::map<fs::path, int> scores;
  for (const fs::path& file : files_in(by_stem_, folded(scope.empty() ? name : scope))) scores[file] += 2;
  const std::string qualified = scope + "::" + name;
  for (const fs::path& file : files_in(by_name_, qualified)) scores[file] += 4;
  for (const fs::path& file : files_in(by_name_, name)) {
    // A macro may open the namespace.
    scores[file] += scope.empty() || with_scope.contains(file) ? 3 : 1;
  }
  std::vector<fs::path> files;
  for (const auto& [file, score] : scores) {
    if (takes_chances || score >= 3) files.push_back(file);
  }
  std::ranges::sort(files, std::greater(), [&](const fs::path& file) {
    return std::tuple(!is_program(file), scores[file],
                      std::distance(file.begin(), std::ranges::mismatch(file, user).in1), file);
  });
  std::erase(files, user);
  files.resize(std::min(files.size(), kMaxCandidates));
  return files;
}

}  // namespace logicov::project
