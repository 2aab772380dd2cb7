// A derived copy of a C source with probes in its text, which any compiler of GCC's dialect can build.
#pragma once

#include <functional>
#include <map>

#include "frontend/native.h"

namespace logicov::frontend {

/// The text that goes around one expression.
struct Enclosure {
  std::string before;
  std::string after;
};

struct ProbeText {
  std::string prelude;                       ///< After the standard headers.
  std::map<FunctionId, std::string> starts;  ///< Declarations for the start of each body.
  /// For each predicate and each clause. The result must be its truth value.
  std::map<ProbeId, Enclosure> conditions;
  std::vector<Enclosure> selectors;  ///< For each switch. The result must be the selector's value.
};

/// `write` gets the unit as `compile_natively` would give it, but with no module. Throws `InputError`.
std::string probed_copy_of(Source source, const std::function<ProbeText(const NativeCompilation&)>& write);

}  // namespace logicov::frontend
