#include "project/cpp_linking.h"

#include <fmt/format.h>
#include <llvm/Demangle/Demangle.h>

#include "frontend/driver/compile_errors.h"
#include "frontend/interface/imports.h"
#include "model/error.h"
#include "project/files.h"

namespace logicov::project {
namespace {

namespace fs = std::filesystem;
using frontend::Import;
using frontend::LinkedModule;

/// Each file costs a second or two here, and more in each build of the suite. Past these many, what the unit
/// itself calls gets stubs, and so does, much sooner, what only its tests would call.
constexpr std::size_t kMaxFiles = 48;
constexpr std::size_t kMaxFilesForTests = 12;

class LinkSearch {
 public:
  LinkSearch(frontend::Source& source, const AnalysisOptions& analysis, const ProjectCode* project,
             ModuleStore& store, const WorkerPool& pool)
      : source_(source), analysis_(analysis), project_(project), store_(store), pool_(pool) {}

  std::set<std::string> run() {
    const LinkedFile own{source_.compiled_file(), source_.directory, source_.flags, source_.proof_obstacle};
    std::vector<LinkedFile> named = source_.linked;
    if (project_ != nullptr) named.insert(named.begin(), own);
    load(named);
    for (const LinkedFile& file : named) {
      if (const std::shared_ptr module = module_of(file))
        state_.modules.emplace(whole_path(file.file), module);
    }
    if (project_ != nullptr && state_.modules.contains(whole_path(own.file))) search(own);
    std::set<std::string> used;
    for (const std::string& pattern : analysis_.stubbed) {
      const auto matches = [&](const std::string& symbol) {
        return frontend::is_named_by({pattern}, symbol);
      };
      for (const auto& [file, module] : state_.modules) {
        if (std::ranges::any_of(module->imports, matches, &Import::symbol) ||
            std::ranges::any_of(std::views::keys(module->exports), matches))
          used.insert(pattern);
      }
    }
    return used;
  }

 private:
  struct State {
    std::map<fs::path, std::shared_ptr<const LinkedModule>> modules;
    std::vector<LinkedFile> added;
    std::map<std::string, bool> settled;  ///< Whether each symbol, and all that it needs, has a definition.
  };

  void search(const LinkedFile& own) {
    const std::shared_ptr unit = state_.modules.at(whole_path(own.file));
    std::vector<Import> wanted = unit->imports;
    for (const auto& [file, module] : state_.modules)
      std::ranges::move(imports_at(*module, module->initial), std::back_inserter(wanted));
    settle_all(wanted);
    limit_ = kMaxFilesForTests;
    is_for_tests_ = true;
    for (const std::string& symbol : unit->helpful) settle({symbol});
    source_.linked.insert(source_.linked.end(), state_.added.begin(), state_.added.end());
    source_.notes.insert(source_.notes.end(), notes_.begin(), notes_.end());
  }

  void load(const std::vector<LinkedFile>& files) {
    std::vector<frontend::Source> sources;
    for (const LinkedFile& file : files) sources.push_back(source_.linked_source(file));
    store_.load(sources, pool_);
  }

  /// Null if it does not compile. The unit's own job says why, if the user has named the file.
  std::shared_ptr<const LinkedModule> module_of(const LinkedFile& file) {
    load({file});
    try {
      return store_.module_of(source_.linked_source(file));
    } catch (const InputError&) {
      return nullptr;
    }
  }

  [[nodiscard]] bool is_real(const Import& import) const {
    return !import.is_library &&
           (analysis_.real.empty() || frontend::is_named_by(analysis_.real, import.symbol)) &&
           !frontend::is_named_by(analysis_.stubbed, import.symbol);
  }

  [[nodiscard]] const LinkedModule* definer_of(const std::string& symbol) const {
    for (const auto& [file, module] : state_.modules) {
      if (module->exports.contains(symbol)) return module.get();
    }
    return nullptr;
  }

  [[nodiscard]] std::vector<fs::path> candidates_for(const std::string& symbol) const {
    std::vector<fs::path> files =
        project_->index.candidates_for(symbol, whole_path(source_.compiled_file()), !is_for_tests_);
    std::erase_if(files, [&](const fs::path& file) {
      return state_.modules.contains(file) || refused_.contains(file) ||
             (analysis_.real.empty() && project_->index.is_program(file));
    });
    return files;
  }

  /// Workers first read the likeliest file for each symbol, side by side.
  bool settle_all(const std::vector<Import>& imports) {
    std::map<fs::path, LinkedFile> likeliest;
    for (const Import& import : imports) {
      if (!is_real(import) || state_.settled.contains(import.symbol) || definer_of(import.symbol) != nullptr)
        continue;
      const std::vector<fs::path> files = candidates_for(import.symbol);
      if (!files.empty() && state_.added.size() + refused_.size() + likeliest.size() < limit_ &&
          !likeliest.contains(files.front()))
        likeliest[files.front()] = project_->as_built(files.front());
    }
    const auto files = std::views::values(likeliest);
    load({files.begin(), files.end()});
    bool is_whole = true;
    for (const Import& import : imports) is_whole &= settle(import);
    return is_whole;
  }

  static std::vector<Import> imports_at(const LinkedModule& module,
                                        const std::vector<std::uint32_t>& indices) {
    std::vector<Import> imports;
    for (const std::uint32_t index : indices) imports.push_back(module.imports[index]);
    return imports;
  }

  /// Returns false if a test program may have no code for `import`, or for something that it needs.
  bool settle(const Import& import) {
    // A library's C function gets a stub wherever it is called.
    if (!is_real(import)) return !frontend::may_be_missing(import) || !import.header.empty();
    const auto [entry, is_new] = state_.settled.try_emplace(import.symbol, true);
    if (!is_new) return entry->second;
    if (definer_of(import.symbol) == nullptr) find_definition(import.symbol);
    const LinkedModule* module = definer_of(import.symbol);
    const bool is_whole =
        module != nullptr && settle_all(imports_at(*module, module->exports.at(import.symbol).reaches));
    return state_.settled[import.symbol] = is_whole;
  }

  void find_definition(const std::string& symbol) {
    std::vector<fs::path> files = candidates_for(symbol);
    if (state_.added.size() + refused_.size() >= limit_) {
      if (!is_for_tests_ && !files.empty())
        notes_.insert(fmt::format("it needs more than {} other files, so the rest are not linked", limit_));
      return;
    }
    // What the user has asked for by name is sought everywhere.
    if (!analysis_.real.empty() && !is_for_tests_)
      files.insert(files.end(), project_->files.begin(), project_->files.end());
    for (const fs::path& path : files) {
      if (state_.modules.contains(path) || refused_.contains(path)) continue;
      LinkedFile file = project_->as_built(path);
      file.is_guessed = analysis_.real.empty();
      const std::shared_ptr module = module_of(file);
      if (!module) refuse(path, "it does not compile");
      if (module && module->exports.contains(symbol) && join(path, std::move(file), module)) return;
    }
  }

  bool refuse(const fs::path& file, const std::string& cause) {
    refused_.insert(file);
    notes_.insert(fmt::format("{} is not linked, since {}", short_path(file).string(), cause));
    return false;
  }

  bool join(const fs::path& path, LinkedFile file, const std::shared_ptr<const LinkedModule>& module) {
    for (const auto& [symbol, definition] : module->exports) {
      const LinkedModule* other = definer_of(symbol);
      if (other != nullptr && !definition.is_weak && !other->exports.at(symbol).is_weak)
        return refuse(path, fmt::format("another file defines `{}` too", llvm::demangle(symbol)));
    }
    const State before = state_;
    state_.modules[path] = module;
    state_.added.push_back(std::move(file));
    // The initialisers run in every test program, whatever its tests call.
    for (const Import& import : imports_at(*module, module->initial)) {
      if (settle(import)) continue;
      state_ = before;
      return refuse(path, fmt::format("its initialisers need `{}`, which is not wholly the project's",
                                      llvm::demangle(import.symbol)));
    }
    return true;
  }

  frontend::Source& source_;
  const AnalysisOptions& analysis_;
  const ProjectCode* project_;
  ModuleStore& store_;
  const WorkerPool& pool_;
  State state_;
  std::size_t limit_ = kMaxFiles;
  bool is_for_tests_ = false;
  std::set<fs::path> refused_;
  std::set<std::string> notes_;
};

}  // namespace

std::set<std::string> link_to_project(frontend::Source& source, const AnalysisOptions& analysis,
                                      const ProjectCode* project, ModuleStore& store,
                                      const WorkerPool& pool) {
  return LinkSearch(source, analysis, project, store, pool).run();
}

}  // namespace logicov::project
