// What `table` and `criteria` print.
#pragma once

#include <span>
#include <string>

#include "emit/report/document.h"
#include "logic/criterion.h"
#include "model/truth_table.h"

namespace logicov::emit {

enum class TableFormat { text, markdown, csv, latex, json };

std::string print_table(const TruthTable& table, TableFormat format);
std::string print_criteria(std::span<const logic::Criterion> criteria, TableFormat format);

/// The two above in their general form, and as JSON.
document::Document layout_of(const TruthTable& table);
document::Document layout_of(std::span<const logic::Criterion> criteria);
std::string json_of(const TruthTable& table);
std::string json_of(std::span<const logic::Criterion> criteria);

}  // namespace logicov::emit
