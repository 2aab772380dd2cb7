#include "project/verification.h"

#include "emit/gtest/bridge.h"
#include "emit/gtest/build_file.h"
#include "emit/gtest/cpp_bridge.h"
#include "emit/gtest/project.h"
#include "emit/gtest/test_names.h"
#include "emit/gtest/test_text.h"
#include "emit/gtest/ways.h"
#include "measure/claims.h"
#include "model/text.h"

namespace logicov {

void verify(const Source& source, const Criteria& criteria, const GraphOptions& graph, Report& report) {
  const BuildFolder build_folder;
  const std::string stem = stems_of({&source.file, 1}).front();
  for (const auto& [name, text] : bridge_files(report, stem, Framework::gtest))
    build_folder.write(name, with_ways_from(build_folder.path(), text));
  build_folder.write(kSupportHeaderName, support_header(Framework::gtest));
  build_folder.write(stem + "_test.cpp", test_file(report.unit, test_texts(report, {}), stem, {}));
  NativeSuite suite{stem + "_test.cpp", c_file_names(stem, report.unit), added_flags(report.unit), source,
                    !mocks_in(report).empty()};
  suite.probed.assumptions.clear();
  suite.probed.is_for_verification = true;
  suite.criteria = criteria;
  suite.graph = graph;
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    const Verdict& verdict = report.verdicts[index];
    if (verdict.kill == Kill::assertion)
      suite.kills.emplace(verdict.evidence.front().test, report.requirements[index].probe);
  }
  if (report.unit.is_cpp) {
    suite.probed.tests = "#undef main\n" + text_after_unit(report, stem);
    suite.probed.flags.insert(suite.probed.flags.end(),
                              {"-iquote", build_folder.path().string(), "-Dmain=logicov_unit_main"});
  } else {
    // All of the wrapper goes after the unit's text, so that its lines keep their numbers.
    const Wrapper wrapper = wrapper_of(report);
    suite.probed.text = contents_of(source.compiled_file()) + "\n\n#if __INCLUDE_LEVEL__ == 0\n" +
                        wrapper.before + wrapper.after + "#endif\n";
    suite.probed.linked.clear();
  }
  for (const TestName& name : name_tests(report)) suite.test_names.push_back(name.full());

  withdraw_false_claims(report, run_natively(build_folder, suite, report.unit), suite.test_names);
}

}  // namespace logicov
