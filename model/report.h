// The result of the whole pipeline for one unit.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/reason.h"
#include "model/requirement.h"
#include "model/test.h"
#include "model/undefined_behaviour.h"
#include "model/unit.h"

namespace logicov::inline model {

enum class Status {
  covered,     ///< A test meets it, and its whole run is free of undefined behaviour.
  infeasible,  ///< Proved for all inputs.
  unknown,     ///< Anything else.
  /// Not reported, and no test is chosen for it: a fallback that is not needed, the requirement that one
  /// replaces, or a mere guide for the search.
  spare,
};

/// A row, and the test whose run reports it.
struct Evidence {
  std::size_t test = 0;
  Row row;
  std::vector<std::size_t> others;  ///< Further tests with the same row, if they were asked for.
  std::vector<std::string>
      given;  ///< The user's own tests that report it. If there are any, `test` means nothing.
};

/// One of the clauses that together rule a requirement out.
struct ConflictingClause {
  ProbeId probe{};
  std::optional<bool> needed;  ///< The value that it would have to have, if it is always the same one.
};

struct Verdict {
  Status status = Status::unknown;
  std::vector<Evidence> evidence;  ///< If covered: one row, or a pair.
  Reason reason;                   ///< Unless covered.

  std::vector<ConflictingClause> conflict;  ///< If infeasible.
  std::set<Undefined> assumed_absent;       ///< The proof needs that none of these came first.
  bool assumes_user = false;                ///< The proof needs the user's assumptions.
  /// Set if it is in a static function, and proved to be met by no call in the file: what that proof assumes
  /// absent.
  std::optional<std::set<Undefined>> beyond_callers;
  std::string proof;  ///< The SMT-LIB script, if it was asked for.

  std::optional<std::size_t> finding;  ///< If unknown: the undefined behaviour that follows it.

  std::optional<Kill> kill;     ///< If covered by a test that fails on a mutant.
  std::vector<Evidence> offer;  ///< If the user's tests are judged and fall short: what would meet it.
  std::string exclusion;        ///< If unknown: the user's justification for leaving it so.
};

/// Undefined behaviour, with an input that reaches it.
struct Finding {
  FaultDescription fault;
  FunctionId function{};
  std::uint32_t line = 0;
  Plan plan;
};

/// A reviewed reason to leave requirements unmet.
struct Exclusion {
  std::string origin;   ///< The file and line where it is written.
  std::string target;   ///< An id, a function or a macro. Empty if it is about lines of the source.
  std::string pattern;  ///< A regular expression that selects those lines.
  std::string macro;    ///< If there is one, the lines below are of its definition.
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
  bool is_lcov_marker = false;  ///< It serves other tools too, so it is not stale if it matches nothing here.
  std::vector<std::string> criteria;  ///< Empty for all.
  std::string justification;
  std::size_t matches = 0;
};

/// A line on which a statement starts.
struct LineRun {
  std::string function;
  Location location;
  bool has_run = false;
};

/// A statement, whether or not the run's criteria ask for it. It is `infeasible` if it is dead code.
struct StatementRun {
  std::string function;
  Location location;
  Status status = Status::unknown;
  bool is_excluded = false;
};

/// Each event of the user's own tests, with the tests that report it.
using Given = std::map<Event, std::vector<std::string>>;

/// How `--verify` has built and run the tests.
struct RealRun {
  std::string compiler;
  std::vector<std::string> flags;
  std::vector<std::string> runner;    ///< Empty if the programs ran by themselves.
  std::vector<std::string> failures;  ///< A sentence for each test that fails as the user has it.
};

/// What is known of a promise of a contract.
struct PromiseVerdict {
  enum class Status { holds, broken, unknown };

  std::size_t check = 0;  ///< Among the unit's contracts.
  Status status = Status::unknown;
  std::set<Undefined> assumed_absent;  ///< By its proof.
};

struct Report {
  Unit unit;
  std::string source;  ///< The unit's text.
  std::string checksum;
  Given given;
  std::vector<Requirement> requirements;
  std::vector<Verdict> verdicts;  ///< One for each requirement.
  std::vector<Test> tests;
  std::string tests_file;  ///< Its name in the output folder.
  std::optional<RealRun> real_run;
  std::vector<std::string> taken_names;  ///< Of the user's own tests in the same file.
  std::set<std::string> names_in_tests;  ///< What that file mentions, other than as a member.
  std::vector<Finding> findings;
  std::vector<PromiseVerdict> promises;
  std::vector<LineRun> lines;
  std::vector<StatementRun> statements;
  bool counts_whole_lines = false;  ///< The statements of each line are one, since a trace shows no more.
  std::map<Event, std::vector<std::size_t>> rows_run;  ///< Of the predicates, each with its tests.
  std::vector<FunctionId> left_out;                    ///< The subjects that the run was not about.
  std::vector<FunctionId> stubs;                       ///< The functions that the tests must stand in for.
  std::vector<std::string> errors;  ///< Faults of ours, each of which cost some requirements their verdict.
  bool cut_short = false;           ///< The budget or an interrupt ended the run.
};

/// The probe of the clause that `requirement` is about, if it is about one.
std::optional<ProbeId> major_probe(const Unit& unit, const Requirement& requirement);

/// Why no run can show `requirement`, if its probe could not be placed.
std::optional<Reason> reason_if_unprobed(const Unit& unit, const Requirement& requirement);

/// Of each requirement and its fallback, one is spare.
void settle_fallbacks(Report& report);

void drop_spares(Report& report);

/// Takes out the requirements that ask for a broken promise, and gives the report its `promises` for them.
void settle_promises(Report& report);

/// Drops each test that has a cause, and makes the verdicts that rest on it `unknown` for that cause.
void withdraw_tests(Report& report, const std::vector<std::optional<Reason>>& causes);

/// None of them may have a purpose.
void drop_tests(Report& report, const std::vector<bool>& is_dropped);

}  // namespace logicov::inline model
