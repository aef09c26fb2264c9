"""Games per CPU-second of `carcsim run` on one thread, beside those of a bare two-player kernel where there is one.

Machines are noisy, so the programs take turns, and each figure is the median over the rounds. The CPU time is the
whole process's, start and report included.
"""

import argparse
import resource
import statistics
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Contender:
    command: list[str]  # The number of games is added at its end.
    games: int = 16
    rates: list[float] = field(default_factory=list)

    def cpu_seconds(self) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([*self.command, str(self.games)], check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def size_for(self, seconds: float) -> None:
        while (taken := self.cpu_seconds()) < seconds / 4:
            self.games *= 4
        self.games = max(2, round(self.games * seconds / taken))

    def measure(self) -> None:
        self.rates.append(self.games / self.cpu_seconds())


@dataclass(frozen=True)
class Row:
    expansions: str
    players: int
    bot: str
    yardstick_mode: str
    least_ratio: float


ROWS = [
    Row("base", 2, "random", "random", 0.7),
    Row("base", 2, "greedy", "greedy", 0.7),
    Row("base", 2, "heuristic", "greedy", 0.25),
    Row("all", 4, "random", "random", 1 / 35),
    Row("all", 4, "heuristic", "greedy", 1 / 58),
]


def build_yardsticks(source: Path | None, folder: Path) -> dict[str, Contender]:
    if source is None or not source.exists():
        print("There is no yardstick here, so no ratios are shown.")
        return {}
    program = str(folder / "yardstick")
    subprocess.run(["g++", "-std=c++20", "-O3", "-march=native", str(source), "-o", program], check=True)
    return {mode: Contender([program, mode]) for mode in ("random", "greedy")}


def rate_cells(name: str, contender: Contender) -> str:
    spread = f"{min(contender.rates):,.0f} to {max(contender.rates):,.0f}"
    return f"{name:22}{statistics.median(contender.rates):12,.0f}{spread:>22}"


def print_table(ours: dict[Row, Contender], yardsticks: dict[str, Contender]) -> None:
    print(f"{'job':22}{'games/CPU-s':>12}{'range':>22}")
    for mode, yardstick in yardsticks.items():
        print(rate_cells(f"yardstick {mode}", yardstick))
    for row, contender in ours.items():
        line = rate_cells(f"{row.expansions}, {row.players} x {row.bot}", contender)
        if yardsticks:
            pairs = zip(contender.rates, yardsticks[row.yardstick_mode].rates)
            ratio = statistics.median(rate / theirs for rate, theirs in pairs)
            verdict = "meets" if ratio >= row.least_ratio else "is BELOW"
            line += f"  {ratio:.3f} x yardstick {row.yardstick_mode}, which {verdict} the goal of {row.least_ratio:g}"
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("carcsim", help="the program to measure")
    parser.add_argument("--yardstick", type=Path, help="the kernel's source file")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=2, help="CPU time of one run")
    arguments = parser.parse_args()

    run = [arguments.carcsim, "run", "--threads", "1"]
    ours = {
        row: Contender([*run, f"--expansions={row.expansions}", f"--players={row.players}", f"--bots={row.bot}", "--games"])
        for row in ROWS
    }
    with tempfile.TemporaryDirectory() as folder:
        yardsticks = build_yardsticks(arguments.yardstick, Path(folder))
        contenders = [*yardsticks.values(), *ours.values()]
        for contender in contenders:
            contender.size_for(arguments.seconds)
        for _ in range(arguments.rounds):
            for contender in contenders:
                contender.measure()
    print_table(ours, yardsticks)


if __name__ == "__main__":
    main()
