#!/usr/bin/env python3
"""A bot that plays like `heuristic`, but makes no farmer while more than half the tiles are left.

carcsim compare "exec:python3 docs/examples/patient_farmer.py" heuristic --expansions base
"""

import sys

VERSION = "1"  # Change it whenever the bot would play differently.
FARM_FROM_TILES_LEFT = 36


def ask(request: str) -> list[str]:
    print(request, flush=True)
    return input().split()[1:]


def choose(options: list[str]) -> str:
    others = [option for option in options if " field:" not in option]
    if others == options or not others:
        return "default"
    tiles_left = sum(int(entry.rpartition("=")[2]) for entry in ask("tiles"))
    if tiles_left <= FARM_FROM_TILES_LEFT:
        return "default"
    values = dict(zip(options, map(float, ask("values"))))
    return max(others, key=values.__getitem__)


def main() -> None:
    options: list[str] = []
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        if word == "carcsim-bot":
            print("version", VERSION, flush=True)
        elif word == "option":
            options.append(rest)
        elif word == "choose":
            print(choose(options), flush=True)
            options.clear()


if __name__ == "__main__":
    main()
