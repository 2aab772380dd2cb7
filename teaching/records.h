// The rows of a file that a person has typed, or saved from a spreadsheet.
#pragma once

#include <string>
#include <vector>

namespace logicov::teaching {

struct Record {
  std::size_t line = 0;
  std::vector<std::string> cells;  ///< Without the spaces around them.
};

/// `text` has plain line ends. A stray quote swallows no later row, as it would with a parser of strict CSV.
std::vector<Record> records_in(const std::string& text, char separator);

/// Plain text, in which each answer starts with "Q3:" or "3." and may go on over further lines.
std::vector<Record> records_in_prose(const std::string& text);

bool is_zip_file(std::string_view bytes);

/// The rows of all the sheets of an Excel workbook. Throws `InputError`, which names the file.
std::vector<Record> records_in_workbook(const std::string& name, std::string_view bytes);

}  // namespace logicov::teaching
