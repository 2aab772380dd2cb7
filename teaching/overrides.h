// The marks that a teacher has set by hand. They stand in a file beside the key, so marking again keeps them.
#pragma once

#include <span>

#include <filesystem>
#include "teaching/grades.h"

namespace logicov::teaching {

inline constexpr const char* kOverridesName = "overrides.csv";

struct Override {
  std::string origin;  ///< For messages.
  std::string file;    ///< The path of the student's file, or its last parts.
  std::string question;
  std::string score;
  std::string note;
};

/// `text` has plain line ends. Throws `InputError`, which names the line.
std::vector<Override> read_overrides(const std::string& name, const std::string& text);

/// `text` with one more row, and with a header if it was empty.
std::string with_override(const std::string& text, const Override& added);

/// Of two for one mark, the later counts. Throws `InputError` for one that fits several files, names no
/// question, or gives more than the points.
void apply_overrides(std::span<const Override> overrides, const std::filesystem::path& folder,
                     std::span<Grade> grades);

}  // namespace logicov::teaching
