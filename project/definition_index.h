// Guesses, from the text alone, which files of a project may define a symbol. Compiling them all would take
// far longer than testing one.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace logicov::project {

class DefinitionIndex {
 public:
  explicit DefinitionIndex(const std::vector<std::filesystem::path>& files);

  /// The likeliest first, and among equals the nearest to `user`. Unless it `takes_chances`, these have the
  /// symbol's scope too.
  [[nodiscard]] std::vector<std::filesystem::path> candidates_for(const std::string& symbol,
                                                                  const std::filesystem::path& user,
                                                                  bool takes_chances) const;
  /// Whether `file` has a `main` or tests, so that what it defines belongs to one program only.
  [[nodiscard]] bool is_program(const std::filesystem::path& file) const { return programs_.contains(file); }

 private:
  void add(const std::filesystem::path& file, const std::filesystem::path& text_file, unsigned depth);

  /// By each name, and each `Scope::name`, that stands outside all bodies.
  std::map<std::string, std::set<std::filesystem::path>> by_name_;
  std::map<std::string, std::set<std::filesystem::path>> by_stem_;  ///< Without case and underscores.
  std::set<std::filesystem::path> programs_;
};

}  // namespace logicov::project
