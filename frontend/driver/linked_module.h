// A file that is compiled on its own to be linked with a C++ unit, in a form that can be stored.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "model/unit.h"

namespace logicov::frontend {

/// A symbol that a module uses and does not define.
struct Import {
  std::string symbol;
  bool is_library = false;  ///< A system header declares it.
  /// Of a library's function or variable with a C symbol: what the source calls it, and the header to
  /// include.
  std::string name;
  std::string header;
  /// What another compiler may refer to in its place: the other variants of a constructor or destructor.
  std::vector<std::string> variants;
};

struct LinkedModule {
  struct Export {
    std::vector<std::uint32_t> reaches;  ///< The imports that it may lead to.
    bool is_weak = false;                ///< Other files may define it too.
    bool is_function = false;
  };

  std::string bitcode;
  std::vector<Import> imports;
  std::map<std::string, Export> exports;
  std::vector<std::uint32_t> initial;  ///< The imports that its initialisers may lead to.
  std::vector<std::string> helpful;    ///< See `Harness`.
  std::set<BuildText> build_texts;
  bool is_cpp = false;
  bool has_hardware = false;
  bool has_file_assembly = false;
  bool depends_on_ndebug = false;
  bool differs_between_compilers = false;
};

/// What the linked files of one unit define together.
class LinkedCode {
 public:
  /// The functions that match one of the `stubbed` patterns count as undefined.
  LinkedCode(std::vector<std::shared_ptr<const LinkedModule>> modules,
             const std::vector<std::string>& stubbed);

  [[nodiscard]] bool defines(const std::string& symbol) const { return definitions_.contains(symbol); }
  [[nodiscard]] bool hides(const std::string& symbol) const { return hidden_.contains(symbol); }
  /// By symbol: what the initialisers and `roots` lead to that none of the files defines.
  [[nodiscard]] std::map<std::string, const Import*> imports_behind(std::vector<std::string> roots) const;
  [[nodiscard]] std::span<const std::shared_ptr<const LinkedModule>> modules() const { return modules_; }

 private:
  std::vector<std::shared_ptr<const LinkedModule>> modules_;
  std::map<std::string, const LinkedModule*> definitions_;
  std::set<std::string> hidden_;
};

/// Whether one of the glob `patterns` matches the symbol's name in the source, with its scopes.
bool is_named_by(const std::vector<std::string>& patterns, const std::string& symbol);

}  // namespace logicov::frontend
