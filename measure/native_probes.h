// Turns the frontend's probes into code that a real machine can run.
#pragma once

#include "frontend/compile.h"
#include "measure/trace.h"

namespace logicov::measure {

struct NativeOptions {
  TracedUnit description;
  std::vector<std::string> runtime_flags;
  bool undoes_copies =
      false;  ///< Every skipped clause is evaluated, by `copies.c`. Otherwise only harmless ones are.
  bool uses_bits = false;  ///< Its probes are answered by `bit_runtime.c`.
};

struct NativeCode {
  std::string bitcode;
  std::string slot_line;  ///< If it uses bits: the line of a trace that says what they mean.
};

/// The module as bitcode, with a runtime in it to answer its probes. The module is changed.
NativeCode with_native_probes(const frontend::Compiled& compiled, const NativeOptions& options);

/// The same for a module with no probes. It gets only the line by which `measure` finds it in a build.
std::string with_description(llvm::Module& module, const TracedUnit& description);

}  // namespace logicov::measure
