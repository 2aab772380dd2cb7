#!/usr/bin/env python3
"""Fail if the folders of the given sources include each other in a circle, and name the includes in it.

Also fail if a source uses `fmt::join` without <fmt/ranges.h>, which only newer versions of fmt would notice.
"""

import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path


def main() -> int:
    includes: dict[Path, dict[Path, str]] = defaultdict(dict)
    status = 0
    for source in map(Path, sys.argv[1:]):
        text = source.read_text()
        if "fmt::join" in text and "<fmt/ranges.h>" not in text:
            print(f"{source} uses fmt::join, so it must include <fmt/ranges.h>")
            status = 1
        for header in re.findall(r'^#include "(\w+/.*)"', text, re.MULTILINE):
            if Path(header).parent != source.parent:
                includes[source.parent][Path(header).parent] = f"{source} includes {header}"
    try:
        TopologicalSorter(includes).prepare()
    except CycleError as error:
        print("These includes form a circle of folders:")
        for included, includer in pairwise(error.args[1]):
            print(" ", includes[includer][included])
        return 1
    return status


if __name__ == "__main__":
    sys.exit(main())
