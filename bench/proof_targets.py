"""The machines on which random_proofs.py builds and runs its programs."""

import os
from dataclasses import dataclass

# The hand-written offsetof trips the two checks that are left out. A real use of null still crashes.
UBSAN = ["-fsanitize=undefined", "-fno-sanitize=null,pointer-overflow", "-fno-sanitize-recover=all"]
# Without this flag, Clang assumes that even a project's own `abort` never returns.
CLANG = [os.environ.get("LOGICOV_CLANG", "clang-19"), "-fno-builtin-abort"]


@dataclass(frozen=True)
class Target:
    compiler: list[str]  # What logicov is told that the program is compiled with.
    builds: dict[str, list[str]]
    runner: list[str]
    platform: str = "linux"  # The file in random_program/ that the driver runs on.
    calls: int = 30000


def emulated(compiler: list[str], runner: list[str], platform: str, calls: int) -> Target:
    builds = {"plain": [*compiler, "-O0"], "ndebug": [*compiler, "-Os", "-DNDEBUG"]}
    return Target(compiler, builds, runner, platform, calls)


HOST_BUILDS = {
    "gcc": ["gcc", "-O0", *UBSAN],
    "gcc-ndebug": ["gcc", "-O2", "-DNDEBUG"],
    "clang": [*CLANG, "-O1"],
    "clang-ndebug": [*CLANG, "-O0", "-DNDEBUG", "-fsanitize=address", *UBSAN],
}
TARGETS = {
    "host": Target(["cc"], HOST_BUILDS, []),
    "arm": emulated(
        ["arm-linux-gnueabihf-gcc"], ["qemu-arm", "-L", "/usr/arm-linux-gnueabihf"], "linux", 30000
    ),
    "powerpc": emulated(
        ["powerpc-linux-gnu-gcc"], ["qemu-ppc", "-L", "/usr/powerpc-linux-gnu"], "linux", 30000
    ),
    "avr": emulated(
        ["avr-gcc", "-mmcu=atmega1284p", "-D__ASSERT_USE_STDERR"],
        ["simavr", "-m", "atmega1284p"],
        "avr",
        1000,
    ),
}
