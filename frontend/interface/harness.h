// The C++ that the frontend compiles after a unit's own text, so that plans can call the unit.
// See `model/adapter.h`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "frontend/interface/contracts.h"
#include "model/adapter.h"

namespace logicov::frontend {

/// Each is followed by the position of a call, a stand-in or a form in its list.
inline constexpr std::string_view kAdapterPrefix = "__logicov_a";
inline constexpr std::string_view kStubPrefix = "__logicov_s";
inline constexpr std::string_view kMirrorPrefix = "__logicov_m";
/// The annotation of a class that the user has given a `Builder` for.
inline constexpr std::string_view kBuiltAnnotation = "logicov_built";

struct Harness {
  struct Call {
    Adapter adapter;
    std::string name;
    std::vector<std::string> parameters;
    std::string subject;  ///< Its `key_of`.
    bool is_static = false;
    std::optional<std::size_t> destroyer;
    std::size_t piece = 0;  ///< The one that defines it.
    std::string origin;     ///< Of its `Builder`, if it has one.
  };

  struct Stub {
    StandIn stand_in;  ///< The stubs of its side effects come right before it.
    std::string name;
    std::optional<std::size_t> piece;  ///< The one that defines the function, unless it is a mock's.
  };

  /// Declarations. One that does not compile is left out, so none need be right for every class.
  std::vector<std::string> pieces;
  std::map<std::size_t, std::string> errors;  ///< Clang's first one for each piece that was left out.
  Table<FormId, Form> forms;
  std::vector<Call> calls;
  std::vector<Stub> stubs;
  std::map<std::string, Mock> mocks;
  std::map<std::size_t, std::string> constants;        ///< By piece. See `Unit`.
  std::map<std::size_t, std::string> library_headers;  ///< Likewise.
  bool handles_failed_new = false;
  std::vector<PlannedCheck> checks;
  /// The symbols that other files would have to define for tests to build and use the objects they need.
  std::vector<std::string> helpful;
  std::vector<std::string> exception_types;
  std::map<std::string, std::size_t>
      assumptions;  ///< By `key_of`: the number in the name of a function's assumption.
  std::map<std::string, std::string> obstacles;  ///< By `key_of`: why a subject has no adapter.
};

}  // namespace logicov::frontend
