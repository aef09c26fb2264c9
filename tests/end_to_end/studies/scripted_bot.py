"""A bot for the tests. Its first argument says how it plays or misbehaves; a second is the game of its own from which."""

import os
import random
import signal
import sys
import time

MANNER = sys.argv[1]
FROM_GAME = int(sys.argv[2]) if len(sys.argv) > 2 else 1


def say(line: str) -> None:
    print(line, flush=True)


def ask(request: str) -> list[str]:
    say(request)
    word, *rest = input().split()
    assert word == request
    return rest


def check_what_it_is_told(options: list[str], record: list[str]) -> None:
    assert record[0] == "carcsim-record 1"
    assert len(ask("values")) == len(options)
    assert len(ask("scores")) == 2
    assert all(0 <= int(count) <= 7 for count in ask("supply"))
    drawn = sum(line.startswith("draw ") for line in record)
    assert sum(int(entry.rpartition("=")[2]) for entry in ask("tiles")) == 71 - drawn


def misbehave() -> None:
    say("# my last words")
    if MANNER == "crash":
        sys.exit("out of ideas")
    elif MANNER == "segfault":
        os.kill(os.getpid(), signal.SIGSEGV)
    elif MANNER == "hang":
        time.sleep(600)
    elif MANNER == "lie":
        say("place 99,99 0")
    elif MANNER == "stutter":
        os.write(1, b"default\ndefault\n")
    elif MANNER == "flood":
        os.write(1, b"x" * 1_000_000)
    elif MANNER == "preempted":  # Slurm signals every process of a job.
        os.kill(os.getppid(), signal.SIGTERM)
        os.kill(os.getpid(), signal.SIGTERM)


def choose(options: list[str], record: list[str], games: int, chance: random.Random) -> str:
    if MANNER == "curious":
        check_what_it_is_told(options, record)
    if MANNER == "slow" and games >= FROM_GAME:
        print("thinking", file=sys.stderr, flush=True)
        time.sleep(15)
    if MANNER == "gated":  # It waits for as long as there is a file of that name.
        while os.path.exists("gate"):
            print("at the gate", file=sys.stderr, flush=True)
            time.sleep(0.1)
    if MANNER == "busy" and len(record) < 12:
        until = time.process_time() + 0.1
        while time.process_time() < until:
            pass
        print("burnt 0.1 s", file=sys.stderr, flush=True)
    if MANNER == "flashy":
        print("\x1b[2Jé\tdone", file=sys.stderr, flush=True)
    if MANNER == "idle":  # It never scores.
        return "pass" if "pass" in options else options[0]
    if MANNER == "seeded":
        return chance.choice(options).upper()
    if MANNER == "unseeded":
        return random.choice(options)
    if MANNER == "remembering":
        return options[games % len(options)]
    return "default"


def main() -> None:
    options: list[str] = []
    record: list[str] = []
    games = 0
    chance = random.Random()
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        if word == "carcsim-bot":
            say(f"version {os.environ.get('BOT_VERSION', '1')}")
        elif word == "game":
            games += 1
            if MANNER == "counted":
                os.write(2, b"a game\n")
            chance.seed(int(rest.split()[1]))
            record.clear()
        elif word == "record":
            record.append(rest)
        elif word == "option":
            options.append(rest)
        elif word == "choose":
            if MANNER in ("crash", "segfault", "hang", "lie", "stutter", "flood", "preempted") and games >= FROM_GAME:
                misbehave()
            else:
                say(choose(options, record, games, chance))
            options.clear()


if __name__ == "__main__":
    main()
