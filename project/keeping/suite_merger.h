// Carries a unit's tests from one run to the next: their names, their inputs and all that the user wrote.
//
//   SuiteMerger merger(report, plans, earlier, options);
//   unit_analysis.assemble(outcomes, merger.stored_tests(trouble_with));
//   const Kept kept = merger.finish();
#pragma once

#include <functional>
#include <set>

#include "model/outcome.h"
#include "project/keeping/ledger.h"
#include "project/keeping/test_file.h"
#include "project/store/plan_record.h"

namespace logicov::project {

/// The two files of the run before. A text is empty if there is no such file.
struct EarlierTests {
  std::string file;
  std::string text;
  std::string ledger_file;
  std::string ledger;
};

struct Keeping {
  std::string stem;
  emit::Style style;
  bool accepts = false;        ///< Changed behaviour is recorded.
  bool is_partial = false;     ///< Only some functions have requirements, so no test can be known to be idle.
  bool holds_misfits = false;  ///< A test that no longer fits stays as it is until that is accepted.
};

struct Kept {
  std::string text;  ///< What is new in it is not yet formatted; see `lay_out_tests`.
  std::string ledger;
  bool builds_on_earlier = false;
  bool has_edits = false;  ///< `text` differs from what a first run would write in more than layout.
  std::vector<std::string> changes;  ///< The expectations that no longer hold.
  std::vector<std::string> remarks;  ///< What this run did to the tests.
  bool has_lost_tests = false;       ///< An earlier test could not be compared, and that was not accepted.
};

class SuiteMerger {
 public:
  /// Throws `InputError` if one of the files cannot be understood.
  SuiteMerger(Report& report, const PlanRecords& plans, const EarlierTests& earlier, Keeping options);

  /// Whether the earlier file has tests or statements of the user's own.
  [[nodiscard]] bool has_users_code() const;
  /// The same, or a generated statement that the user has changed or deleted.
  [[nodiscard]] bool has_users_changes() const;
  [[nodiscard]] bool builds_on_earlier() const { return kept_.builds_on_earlier; }

  /// The earlier tests that are still tests of the unit.
  std::vector<StoredTest> stored_tests(
      const std::function<std::optional<Trouble>(const Plan&)>& trouble_with);

  /// Holds the source against the record of each test that the user has deleted or taken over, so that no
  /// change of behaviour is hidden by that. `expectations_of` gives nothing for a plan that is no test any
  /// more.
  void compare_departed(const std::function<std::optional<Expectations>(const Plan&)>& expectations_of);

  /// Once the report has its tests. They get their specifications, and what is broken in them.
  Kept finish();

 private:
  enum class Fate { offered, held, dropped, disabled };
  struct Earlier {
    TestLedger::Entry entry;
    std::size_t position = 0;  ///< In the file.
    bool has_other_statements = false;
    bool is_edited = false;
    Fate fate = Fate::offered;
  };

  void find_earlier(const TestLedger& ledger);
  [[nodiscard]] std::vector<std::string> users_comments(const Earlier& earlier) const;
  void retire(Earlier& earlier, const std::string& why);
  /// Brings the text of a test that was there up to date, unless that would hide a change.
  void revise(Earlier& earlier, Test& test, const WrittenTest& fresh, const TestLedger::Entry& entry);
  [[nodiscard]] std::string file_with(const std::vector<emit::TestText>& texts);

  Report& report_;
  const PlanRecords& plans_;
  Keeping options_;
  std::string name_;
  bool has_returns_ = false;  ///< The file's lines end in CRLF.
  std::string old_note_;
  TestFile file_;
  std::map<std::string, Earlier> earlier_;
  std::vector<TestLedger::Entry> departed_;
  std::vector<TestLedger::Entry>
      unresolved_;  ///< Those of them that stay on record until the change is accepted.
  Kept kept_;
};

}  // namespace logicov::project
