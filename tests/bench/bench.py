"""Times Dupflag against Polars, DuckDB and tsv-uniq in one run, and prints Markdown tables."""

import argparse
import json
import math
import statistics
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from timing import PEERS, Bench, Timing
from workloads import CLIFFS, LARGE, NARROW, ONE_KEY, OPTIONS, SMALL, VARIED, Workload


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---|" + "--:|" * (len(cells) - 1))


def seconds(timing: Timing) -> str:
    return f"{timing.seconds:.2f} s" if timing.seconds > 0.05 else f"{timing.seconds * 1e3:.0f} ms"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def listing(peers: dict[str, Timing]) -> str:
    ordered = sorted(peers.values(), key=lambda timing: timing.seconds)
    return ", ".join(f"{timing.tool} {seconds(timing)}" for timing in ordered)


def lead(ours: Timing, peers: dict[str, Timing]) -> float:
    return min(timing.seconds for timing in peers.values()) / ours.seconds


def flag(bench: Bench, workloads: list[Workload]) -> None:
    heading("Flag", "Exact", "Lead", "Bloom", "Lead", "Peers", "Memory", "Of Polars'")
    leads = []
    for workload in workloads:
        bloom = bench.dupflag(workload, "flag", "--mode=bloom")
        exact = bench.dupflag(workload, "flag")
        peers = bench.peers(workload, "flag", bench.digest("Dupflag"))
        leads.append(lead(exact, peers))
        row(
            workload.name,
            seconds(exact),
            f"{leads[-1]:.1f}x",
            seconds(bloom),
            f"{lead(bloom, peers):.1f}x",
            listing(peers),
            megabytes(exact.peak),
            f"{exact.peak / peers['Polars'].peak:.0%}",
        )
    print(f"\nGeometric mean of exact mode's lead: {statistics.geometric_mean(leads):.1f}x")


def count(bench: Bench, workloads: list[Workload]) -> None:
    heading("Count", "Exact", "Lead", "Peers")
    for workload in workloads:
        exact = bench.dupflag(workload, "count")
        peers = bench.peers(workload, "count", str(json.loads(exact.answer)["repeats"]))
        row(workload.name, seconds(exact), f"{lead(exact, peers):.1f}x", listing(peers))


def cliffs(bench: Bench, workloads: list[Workload]) -> None:
    heading("Flag", "Time", "For each byte, against the plain case")
    plain = bench.dupflag(ONE_KEY, "flag").seconds / bench.warm(ONE_KEY).stat().st_size
    for workload in workloads:
        timing = bench.dupflag(workload, "flag")
        each = timing.seconds / bench.warm(workload).stat().st_size
        row(workload.name, seconds(timing), f"{each / plain:.1f}x")


def scaling(bench: Bench, workloads: list[Workload]) -> None:
    heading("Flag", "Two threads against one", "Ten times the rows", "--memory-limit 256M")
    for workload in workloads:
        one = bench.dupflag(workload, "flag", "--threads=1")
        two = bench.dupflag(workload, "flag", "--threads=2")
        tenth = bench.dupflag(replace(workload, rows=workload.rows // 10), "flag", "--threads=2")
        limited = bench.dupflag(workload, "flag", "--memory-limit=256M")
        row(
            workload.name,
            f"{one.seconds / two.seconds:.2f}x",
            f"{two.seconds / tenth.seconds:.1f}x",
            f"{seconds(limited)}, {limited.peak / 2**20:.0f} MiB",
        )


def bloom(bench: Bench, workloads: list[Workload]) -> None:
    heading("Bloom", "Size, keys given", "Sized from the file", "False flags", "Peak less filter")
    for workload in workloads:
        exact = json.loads(bench.dupflag(workload, "count").answer)
        keys = exact["distinct_keys"]
        for rate in (1e-2, 1e-3, 1e-4, 1e-6):
            options = ("--mode=bloom", f"--fp-rate={rate}")
            given = bench.dupflag(workload, "flag", *options, f"--expected-keys={keys}")
            summary = json.loads(given.answer)
            found = json.loads(bench.dupflag(workload, "count", *options).answer)
            optimum = -keys * math.log(rate) / math.log(2) ** 2 / 8
            row(
                f"{workload.name}, {rate:g}",
                f"{summary['memory']['set_bytes'] / optimum:.2f}x",
                f"{found['memory']['set_bytes'] / optimum:.2f}x",
                f"{(summary['repeats'] - exact['repeats']) / keys:.1e}",
                megabytes(given.peak - summary["memory"]["set_bytes"]),
            )


def profile(bench: Bench, workloads: list[Workload]) -> None:
    heading("Profile", "Dupflag", "Lead", "DuckDB")
    for workload in workloads:
        table = str(bench.warm(workload))
        ours = bench.time("Dupflag", ["dupflag", "profile", table, "--json"])
        theirs = bench.time("DuckDB", [*PEERS, "DuckDB", "profile", table, ""])
        row(workload.name, seconds(ours), f"{theirs.seconds / ours.seconds:.1f}x", seconds(theirs))


Suite = Callable[[Bench, list[Workload]], None]
SUITES: dict[str, list[tuple[Suite, list[Workload]]]] = {
    "flag": [(flag, LARGE)],
    "count": [(count, LARGE)],
    "small": [(flag, [SMALL]), (count, [SMALL])],
    "varied": [(flag, VARIED)],
    "cliffs": [(cliffs, CLIFFS)],
    "options": [(cliffs, OPTIONS)],
    "scaling": [(scaling, LARGE)],
    "bloom": [(bloom, [NARROW])],
    "profile": [(profile, [ONE_KEY, *LARGE[3:]])],
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"of {', '.join(SUITES)}")
    parser.add_argument("--only", default="", help="just the workloads whose names hold this")
    parser.add_argument("--runs", type=int, default=5, help="the best of so many counts")
    parser.add_argument("--folder", type=Path, required=True, help="for 17 GB of tables")
    args = parser.parse_args()
    if unknown := set(args.suites) - set(SUITES):
        parser.error(f"there is no suite {unknown.pop()}")
    args.folder.mkdir(parents=True, exist_ok=True)
    bench = Bench(args.folder, args.runs)
    for name in args.suites or SUITES:
        for suite, workloads in SUITES[name]:
            if chosen := [workload for workload in workloads if args.only in workload.name]:
                suite(bench, chosen)
    bench.output.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
