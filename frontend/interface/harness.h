// The C++ that the frontend compiles after a unit's own text, so that plans can call the unit.
// See `model/adapter.h`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/adapter.h"

namespace logicov::frontend {

/// Each is followed by the position of a call, a stand-in or a form in its list.
inline constexpr std::string_view kAdapterPrefix = "__logicov_a";
inline constexpr std::string_view kStubPrefix = "__logicov_s";
inline constexpr std::string_view kMirrorPrefix = "__logicov_m";

struct Harness {
  struct Call {
    Adapter adapter;
    std::string name;
    std::vector<std::string> parameters;
    std::string subject;  ///< Its `key_of`.
    bool is_static = false;
    std::optional<std::size_t> destroyer;
    std::size_t piece = 0;  ///< The one that defines it.
  };

  struct Stub {
    StandIn stand_in;
    std::string name;
  };

  /// Declarations. One that does not compile is left out, so none need be right for every class.
  std::vector<std::string> pieces;
  std::map<std::size_t, std::string> errors;  ///< Clang's first one for each piece that was left out.
  Table<FormId, Form> forms;
  std::vector<Call> calls;
  std::vector<Stub> stubs;
  std::map<std::string, std::string> mocks;
  std::vector<std::string> exception_types;
  std::map<std::string, std::size_t>
      assumptions;  ///< By `key_of`: the number in the name of a function's assumption.
  std::map<std::string, std::string> obstacles;  ///< By `key_of`: why a subject has no adapter.
};

}  // namespace logicov::frontend
