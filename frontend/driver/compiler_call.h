// What a compiler's command line says.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace logicov::frontend {

struct CompilerCall {
  struct Input {
    std::size_t word = 0;
    std::string language;  ///< What `-x` last said.
  };

  std::vector<std::string> words;  ///< With response files read.
  std::vector<Input> sources;      ///< Those of C and C++, if code is made from them.
  std::vector<std::string> flags;  ///< All but inputs, outputs and what is only for the linker.
  std::vector<std::string> target_flags;
  std::string output;                     ///< Empty if it is not named.
  std::vector<std::size_t> other_inputs;  ///< The words that name object files, libraries and assembly.
  bool only_preprocesses = false;
};

/// Whether its name is that of a C or C++ source, and not of a header.
bool is_compiled_file(const std::filesystem::path& file);

CompilerCall read_compiler_call(const std::vector<std::string>& words);

}  // namespace logicov::frontend
