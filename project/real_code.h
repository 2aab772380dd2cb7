// Finds the files of a project whose real code a C unit is to use in place of stubs.
#pragma once

#include "frontend/scan.h"
#include "project/analysis_options.h"

namespace logicov::project {

class Providers {
 public:
  void add(const frontend::Source& source, const frontend::Symbols& symbols);

  /// Links the files that define what `--real` names and `source` needs, and in turn what they need. Hides
  /// from the unit what is to be stubbed all the same.
  void link_to(frontend::Source& source, const AnalysisOptions& analysis) const;

  [[nodiscard]] bool has_match(const std::string& pattern) const;

 private:
  struct Provider {
    LinkedFile file;

    frontend::Symbols symbols;
    std::vector<std::string> defined;
  };

  std::map<std::filesystem::path, Provider> files_;
  std::multimap<std::string, const Provider*> by_symbol_;
};

}  // namespace logicov::project
