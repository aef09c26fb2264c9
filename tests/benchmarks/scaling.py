"""How the time and memory of `carcsim run` follow its threads and its games, and how soon a small job returns.

It needs two idle cores. Each figure is the median over the rounds.
"""

import argparse
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Cost:
    wall_seconds: float
    peak_megabytes: float


def cost_of(*commands: list[str]) -> Cost:
    """Runs the commands side by side."""
    start = time.perf_counter()
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    peak_kilobytes = 0
    for process in processes:
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise SystemExit(f"{process.args!r} failed")
        peak_kilobytes = max(peak_kilobytes, usage.ru_maxrss)
    return Cost(time.perf_counter() - start, peak_kilobytes / 1000)


@dataclass(frozen=True)
class Job:
    carcsim: str
    expansions: str
    players: int
    bot: str

    def __str__(self) -> str:
        return f"{self.expansions}, {self.players} x {self.bot}"

    def command(self, games: int, threads: int) -> list[str]:
        rules = [f"--expansions={self.expansions}", f"--players={self.players}", f"--bots={self.bot}"]
        return [self.carcsim, "run", *rules, f"--games={games}", f"--threads={threads}"]


def median_of(rounds: int, measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(rounds))


def print_threads(job: Job, games: int, rounds: int) -> None:
    """Two separate processes show what the machine's second core is worth."""
    one = job.command(games, threads=1)
    threads, processes = [], []
    for _ in range(rounds):
        alone = cost_of(one).wall_seconds
        threads.append(2 * alone / cost_of(job.command(2 * games, threads=2)).wall_seconds)
        processes.append(2 * alone / cost_of(one, one).wall_seconds)
    print(f"{job}: two threads give {statistics.median(threads):.2f} x one, two processes {statistics.median(processes):.2f} x")


def print_growth(job: Job, games: int, rounds: int) -> None:
    for size in (games, 10 * games):
        costs = [cost_of(job.command(size, threads=2)) for _ in range(rounds)]
        seconds = statistics.median(cost.wall_seconds for cost in costs)
        print(f"{job}: {size:,} games take {seconds:.2f} s and {max(cost.peak_megabytes for cost in costs):.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("carcsim", help="the program to measure")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()

    base_random = Job(arguments.carcsim, "base", 2, "random")
    base_heuristic = Job(arguments.carcsim, "base", 2, "heuristic")
    all_heuristic = Job(arguments.carcsim, "all", 4, "heuristic")
    print_threads(base_random, 200_000, arguments.rounds)
    print_threads(all_heuristic, 200, arguments.rounds)
    print_growth(base_random, 200_000, arguments.rounds)
    seconds = median_of(5 * arguments.rounds, lambda: cost_of(base_heuristic.command(100, threads=2)).wall_seconds)
    print(f"{base_heuristic}: 100 games return in {1000 * seconds:.0f} ms")


if __name__ == "__main__":
    main()
