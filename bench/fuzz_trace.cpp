// A libFuzzer target for the reader of traces; `fuzz_trace.sh` builds and runs it.
//
// Any text is either read or refused by name, and a unit's line that is written again reads the same.
#include <cstdint>
#include <cstdlib>

#include "measure/trace.h"
#include "model/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace logicov;
  Traces traces;
  try {
    traces.add("fuzzed", {reinterpret_cast<const char*>(data), size});
  } catch (const InputError& error) {
    if (!std::string_view(error.what()).starts_with("fuzzed:")) std::abort();
    return 0;
  }
  for (const auto& [id, unit] : traces.units()) {
    if (!traces.events_of({id}, Unit{}).empty()) std::abort();
    Traces again;
    again.add("again", unit.line());
    if (again.units().begin()->second.id() != unit.id()) std::abort();
  }
  return 0;
}
