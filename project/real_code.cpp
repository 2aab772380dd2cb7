#include "project/real_code.h"

#include "project/files.h"
#include "project/patterns.h"

namespace logicov::project {

void Providers::add(const frontend::Source& source, const frontend::Symbols& symbols) {
  Provider& provider =
      files_[whole_path(source.file)] = {{source.file, source.directory, source.flags, source.proof_obstacle},

                                         symbols,
                                         symbols.functions};
  std::ranges::copy(symbols.variables, std::back_inserter(provider.defined));
  for (const std::string& name : provider.defined) by_symbol_.emplace(name, &provider);
}

bool Providers::has_match(const std::string& pattern) const {
  return std::ranges::any_of(std::views::keys(by_symbol_), [&](const std::string& name) {
    return matches_name({pattern}, name.substr(0, name.find('(')));
  });
}

void Providers::link_to(frontend::Source& source, const AnalysisOptions& analysis) const {
  const auto is_named = [](const std::vector<std::string>& patterns, const std::string& name) {
    return matches_name(patterns, name.substr(0, name.find('(')));
  };
  const auto is_real = [&](const std::string& name) {
    return is_named(analysis.real, name) && !is_named(analysis.stubbed, name);
  };

  std::vector<const Provider*> parts;
  std::set<std::string> defined;
  std::set<std::string> wanted;
  const auto join = [&](const std::filesystem::path& file) {
    const auto found = files_.find(whole_path(file));
    if (found == files_.end()) return false;
    parts.push_back(&found->second);
    defined.insert(parts.back()->defined.begin(), parts.back()->defined.end());
    wanted.insert(parts.back()->symbols.wanted.begin(), parts.back()->symbols.wanted.end());
    return true;
  };
  if (!join(source.compiled_file()) || !std::ranges::all_of(source.linked, join, &LinkedFile::file)) return;

  const std::size_t named = source.linked.size();
  const auto fits = [&](const auto& entry) {
    return std::ranges::none_of(entry.second->defined,
                                [&](const std::string& name) { return defined.contains(name); });
  };
  // NOLINTNEXTLINE(modernize-loop-convert): it grows.
  for (std::size_t index = 0; index < parts.size(); ++index) {
    for (const std::string& name : parts[index]->symbols.wanted) {
      const auto [first, last] = by_symbol_.equal_range(name);
      const auto found = std::find_if(first, last, fits);
      if (found != last && is_real(name)) join(source.linked.emplace_back(found->second->file).file);
    }
  }

  for (std::size_t index = 0; index < source.linked.size(); ++index) {
    std::ranges::copy_if(parts[index + 1]->symbols.functions, std::back_inserter(source.linked[index].hidden),
                         [&](const std::string& name) {
                           return wanted.contains(name) &&
                                  (index < named ? is_named(analysis.stubbed, name) : !is_real(name));
                         });
  }
}

}  // namespace logicov::project
