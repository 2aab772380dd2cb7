#include "project/output_options.h"

#include "project/patterns.h"

namespace logicov::project {

bool OutputOptions::selects(const std::filesystem::path& file) const {
  return (includes.empty() || matches_file(includes, file)) && !matches_file(excludes, file);
}

}  // namespace logicov::project
