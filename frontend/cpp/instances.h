// Proposes instances for the templates of a unit that have none.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "frontend/cpp/inventory.h"

namespace logicov::frontend {

/// For each template, names such as `Gauge<int, 4>`, the best first. Those that stand in `project_files` come
/// before those with plain arguments. Any of them may fail to compile.
std::vector<std::vector<std::string>> instances_for(const Inventory& inventory,
                                                    std::span<const std::filesystem::path> project_files);

}  // namespace logicov::frontend
