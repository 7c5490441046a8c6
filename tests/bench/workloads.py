"""The tables, and the checks that are timed on them."""

import subprocess
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Workload:
    name: str
    shape: str
    rows: int
    keys: tuple[str, ...] = ("id",)  # none is the whole row
    partition: str = ""
    shaping: tuple[str, ...] = ()  # for the generator
    options: tuple[str, ...] = ()  # for Dupflag alone; {table} and {folder} are filled in

    def table(self, folder: Path) -> Path:
        words = [f"--shape={self.shape}", f"--rows={self.rows}", *self.shaping]
        path = folder / ("_".join(word.lstrip("-") for word in words) + ".csv")
        if not path.exists():
            unfinished = path.with_suffix(".part")
            with unfinished.open("wb") as out:
                subprocess.run(["generate", *words], stdout=out, check=True)
            unfinished.rename(path)
        return path

    def columns(self) -> list[str]:
        """What a tool without partitions takes as its key."""
        return [*self.keys, self.partition] if self.partition else list(self.keys)


ONE_KEY = Workload("one key of 7 columns", "orders", 10_000_000)
NARROW = Workload("two narrow columns", "narrow", 40_000_000)
SMALL = Workload("small", "orders", 10_000)

LARGE = [
    ONE_KEY,
    replace(ONE_KEY, name="two keys, 50 partitions", keys=("id", "email"), partition="region"),
    replace(ONE_KEY, name="whole row", keys=()),
    Workload("quoted, CRLF, multi-line", "quoted", 3_000_000),
    Workload("200 columns", "wide", 500_000),
    NARROW,
]

VARIED = [
    replace(ONE_KEY, name="0% repeats", shaping=("--repeats=0", "--seed=2")),
    replace(ONE_KEY, name="50% repeats", shaping=("--repeats=50", "--seed=3")),
    replace(ONE_KEY, name="99% repeats", shaping=("--repeats=99", "--seed=4")),
    replace(ONE_KEY, name="36-byte key", rows=7_000_000, shaping=("--key-length=36", "--seed=5")),
    replace(ONE_KEY, name="300-byte key", rows=2_000_000, shaping=("--key-length=300",)),
    Workload("a key and one long quoted text", "prose", 3_000_000),
    Workload("25 columns", "wide", 5_000_000, shaping=("--columns=25", "--seed=6")),
    Workload("1,000 columns", "wide", 120_000, shaping=("--columns=1000", "--seed=7")),
]

CLIFFS = [
    replace(ONE_KEY, name="CJK keys", shaping=("--oddity=cjk",)),
    replace(ONE_KEY, name="accented keys", shaping=("--oddity=accents",)),
    replace(ONE_KEY, name="--ignore case", options=("--ignore=case",)),
    replace(ONE_KEY, name="space after each separator", shaping=("--oddity=spaced",)),
    replace(ONE_KEY, name="stray quote in every row", shaping=("--oddity=stray",)),
    replace(ONE_KEY, name="all rows equal", shaping=("--repeats=100",)),
    replace(
        ONE_KEY, name="a million partitions", partition="region", shaping=("--partitions=1000000",)
    ),
    replace(ONE_KEY, name="--rows unique", options=("--rows=unique",)),
    replace(ONE_KEY, name="--keep last", options=("--keep=last",)),
]

OPTIONS = [
    replace(ONE_KEY, name=name, options=tuple(words.split()))
    for name, words in {
        "--verbatim": "--verbatim",
        "all five --ignore rules": "--ignore=case,spaces,punctuation,accents,leading-zeros",
        "--look-alikes": "--look-alikes",
        "--rows repeats": "--rows=repeats",
        "--rows groups": "--rows=groups",
        "--annotate": "--annotate",
        "--against the same table": "--against={table}",
        "Bloom with --confirm": "--mode=bloom --confirm",
        "--report": "--report={folder}/report.html",
    }.items()
]
