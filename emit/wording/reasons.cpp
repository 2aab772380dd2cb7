#include "emit/wording/reasons.h"

#include <fmt/ranges.h>
#include "emit/wording/faults.h"
#include "emit/wording/lists.h"
#include "emit/wording/proofs.h"

namespace logicov::emit {
namespace {

constexpr std::string_view kWriteOwnTest =
    "Write a test for it, record that with `logicov cc` and pass the trace with --have; or list it in "
    "--exclusions";
constexpr std::string_view kRaiseBudget = "Try a larger --budget";
constexpr std::string_view kReportFault = "This is a fault in logicov; please report it";

std::string with_line(const std::string& text, std::uint32_t line) {
  return line == 0 ? text : fmt::format("{} (line {})", text, line);
}

std::string fault_in_run(const Reason& reason) {
  const std::string what = with_line(fault_text({reason.fault, reason.name}), reason.line);
  if (reason.fault == FaultCause::needs_death_test)
    return with_line("the process ends", reason.line) + ", which the chosen test framework cannot check";
  if (kind_of(reason.fault) == FaultKind::unsupported)
    return "the run reaches something that logicov does not support: " + what;
  const bool is_undefined = is_undefined_behaviour(reason.fault) &&
                            reason.fault != FaultCause::operand_order &&
                            kind_of(reason.fault) != FaultKind::contract;
  return is_undefined ? "the run has undefined behaviour: " + what : what;
}

std::string_view step_after_fault(FaultCause cause) {
  if (kind_of(cause) == FaultKind::contract) return "Correct the code or the contract";
  if (cause == FaultCause::needs_death_test) return "GoogleTest can, with --framework gtest";
  if (is_undefined_behaviour(cause))
    return "Fix the code or, if no caller passes such an input, say so with --assume";
  if (cause == FaultCause::unfilled_stub_output || cause == FaultCause::doubtful_stub_result)
    return "Use the real function with --link or --real, or write a test for it and pass its trace with "
           "--have";
  return kWriteOwnTest;
}

class ReasonWording {
 public:
  ReasonWording(const Report& report, std::size_t index)
      : unit_(report.unit), requirement_(report.requirements[index]), verdict_(report.verdicts[index]) {}

  /// Without the last full stop.
  [[nodiscard]] std::string text(const Reason& reason) const {
    using enum ReasonKind;
    const std::string& name = reason.name;
    const std::string& function = unit_.functions[requirement_.function].name;
    const auto cause = [&] { return text(reason.causes.at(0)); };
    const auto after_search = [&](const std::string& what, std::string_view step) {
      return fmt::format("{}. {}. {}", what, cause(), step);
    };
    switch (reason.kind) {
      case none: return "no test meets it";

      case ruled_out_by_formula:
      case never_reached:
      case clause_never_evaluated:
      case clause_never_has_value:
      case row_impossible:
      case goal_impossible:
      case pair_impossible:
      case mutant_never_reached:
      case mutant_never_infects:
      case mutant_never_propagates: return proof_text(unit_, requirement_, verdict_, reason);

      case loop_invariant: return with_line("an invariant of the loop", reason.line);
      case out_of_time: return after_search("the time ran out before an input was found", kRaiseBudget);
      case search_stalled:
        return after_search(
            "no input was found, and the search stopped early because it made no more progress",
            kWriteOwnTest);
      case no_object:
        return after_search(fmt::format("no call of `{}` could be built, because no public constructor or "
                                        "function gave an object of `{}`",
                                        function, name),
                            "If another file makes one, add that file with --link; or else write a test and "
                            "pass its trace with --have");
      case no_call_starts:
        return after_search(
            fmt::format("none of the calls that could be built gets into `{}`", function),
            unit_.assumptions.empty() ? kWriteOwnTest : "Check that your assumptions allow such a call");
      case fault_before:
        return after_search("no test gets this far: before it, " + fault_in_run(reason),
                            step_after_fault(reason.fault));
      case fault_after:
        return fmt::format("an input meets it, but then {}. {}", fault_in_run(reason),
                           step_after_fault(reason.fault));
      case uncallable:
        return fmt::format("no test can call `{}`: {}. {}", function, with_line(name, reason.line),
                           "If a test of yours reaches it, pass its trace with --have; otherwise exclude it");
      case unobservable:
        return fmt::format("logicov cannot observe this decision: {}. Review it by hand, and exclude it",
                           with_line(name, reason.line));
      case too_many_paths: return name;
      case mutant_not_reached:
        return fmt::format("no test was found that reaches the mutant (reachability). {}", kRaiseBudget);
      case mutant_not_infected:
        return "tests reach the mutant, but in none does it compute another value than the original "
               "(necessity). It may be equivalent; if so, exclude it";
      case mutant_not_propagated:
        return "the mutant computes another value, but in no test does that change a result that can be "
               "asserted (propagation). It may be equivalent; if so, exclude it";
      case out_of_memory: return fmt::format("the search of `{}` was stopped: {}", function, name);
      case internal_error: return fmt::format("internal error: {}. {}", name, kReportFault);

      case proof_out_of_time: return "No time was left to try a proof that it is infeasible";
      case proof_too_hard: return "A proof that it is infeasible was too hard for the solver";
      case proof_ruled_out: return "No proof that it is infeasible is tried, because of " + name;
      case proof_of_shared_code:
        return "No proof is tried about a default initialiser or a default argument, because any caller may "
               "run it";
      case proof_would_be_empty:
        return fmt::format(
            "No proof is built on line {}, because that line seems to have undefined behaviour ({}) whenever "
            "it runs",
            reason.line, name);
      case proof_has_counterexample:
        return unit_.is_called_through_adapters()
                   ? "Some arguments or state of the objects may meet it, but no sequence of public calls "
                     "that was tried gives them"
                   : "Some arguments or values of globals may meet it, so it cannot be proved infeasible";
      case proof_is_inexact: {
        std::vector<std::string> gaps;
        for (const Reason& gap : reason.causes) gaps.push_back(with_line(text(gap), gap.line));
        return "It cannot be proved infeasible, because a proof does not know " + joined_with_and(gaps);
      }
      case unseen_call:
        return name.empty() ? "what a call through a pointer does" : fmt::format("what `{}` does", name);
      case unbounded_loop:
        return name.empty() ? "what later rounds of the loop do"
                            : fmt::format("what the loop in `{}` does", name);
      case volatile_read: return "what a volatile or atomic object holds";
      case synchronisation: return "what other threads write at a lock or a barrier";
      case unordered_operands: return "the order in which operands are evaluated";
      case unmodelled_construct: return "the result of " + name;

      case proof_fails_in_other_build:
        return fmt::format(
            "it is infeasible in this build, but may be met {}. If you never build it so, exclude it. In "
            "this build, {}",
            name, cause());
      case other_build_unreadable:
        return fmt::format(
            "it is infeasible in this build, but the file could not be read {}, so the proof could not be "
            "checked there. If you never build it so, exclude it",
            name);
      case test_fails_in_other_build:
        return fmt::format("an input meets it, but its test would fail {}. {}", name, kWriteOwnTest);
      case test_needs_copy:
        return fmt::format("an input meets it, but its test needs a derived copy of the source, and {}. {}",
                           name, kWriteOwnTest);
      case test_does_not_compile:
        return fmt::format("an input meets it, but its test would not compile: {}. {}", name, kWriteOwnTest);
      case suite_does_not_compile:
        return fmt::format("an input meets it, but the suite would not compile: {}. {}", name, kWriteOwnTest);
      case test_fails_natively:
        return fmt::format("withdrawn by --verify, because its test fails when it is really run: {}. {}",
                           name, kReportFault);
      case native_run_meets_it:
        return fmt::format("withdrawn by --verify: it was proved infeasible, yet real runs meet it. {}",
                           kReportFault);
      case native_run_misses_it:
        return fmt::format("withdrawn by --verify, because the real run of {} does not meet it. {}", name,
                           kReportFault);

      case unmet_by_own_tests: return "no test meets it; " + cause();
      case undecided_in_own_tests:
        return "undecided, because it needs the value of a skipped clause that calls, writes or follows a "
               "pointer, which a real run cannot evaluate; " +
               cause();
      case mutant_survived: return "survived; " + cause();
      case mutant_unreached_by_own_tests: return "not reached; " + cause();
      case input_exists: return "an input exists, and `generate --have` writes its test";
      case killing_test_exists: return name + " would kill it";
      case template_without_instance: return "the build has no instance of this template. Use it in a test";

      case other_compilation_has_suite:
        return "no input or proof was sought, because the build compiles this file several times, and tests "
               "are written for only one of them";
      case reading_too_slow:
        return fmt::format(
            "no input or proof was sought, because reading it through {} would take more than the budget. {}",
            name, kRaiseBudget);
      case built_code_differs:
        return "no input or proof was sought, because the build's flags give it other code than the solver "
               "can read";
      case unreadable_for_solver:
        return "no input or proof was sought, because the solver cannot read it: " + name;
    }
    return {};
  }

 private:
  const Unit& unit_;
  const Requirement& requirement_;
  const Verdict& verdict_;
};

}  // namespace

std::string reason_text(const Report& report, std::size_t index) {
  const Verdict& verdict = report.verdicts[index];
  return ReasonWording(report, index).text(verdict.reason) +
         (verdict.beyond_callers ? ". No caller in this file can meet it" + callers_assumption_text(verdict)
                                 : "") +
         '.';
}

std::string callers_assumption_text(const Verdict& verdict) {
  std::vector<std::string_view> names;
  for (const Undefined behaviour : verdict.beyond_callers.value()) names.push_back(name_of(behaviour));
  return names.empty() ? ""
                       : fmt::format(", unless undefined behaviour comes first ({})", fmt::join(names, "; "));
}

std::string trouble_text(const Trouble& trouble) {
  return trouble.fault ? with_line(fault_text(*trouble.fault), trouble.line)
                       : "one of its calls does not return";
}

}  // namespace logicov::emit
