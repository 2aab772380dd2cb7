// Clang's errors as data, so that no caller has to read its messages.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/error.h"

namespace clang {
class CompilerInstance;
}

namespace logicov::frontend {

struct CompileError {
  std::string message;
  /// The lines of the compiled file itself that the error and its notes point to.
  std::vector<std::uint32_t> lines;
  /// The file that has the error, and then each that needs the template or the implicit member that has it.
  /// They are named as `#line` directives say.
  std::vector<std::string> origins;
  bool is_missing_header = false;
};

/// A source does not compile.
class CompileFailure : public InputError {
 public:
  CompileFailure(const std::string& file, const std::string& output, std::vector<CompileError> errors)
      : InputError(file + " does not compile:\n" + output),
        file_(file),
        output_(output),
        errors_(std::move(errors)) {}

  [[nodiscard]] const std::string& file() const { return file_; }
  /// All that Clang printed.
  [[nodiscard]] const std::string& output() const { return output_; }
  /// Empty if the flags were refused.
  [[nodiscard]] const std::vector<CompileError>& errors() const { return errors_; }

 private:
  std::string file_;
  std::string output_;
  std::vector<CompileError> errors_;
};

/// The message of `error` on one line, without the compiler's output.
std::string summary_of(const InputError& error);

/// From now on, each error of `compiler` is also added to `errors`.
void record_errors(clang::CompilerInstance& compiler, std::vector<CompileError>& errors);

}  // namespace logicov::frontend
