#include "project/verification.h"

#include "emit/tests/bridge.h"
#include "emit/tests/build_file.h"
#include "emit/tests/cpp_bridge.h"
#include "emit/tests/project.h"
#include "emit/tests/relative_paths.h"
#include "emit/tests/test_names.h"
#include "emit/tests/test_text.h"
#include "measure/claims.h"
#include "model/text.h"

namespace logicov::project {

void verify(const frontend::Source& source, const logic::Criteria& criteria, const logic::GraphOptions& graph,
            Report& report) {
  const measure::BuildFolder build_folder;
  const std::string stem = emit::stems_of({&source.file, 1}).front();
  for (const auto& [name, text] : emit::bridge_files(report, stem, emit::Framework::gtest))
    build_folder.write(name, emit::with_paths_from(build_folder.path(), text));
  for (const auto& [name, text] : emit::common_files(emit::Framework::gtest)) build_folder.write(name, text);
  build_folder.write(stem + "_test.cpp",
                     emit::test_file(report.unit, emit::test_texts(report, {}), stem, {}));
  const LinkedFile own = report.unit.own_file();
  const std::vector<emit::SuitePart> parts = emit::separate_parts(stem, report.unit);
  measure::NativeSuite suite{.link_flags = emit::link_flags(report.unit, parts),
                             .probed = source,
                             .has_mocks = !emit::mocks_in(report).empty()};
  const auto file_for = [](const std::string& name, LinkedFile file, const std::vector<std::string>& added,
                           bool is_probed) {
    file.flags.insert(file.flags.end(), added.begin(), added.end());
    return measure::NativeSuite::File{name, std::move(file), is_probed};
  };
  for (const emit::SuitePart& part : parts)
    suite.files.push_back(file_for(part.name, part.source, emit::added_flags(part), part.number == 0));
  suite.files.insert(suite.files.end() - std::ranges::count(parts, true, &emit::SuitePart::is_overridden),
                     own.is_cpp ? file_for(stem + "_test.cpp", own, emit::added_flags(own), true)
                                : file_for(stem + "_test.cpp", {.directory = own.directory, .is_cpp = true},
                                           {"-std=c++17"}, false));
  suite.probed.assumptions.clear();
  suite.probed.contracts.clear();
  suite.probed.is_for_verification = true;
  suite.criteria = criteria;
  suite.graph = graph;
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    const Verdict& verdict = report.verdicts[index];
    if (verdict.kill == Kill::assertion)
      suite.kills.emplace(verdict.evidence.front().test, report.requirements[index].probe);
  }
  if (report.unit.is_cpp) {
    suite.probed.tests = "#undef main\n" + emit::text_after_unit(report, stem);
    suite.probed.flags.insert(suite.probed.flags.end(),
                              {"-iquote", build_folder.path().string(), "-Dmain=logicov_unit_main"});
  } else {
    // All of the wrapper goes after the unit's text, so that its lines keep their numbers.
    const emit::Wrapper wrapper = emit::wrapper_of(report);
    suite.probed.text = contents_of(source.compiled_file()) + "\n\n#if __INCLUDE_LEVEL__ == 0\n" +
                        wrapper.before + wrapper.after + "#endif\n";
    suite.probed.linked.clear();
  }
  for (const emit::TestName& name : emit::name_tests(report)) suite.test_names.push_back(name.full());

  measure::withdraw_false_claims(report, measure::run_natively(build_folder, suite, report.unit),
                                 suite.test_names);
  for (Test& test : report.tests) test.ran = Ran::on_host;
  report.real_run = {"clang", report.unit.flags};
  report.real_run->flags.emplace_back("-fsanitize=address,undefined");
}

}  // namespace logicov::project
