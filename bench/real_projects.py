"""Build third-party C projects, and measure their own tests and a fuzzer with llvm-cov."""

import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from measuring import COVERAGE, SANITIZERS, llvm_coverage, profiling, run

HARNESSES = Path(__file__).resolve().parent / "harnesses"
# The projects add zero to a null pointer, copy no bytes from one, and cast a callback's pointer parameter.
CHECKED = [*COVERAGE, *SANITIZERS, "-fno-sanitize=pointer-overflow,nonnull-attribute,function"]


@dataclass
class Tests:
    """Each file that matches `programs` is a program. It runs once, or once for each match of `inputs`."""

    programs: str
    helpers: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    inputs: str = ""
    folder: str = ""  # Where it runs, if not in the build folder.


@dataclass
class Project:
    """Paths are patterns from `folder`.

    `cmake` holds the options with which CMake writes the missing headers. `empty_header` is one whose macros
    are among the `defines` instead.
    """

    folder: str
    units: list[str]
    includes: list[str]
    tests: list[Tests]
    seeds: str = ""
    defines: list[str] = field(default_factory=list)
    cmake: list[str] = field(default_factory=list)
    empty_header: str = ""


PROJECTS = {
    "cjson": Project(
        folder="cjson-*",
        units=["cJSON*.c"],
        includes=["."],
        tests=[Tests("tests/[!u]*.c", helpers=["tests/unity/src/unity.c"], folder="tests")],
        seeds="tests/inputs/*",
    ),
    "expat": Project(
        folder="expat-*/expat",
        units=["lib/xmlparse.c", "lib/xmlrole.c", "lib/xmltok.c"],
        includes=["lib"],
        tests=[Tests("tests/runtests.c", helpers=["tests/*data.c", "tests/*check.c"])],
        seeds="doc/*.xml",
        defines=["XML_DTD", "XML_GE", "XML_NS", "XML_CONTEXT_BYTES=1024", "BYTEORDER=1234", "HAVE_GETRANDOM"],
        empty_header="expat_config.h",
    ),
    "http_parser": Project(
        folder="http-parser-*",
        units=["http_parser.c"],
        includes=["."],
        tests=[Tests("test.c")],
    ),
    "jansson": Project(
        folder="jansson-*",
        units=["src/*.c"],
        includes=["src"],
        tests=[
            Tests("test/suites/api/*.c"),
            Tests("test/bin/json_process.c", inputs="test/suites/valid/*/"),
            Tests("test/bin/json_process.c", inputs="test/suites/invalid*/*/"),
            Tests("test/bin/json_process.c", inputs="test/suites/encoding-flags/*/"),
        ],
        seeds="test/suites/*valid/*/input",
        defines=["HAVE_CONFIG_H"],
        cmake=["-DJANSSON_BUILD_DOCS=OFF"],
    ),
    "libyaml": Project(
        folder="libyaml-*",
        units=["src/*.c"],
        includes=["include"],
        tests=[Tests("tests/test-*.c"), Tests("tests/run-*er.c", inputs="examples/*.yaml")],
        seeds="examples/*.yaml",
        defines=["HAVE_CONFIG_H"],
        cmake=["-DBUILD_TESTING=OFF"],
    ),
    "lz4": Project(
        folder="lz4-*",
        units=["lib/lz4.c", "lib/lz4frame.c", "lib/lz4hc.c", "lib/xxhash.c"],
        includes=["lib", "programs"],
        tests=[
            Tests("tests/fuzzer.c", arguments=["-s1", "-i20"]),
            Tests("tests/frametest.c", ["programs/datagen.c", "lib/lz4file.c"], ["-s1", "-i20"]),
        ],
    ),
}


def matches(folder: Path, *patterns: str) -> list[Path]:
    paths = []
    for pattern in patterns:
        found = sorted(path for path in folder.glob(pattern) if path.is_dir() or not pattern.endswith("/"))
        if not found:
            raise SystemExit(f"Nothing matches {pattern} in {folder}.")
        paths += found
    return paths


def configure(project: Project, source: Path, build: Path) -> list[str]:
    """Write compile_commands.json for the units alone, and return their flags."""
    includes = [source / name for name in project.includes]
    if project.cmake:
        run(["cmake", "-S", source, "-B", "cmake", *project.cmake], build, {"CC": "clang-19"})
        includes += sorted({header.parent for header in build.glob("cmake/**/*.h")})
    if project.empty_header:
        (build / project.empty_header).touch()
        includes.append(build)
    flags = [*(f"-I{folder}" for folder in includes), *(f"-D{name}" for name in project.defines)]
    commands = [
        {"directory": str(build), "file": str(unit), "arguments": ["clang-19", *flags, "-c", str(unit)]}
        for unit in matches(source, *project.units)
    ]
    (build / "compile_commands.json").write_text(json.dumps(commands, indent=1))
    return flags


def run_tests(project: Project, source: Path, build: Path, compiler: list[str]) -> tuple[list[Path], int]:
    """Return the test programs and the number of their runs."""
    run([*compiler, "-O1", "-c", *matches(source, *project.units)], build)
    run(["ar", "rcs", "units.a", *sorted(build.glob("*.o"))], build)
    programs, runs = [], 0
    for tests in project.tests:
        for file in matches(source, tests.programs):
            program = build / file.stem
            if program not in programs:
                helpers = matches(source, *tests.helpers)
                run([*compiler, file, *helpers, "units.a", "-lm", "-o", program], build)
                programs.append(program)
            for inputs in [[path] for path in matches(source, tests.inputs)] if tests.inputs else [[]]:
                folder = source / tests.folder if tests.folder else build
                run([program, *tests.arguments, *inputs], folder, profiling(build))
                runs += 1
    return programs, runs


def run_fuzzer(name: str, source: Path, build: Path, compiler: list[str], inputs: int) -> Path:
    project, program = PROJECTS[name], build / "harness"
    files = [HARNESSES / f"{name}.c", *matches(source, *project.units)]
    run([*compiler, "-fsanitize=fuzzer", *files, "-lm", "-o", program], build)
    (build / "corpus").mkdir()
    for index, seed in enumerate(matches(source, project.seeds) if project.seeds else []):
        shutil.copy(seed, build / "corpus" / str(index))
    run([program, "corpus", "-seed=1", f"-runs={inputs}", "-max_len=1024"], build, profiling(build))
    return program


def native_coverage(name: str, sources: Path, build: Path, inputs: int) -> Any:
    """Return `test_runs` and llvm-cov's `functions`. The build folder keeps them for later runs."""
    project, kept = PROJECTS[name], build / "coverage.json"
    source = [path for path in matches(sources, project.folder) if path.is_dir()][-1]
    recipe = [str(source), repr(project), CHECKED, inputs, (HARNESSES / f"{name}.c").read_text()]
    if kept.exists() and (coverage := json.loads(kept.read_text()))["recipe"] == recipe:
        return coverage
    shutil.rmtree(build, ignore_errors=True)
    build.mkdir(parents=True)
    compiler = ["clang-19", "-w", *CHECKED, *configure(project, source, build)]
    programs, runs = run_tests(project, source, build, compiler)
    programs.append(run_fuzzer(name, source, build, compiler, inputs))
    coverage = {"recipe": recipe, "test_runs": runs, "functions": llvm_coverage(programs, build)["functions"]}
    kept.write_text(json.dumps(coverage))
    return coverage
