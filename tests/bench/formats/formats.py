"""Times each input and output format beside a tool made for it, and prints Markdown tables.

Dupflag does the whole check. The other tool only unpacks, loads or writes the table."""

import argparse
import csv
import json
import resource
import subprocess
import sys
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import openpyxl
from bench import heading, row
from timing import Bench
from workloads import ONE_KEY, SMALL

CHECK = "dupflag check --key=id --quiet"
FASTEXCEL = "import sys, fastexcel as f; f.read_excel(sys.argv[1]).load_sheet(0).to_arrow()"
CALAMINE = "import sys, python_calamine as c; c.load_workbook(sys.argv[1]).get_sheet_by_index(0)"
WORKBOOK_READERS = {
    "fastexcel": f'python -c "{FASTEXCEL}" "$1"',
    "python-calamine": f'python -c "{CALAMINE}" "$1"',
}


@dataclass(frozen=True)
class Format:
    """Shell lines get the file to read as $1, and the file to write as $2."""

    name: str
    ending: str
    write: str | Callable[[Path, Path], None]
    peers: dict[str, str]
    slowness: int = 1  # its large table has so many times fewer rows


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    printed: str

    def __str__(self) -> str:
        return f"{self.seconds * 1e3:,.0f} ms ({self.cpu * 1e3:,.0f})"


def write_zip(table: Path, packed: Path) -> None:
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(table, table.name)


def write_shared_strings(table: Path, packed: Path) -> None:
    """Excel keeps each text once, in a part of its own. Dupflag writes texts in their cells."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    with table.open(newline="") as rows:
        for cells in csv.reader(rows):
            sheet.append(cells)
    book.save(packed)


def compressed(tool: str, ending: str, slowness: int = 1) -> Format:
    return Format(
        tool, ending, f'{tool} -c "$1" >"$2"', {tool: f'{tool} -dc "$1" >/dev/null'}, slowness
    )


EXPORT = f'{CHECK} "$1" --output="$2"'
INPUTS = [
    Format("plain text", "csv", 'cp "$1" "$2"', {}),
    Format("UTF-16", "utf16", 'iconv -f UTF-8 -t UTF-16 "$1" >"$2"', {}),
    compressed("gzip", "gz"),
    compressed("zstd", "zst"),
    compressed("xz", "xz", 8),
    compressed("bzip2", "bz2", 8),
    Format("zip", "zip", write_zip, {"unzip": 'unzip -p "$1" >/dev/null'}),
    Format("workbook, shared strings", "shared.xlsx", write_shared_strings, WORKBOOK_READERS, 8),
    Format("workbook, inline strings", "inline.xlsx", EXPORT, WORKBOOK_READERS, 8),
    Format(
        "SQLite",
        "db",
        f"{EXPORT} --output-table=t",
        {"sqlite3": 'sqlite3 -csv "$1" "SELECT * FROM t" >/dev/null'},
    ),
]
OUTPUTS = [
    Format("CSV", "csv", EXPORT, {}),
    Format("TSV", "tsv", EXPORT, {}),
    Format("pipe to pipe", "csv", f'cat "$1" | {CHECK} - | cat >/dev/null', {}),
    Format("gzip", "csv.gz", EXPORT, {"gzip -1": 'gzip -1 -c "$1" >"$2"'}),
    Format("zstd", "csv.zst", EXPORT, {"zstd -1": 'zstd -1 -c "$1" >"$2"'}),
    Format("SQLite", "db", EXPORT, {"sqlite3": 'sqlite3 -csv "$2" ".import \'$1\' t"'}),
    Format("workbook", "xlsx", EXPORT, {}, 8),
    Format("report", "html", f'{CHECK} "$1" --rows=none --report="$2"', {}),
]


def shell(line: str, source: Path, target: Path) -> list[str]:
    return ["bash", "-o", "pipefail", "-c", line, "bash", str(source), str(target)]


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(bench: Bench, line: str, source: Path, ending: str) -> Cost:
    """The least wall time and the least CPU time of the runs."""
    printed, target = bench.folder / "printed", bench.folder / f"written.{ending}"
    seconds, cpu = [], []
    for _ in range(bench.runs):
        before = cpu_of_children()
        seconds.append(bench.once(shell(line, source, target), printed)[0])
        cpu.append(cpu_of_children() - before)
        target.unlink(missing_ok=True)
    return Cost(min(seconds), min(cpu), printed.read_text())


def store(table: Path, kind: Format) -> Path:
    packed = table.with_suffix(f".stored.{kind.ending}")
    if not packed.exists():
        unfinished = packed.with_name(f"unfinished.{kind.ending}")
        unfinished.unlink(missing_ok=True)
        if isinstance(kind.write, str):
            subprocess.run(shell(kind.write, table, unfinished), check=True)
        else:
            kind.write(table, unfinished)
        unfinished.rename(packed)
    return packed


def time_input(bench: Bench, kind: Format, table: Path) -> tuple[Cost, Path]:
    line = f'{CHECK} "$1" --rows=none --summary=-'
    packed = store(table, kind)
    plain = measure(replace(bench, runs=1), line, table, kind.ending)
    cost = measure(bench, line, packed, kind.ending)
    for field in ("rows", "repeats"):
        if json.loads(cost.printed)[field] != json.loads(plain.printed)[field]:
            sys.exit(f"{kind.name} gives other {field} than plain text")
    return cost, packed


def time_output(bench: Bench, kind: Format, table: Path) -> tuple[Cost, Path]:
    assert isinstance(kind.write, str)
    return measure(bench, kind.write, table, kind.ending), table


def compare(
    bench: Bench,
    title: str,
    kinds: list[Format],
    time: Callable[[Bench, Format, Path], tuple[Cost, Path]],
    rows: int,
) -> None:
    heading(title, f"{SMALL.rows:,} rows", "Large: rows", "Dupflag (CPU)", "Peer (CPU)", "Lead")
    for kind in kinds:
        large = replace(ONE_KEY, rows=rows // kind.slowness)
        small_cost, _ = time(bench, kind, SMALL.table(bench.folder))
        cost, source = time(bench, kind, large.table(bench.folder))
        peers = {
            name: measure(bench, line, source, kind.ending) for name, line in kind.peers.items()
        }
        best = min(peers, key=lambda name: peers[name].seconds, default="")
        row(
            kind.name,
            f"{small_cost.seconds * 1e3:,.0f} ms",
            f"{large.rows:,}",
            str(cost),
            f"{best} {peers[best]}" if best else "",
            f"{peers[best].seconds / cost.seconds:.2f}x" if best else "",
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="tests/bench/formats/run", description=__doc__)
    parser.add_argument("--rows", type=int, default=2_000_000, help="in the large tables")
    parser.add_argument("--runs", type=int, default=2, help="the best of so many counts")
    parser.add_argument("--folder", type=Path, required=True, help="for 1.5 GB of tables")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    bench = Bench(args.folder, args.runs)
    compare(bench, "Input", INPUTS, time_input, args.rows)
    compare(bench, "Output", OUTPUTS, time_output, args.rows)


if __name__ == "__main__":
    main()
