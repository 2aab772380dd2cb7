// Sets the questions of a sheet.
#pragma once

#include "teaching/exercise.h"
#include "teaching/stock.h"

namespace logicov::teaching {

struct SheetOptions {
  std::uint32_t seed = 1;
  unsigned count = 12;
  unsigned level = 2;
  unsigned variants = 1;
  bool short_circuits = false;
  std::vector<std::string> topics;  ///< Topics or kinds. None stands for all.
  std::optional<Stock> stock;
  std::string title = "Coverage exercises";
};

/// One sheet for each variant, with the same kinds in the same order. Throws `InputError` for an unknown
/// topic, and if the material gives too few different questions.
std::vector<Sheet> set_sheets(const Engines& engines, const SheetOptions& options);

}  // namespace logicov::teaching
