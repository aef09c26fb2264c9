#!/usr/bin/env python3
"""Holds the layout of docs/architecture.md, by reading every #include. usage: check_order.py SOURCE-FOLDER"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ORDER = ["engine", "platform", "analysis", "studies", "formats", "worker", "coordinator", "report", "runner", "web", "cli",
         "python"]
# The engine's folders. Those of one layer may use each other.
ENGINE_LAYERS = {"base": 0, "text": 1, "rules": 2, "tiles": 3, "board": 4, "game": 5, "expansions": 5, "bots": 6,
                 "records": 7, "facts": 8, "play": 9}
# These folders have no terminal, clock, file or thread.
PURE = ("analysis", "studies")
IMPURE = re.compile(r"platform/(?!text/)|grpc|(chrono|cstdio|filesystem|fstream|future|iostream|thread|unistd\.h)$")


def includes(source: Path) -> Iterator[tuple[Path, str]]:
    for top in ORDER:
        files = sorted(file for file in (source / top).rglob("*") if file.suffix in (".h", ".cpp"))
        if not files:
            sys.exit(f"{source / top} has no sources")
        for file in files:
            for name in re.findall(r'^#include ["<](.+?)[">]', file.read_text(encoding="utf-8"), re.MULTILINE):
                yield file.relative_to(source), name


def faults(source: Path) -> Iterator[str]:
    uses: dict[Path, dict[Path, str]] = {}  # For each folder, those that it uses, with an example.
    for file, name in includes(source):
        top, other = file.parts[0], Path(name)
        if top in PURE and IMPURE.match(name):
            yield f"{file} includes {name}, but {top} is pure"
        if other.parts[0] not in ORDER:
            continue
        if ORDER.index(other.parts[0]) > ORDER.index(top):
            yield f"{file} includes {name}, which comes after it"
        elif top == "engine" and other.parts[1] != file.parts[1]:
            if ENGINE_LAYERS[other.parts[1]] > ENGINE_LAYERS[file.parts[1]]:
                yield f"{file} includes {name}, which comes after it"
        elif other.parent != file.parent:
            uses.setdefault(file.parent, {})[other.parent] = f"{file} includes {name}"
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        circle = error.args[1]
        yield "a circle of folders: " + "; ".join(uses[user][used] for used, user in zip(circle, circle[1:]))


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or 0)
