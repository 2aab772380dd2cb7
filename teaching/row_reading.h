// Reads the rows and columns of a truth table as students type them.
#pragma once

#include "teaching/reading.h"
#include "teaching/rule.h"

namespace logicov::teaching {

/// The results of `rows`, from letters, digits or words, which may stand after their rows or their numbers.
/// `?` stands for a slip. There may be too many or too few.
std::string read_column(const std::string& text, const std::vector<Row>& rows);

/// Complete rows, from letters, from names with their values, or from numbers in the truth table.
std::vector<Typed<Row>> read_rows(const std::string& text, const RowJudge& judge);

}  // namespace logicov::teaching
