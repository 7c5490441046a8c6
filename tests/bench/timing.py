"""Runs each tool on a workload, and measures the whole process."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from workloads import Workload

PEERS = [sys.executable, "-B", str(Path(__file__).with_name("peers.py"))]


@dataclass(frozen=True)
class Timing:
    tool: str
    seconds: float
    peak: int  # resident bytes
    answer: str  # what it printed, or the digest of its flags


@dataclass(frozen=True)
class Bench:
    folder: Path
    runs: int

    @property
    def output(self) -> Path:
        return self.folder / "output.csv"

    def once(self, command: list[str], printed: Path) -> tuple[float, int]:
        self.output.unlink(missing_ok=True)
        # A child's peak starts at this process's, which a large summary may have raised.
        Path("/proc/self/clear_refs").write_text("5")
        with printed.open("wb") as out:
            start = time.perf_counter()
            process = subprocess.Popen(command, stdout=out)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            sys.exit(f"This failed: {' '.join(command)}")
        return seconds, usage.ru_maxrss * 1024

    def time(self, tool: str, command: list[str], fastest: float = float("inf")) -> Timing:
        """The best run. A tool that is far from `fastest` is not given all of its runs."""
        printed = self.folder / "printed"
        runs = [self.once(command, printed)]
        while len(runs) < self.runs and min(runs)[0] < fastest * (1 + 1 / len(runs)):
            runs.append(self.once(command, printed))
        return Timing(tool, min(runs)[0], max(run[1] for run in runs), printed.read_text().strip())

    def digest(self, tool: str) -> str:
        command = [*PEERS, f"digest:{tool}", "", str(self.output), ""]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    def warm(self, workload: Workload) -> Path:
        table = workload.table(self.folder)
        os.sync()
        subprocess.run(["cat", str(table)], stdout=subprocess.DEVNULL, check=True)
        return table

    def dupflag(self, workload: Workload, job: str, *more: str) -> Timing:
        """Its answer is the JSON summary."""
        table = self.warm(workload)
        command = ["dupflag", "check", str(table), "--quiet", "--summary=-"]
        command += [f"--key={key}" for key in workload.keys]
        command += [f"--partition={workload.partition}"] if workload.partition else []
        command += [f"--output={self.output}" if job == "flag" else "--rows=none"]
        command += [word.format(table=table, folder=self.folder) for word in workload.options]
        return self.time("Dupflag", [*command, *more])

    def peer_commands(self, workload: Workload, job: str) -> list[tuple[str, list[str]]]:
        table = str(self.warm(workload))
        spellings = ["Polars:streaming", "Polars:eager", "DuckDB:distinct"]
        spellings += ["DuckDB:grouped"] if job == "count" else []
        commands = [
            (name.partition(":")[0], [*PEERS, name, job, table, str(self.output)])
            for name in spellings
        ]
        commands = [(tool, command + workload.columns()) for tool, command in commands]
        if workload.shape in ("quoted", "prose"):
            return commands  # tsv-uniq cannot read quoted text
        fields = f"--fields={','.join(workload.columns())}" if workload.keys else ""
        uniq = f'tsv-uniq --header --delimiter=, {fields} "$1"'
        line = (
            f'exec {uniq} --number >"$2"'
            if job == "flag"
            else f"echo $(($({uniq} --at-least=2 --max=4000000000 | wc -l) - 1))"
        )
        return [*commands, ("tsv-uniq", ["sh", "-c", line, "sh", table, str(self.output)])]

    def peers(self, workload: Workload, job: str, answer: str) -> dict[str, Timing]:
        """Each peer at its best. Stops the benchmark if one disagrees with `answer`."""
        best: dict[str, Timing] = {}
        for tool, command in self.peer_commands(workload, job):
            fastest = min((timing.seconds for timing in best.values()), default=float("inf"))
            timing = self.time(tool, command, fastest)
            given = self.digest(tool) if job == "flag" else timing.answer
            if given != answer:
                sys.exit(f"{workload.name}, {job}: {tool} gives {given}, and Dupflag {answer}")
            if tool not in best or timing.seconds < best[tool].seconds:
                best[tool] = timing
        return best
