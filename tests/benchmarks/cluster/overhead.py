"""What a coordinator, two workers and a client cost beyond the same job in one process, and how long workers idle.

The CPU time of the games themselves varies by more than that cost from run to run. So each run's total is also set
against the time that its own workers spent on the counted and audited games, which leaves the cost of all the rest.
"""

import argparse
import json
import re
import resource
import signal
import statistics
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

WORKERS = 2


@dataclass(frozen=True)
class Run:
    digest: str
    cpu_seconds: float
    playing_cpu_seconds: float = 0
    wall_seconds: float = 0
    idle_seconds: float = 0  # Of each worker, between the job's submission and its end.


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@contextmanager
def server(command: list[str], last_line: str) -> Iterator[str]:
    """Yields the log up to the line that says it is ready."""
    with subprocess.Popen([*command, "--metrics", "127.0.0.1:0"], stderr=subprocess.PIPE, text=True) as process:
        try:
            log = ""
            while last_line not in log:
                if not process.stderr or not (line := process.stderr.readline()):
                    raise RuntimeError(log)
                log += line
            yield log
        finally:
            process.send_signal(signal.SIGTERM)
            process.communicate()


def word_after(label: str, text: str) -> str:
    return str(re.findall(label + r" (\S+)", text)[0])


def busy_seconds(worker_log: str) -> float:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(word_after("metrics at", worker_log)) as page:
        return float(word_after("carcsim_worker_chunk_seconds_sum", page.read().decode()))


def run_embedded(job: list[str]) -> Run:
    before = children_cpu_seconds()
    result = json.loads(subprocess.check_output([*job, "--threads", str(WORKERS)]))
    return Run(result["digest"], children_cpu_seconds() - before)


def run_on_cluster(job: list[str]) -> Run:
    carcsim = job[0]
    before = children_cpu_seconds()
    with ExitStack() as stack:
        state = stack.enter_context(tempfile.TemporaryDirectory())
        serve = [carcsim, "coordinator", "--listen", "127.0.0.1:0", "--state-dir", state]
        place = ["--coordinator", word_after("listening on", stack.enter_context(server(serve, "listening on")))]
        work = [carcsim, "worker", "--threads", "1", *place]
        logs = [stack.enter_context(server(work, "joined")) for _ in range(WORKERS)]
        result = json.loads(subprocess.check_output([*job, *place]))
        timing = result["timing"]
        idle = timing["wall_seconds"] - statistics.mean(map(busy_seconds, logs))
    return Run(result["digest"], children_cpu_seconds() - before, timing["cpu_seconds"], timing["wall_seconds"], idle)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("carcsim")
    parser.add_argument("--games", default="100k")
    parser.add_argument("--bots", default="heuristic")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    job = [arguments.carcsim, "run", "--games", arguments.games, "--players", "4", "--expansions", "all"]
    job += ["--bots", arguments.bots, "--format", "json"]

    print("embedded CPU s   cluster CPU s   more   outside games   wall s   idle s")
    for _ in range(arguments.rounds):
        local, cluster = run_embedded(job), run_on_cluster(job)
        if local.digest != cluster.digest:
            raise SystemExit("the digests differ")
        more = cluster.cpu_seconds / local.cpu_seconds - 1
        outside = cluster.cpu_seconds / cluster.playing_cpu_seconds - 1
        print(
            f"{local.cpu_seconds:14.2f}{cluster.cpu_seconds:16.2f}{more:7.1%}{outside:16.1%}"
            f"{cluster.wall_seconds:9.2f}{cluster.idle_seconds:9.2f}"
        )


if __name__ == "__main__":
    main()
