// The whole pipeline, from source files to a folder of tests.
#pragma once

#include <string>
#include <vector>

#include "cli/analysis.h"
#include "emit/code/style.h"

namespace logicov {

struct GenerateRequest {
  std::vector<std::string> files;
  std::string folder;
  AnalysisOptions analysis;
  unsigned threads = 1;
  std::string proofs;
  Style style;
  bool verifies = false;
  bool may_overwrite = false;
  bool lists_all = false;
};

/// Writes the files and prints the summary. Bad input is refused before any time goes into solving.
ExitStatus generate(const GenerateRequest& request);

}  // namespace logicov
