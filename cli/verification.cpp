#include "cli/verification.h"

#include "emit/gtest/bridge.h"
#include "emit/gtest/build_file.h"
#include "emit/gtest/project.h"
#include "emit/gtest/test_names.h"
#include "measure/claims.h"

namespace logicov {

void verify(const Source& source, Report& report) {
  const Workshop workshop;
  for (const auto& [name, text] : project_files({&report, 1}, workshop.path(), Expected::recorded))
    workshop.write(name, text);

  const std::string stem = stems_of({&source.file, 1}).front();
  NativeSuite suite{stem + "_test.cpp", c_file_names(stem, source.linked.size()), source.flags, source};
  suite.c_flags.insert(suite.c_flags.end(), kUnitFlags.begin(), kUnitFlags.end());
  // All of the wrapper goes after the unit's text, so that its lines keep their numbers.
  const Wrapper wrapper = wrapper_of(report);
  suite.probed.text = workshop.read(std::filesystem::absolute(source.file).string()) + "\n\n" +
                      wrapper.before + wrapper.after;
  suite.probed.assumptions.clear();
  suite.probed.linked.clear();
  for (const TestName& name : name_tests(report)) suite.test_names.push_back(name.full());

  withdraw_false_claims(report, run_natively(workshop, suite), suite.test_names);
}

}  // namespace logicov
