// Builds a generated suite for the real machine and runs it: with Clang under ASan and UBSan, with GCC
// optimising where that is installed, and with probes in the unit.
#pragma once

#include <string>
#include <vector>

#include "frontend/compile.h"
#include "logic/criterion.h"
#include "measure/build_folder.h"
#include "model/test.h"

namespace logicov::measure {

/// Files are named relative to the build folder, which has them.
struct NativeSuite {
  struct File {
    std::string name;
    LinkedFile source;       ///< With all its flags.
    bool is_probed = false;  ///< `probed` has its code too.
  };
  std::vector<File> files;  ///< In the order of linking.
  std::vector<std::string> link_flags;
  frontend::Source probed;  ///< The same as the first C file, but with the unit as the main file.
  bool has_mocks = false;
  std::vector<std::string> test_names;
  logic::Criteria criteria;
  logic::GraphOptions graph;
  std::multimap<std::size_t, ProbeId> kills;  ///< The mutants on which each test must fail.
};

struct NativeRun {
  std::string failure;  ///< Empty if the test passes.
  /// A skipped clause has a letter in lower case, or `?` if its value was not worked out.
  std::vector<Event> events;
};

/// One run for each test. Throws `InputError` if the machine lacks GoogleTest or the sanitizers.
std::vector<NativeRun> run_natively(const BuildFolder& build_folder, const NativeSuite& suite,
                                    const Unit& unit);

}  // namespace logicov::measure
