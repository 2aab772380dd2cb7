#!/usr/bin/env python3
"""Check that real projects' tests and a fuzzer never meet what `logicov generate` calls infeasible.

SOURCES is a folder in which this has run:

    apt-get source cjson expat http-parser jansson libyaml lz4

The work folder keeps the native builds and their coverage, so a later run repeats only `generate`. The exit
status is 1 on a contradiction, if logicov fails, or if no infeasible verdict was checked.
"""

import argparse
import shutil
import sys

from llvm_branches import Branches
from measuring import absolute, attempt, report_in
from proof_tally import Tally, contradiction_text, print_table, total_of
from real_projects import PROJECTS, native_coverage


def check(name: str, coverage: Branches, args: argparse.Namespace, tally: Tally) -> list[str]:
    """Add one project to the tally, and return its failures."""
    build, suite = args.work / name, args.work / f"{name}_suite"
    shutil.rmtree(suite, ignore_errors=True)
    options = [
        "-j",
        str(args.j),
        "--budget",
        args.budget,
        "--no-cache",
        *(["--real", "*"] if args.real else []),
    ]
    done = attempt([args.logicov, "generate", "-p", build, "-o", suite, *options], build)
    failures = (
        [f"{name}: logicov exits with {done.returncode}: {done.stderr[-2000:]}"] if done.returncode else []
    )
    if not (suite / "report.json").exists():
        return failures or [f"{name}: logicov wrote no report"]
    requirements = [entry for entry in report_in(suite)["requirements"] if entry["criterion"] != "function"]
    for requirement, is_met in coverage.answers(requirements):
        if tally.add(requirement, is_met):
            failures.append(contradiction_text(requirement, "the tests or the fuzzer"))
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("logicov", type=absolute)
    parser.add_argument("sources", type=absolute, metavar="SOURCES")
    parser.add_argument("work", type=absolute, help="a folder for the builds and the suites")
    parser.add_argument("--budget", default="10", help="seconds for each file")
    parser.add_argument(
        "--inputs", type=int, default=100000, help="how many the fuzzer tries on each project"
    )
    parser.add_argument("--only", choices=PROJECTS, action="append")
    parser.add_argument("--real", action="store_true", help="let proofs use the project's other files")
    parser.add_argument("-j", type=int, default=2)
    args = parser.parse_args()

    tallies = {name: Tally() for name in args.only or PROJECTS}
    test_runs = failing = 0
    for name, tally in tallies.items():
        coverage = native_coverage(name, args.sources, args.work / name, args.inputs)
        test_runs += coverage["test_runs"]
        if failures := check(name, Branches(coverage["functions"]), args, tally):
            print(*failures, sep="\n", file=sys.stderr)
            failing += 1

    print_table("Project", tallies)
    total = total_of(tallies)
    print(
        f"\nProjects: {len(tallies)}, failing: {failing}, runs of test programs: {test_runs}, "
        f"fuzzer inputs: {len(tallies) * args.inputs}, contradictions: {total.contradictions}"
    )
    if total.checked == 0:
        print("No infeasible verdict was checked.", file=sys.stderr)
    return 1 if failing or total.checked == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
