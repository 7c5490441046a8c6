"""An untidy table, the desktop's answers for it, and ways to start Java."""

import csv
import io
import os
import random
import subprocess
import tempfile
import unittest
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dupflag import Options

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
JAR = os.environ["DUPFLAG_JAR"]
SPARK_JARS = os.environ["SPARK_HOME"] + "/jars/*"
FLINK_JARS = os.environ["FLINK_HOME"] + "/lib/*"

Cells = Sequence[str | None]

COLUMNS = ("name", "note", "code", "site")


def make_rows(count: int) -> list[Cells]:
    """Many of its repeats differ in their bytes, so routing by the raw cell would part them."""
    choose = random.Random(count).choice
    names = ["Zo\u00eb {}", "Zoe\u0308 {}", " Zo\u00eb {}\t", "ZOE {}", '3" nail, {}', "東京{}"]
    rows: list[Cells] = []
    for _ in range(count):
        name = choose(names).format(choose(range(count // 40)))
        note, site = choose(["a", "b"]), choose(["east", " east", "EAST", "west", None])
        row = (name, note, choose(["7", "007", None]), site)
        rows.append(choose([row] * 30 + [(None, note, "", site), (None, " ", "", None)]))
    return rows


ROWS = make_rows(3000)

EXACT = Options(key=["code", "name"], partition="site")
# At this rate the filter's flags are the exact ones.
BLOOM = Options(
    key="name", mode="bloom", fp_rate=1e-9, ignore="case,accents", blank_keys="distinct"
)
WHOLE_ROWS = Options(verbatim=True)
CASES = (EXACT, BLOOM, WHOLE_ROWS)


def flag_name(options: Options) -> str:
    return "bloom_member_flag" if options.mode == "bloom" else "hash_member_flag"


def words_for(options: Options) -> list[str]:
    """The options as NAME=VALUE."""
    values = {
        "key": ",".join(map(str, options.key_columns)),
        "partition": options.partition,
        "mode": options.mode,
        "fp-rate": options.fp_rate,
        "expected-keys": options.expected_keys,
        "ignore": options.ignore,
        "blank-keys": options.blank_keys,
        "verbatim": "true" if options.verbatim else None,
    }
    return [f"{name}={value}" for name, value in values.items() if value]


def as_csv(rows: Iterable[Cells]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([COLUMNS, *rows])
    return text.getvalue()


def run(*command: object, succeeds: bool = True, **more: object) -> subprocess.CompletedProcess:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **more)
    if (done.returncode == 0) != succeeds:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


def run_desktop(text: str, options: Options, *more: str) -> str:
    words = [f"--{word}".removesuffix("=true") for word in words_for(options)]
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
        file.write(text)
        file.flush()
        return run("dupflag", "check", file.name, *words, *more).stdout


def is_empty(row: Cells) -> bool:
    return not "".join(cell or "" for cell in row).strip()


def desktop_column(rows: Sequence[Cells], options: Options, name: str, *more: str) -> list[int]:
    """A column that `dupflag check` appends, with 0 for the rows that it skips."""
    answers = list(csv.DictReader(io.StringIO(run_desktop(as_csv(rows), options, *more))))[::-1]
    column = [0 if is_empty(row) else int(answers.pop()[name]) for row in rows]
    assert not answers
    return column


def desktop(rows: Sequence[Cells], options: Options) -> list[tuple]:
    """The rows with the flags that `dupflag check` gives them."""
    flags = desktop_column(rows, options, flag_name(options))
    return [(*row, flag) for row, flag in zip(rows, flags, strict=True)]


class EngineTest(unittest.TestCase):
    def assert_same(self, got: Iterable[object], expected: Iterable[object]) -> None:
        """Row by row, as unittest takes minutes to compare two long lists."""
        for one, other in zip(got, expected, strict=True):
            self.assertEqual(one, other)

    def assert_within_parts(self, parts: Iterable[Iterable[Cells]], options: Options) -> None:
        """Between them the parts hold ROWS, and each is flagged as a table of its own."""
        flagged = [list(map(tuple, part)) for part in parts]
        self.assertGreater(len(flagged), 1)
        self.assertEqual(Counter(row[:-1] for part in flagged for row in part), Counter(ROWS))
        for part in flagged:
            self.assert_same(part, desktop([row[:-1] for row in part], options))

    def assert_desktop_flags(self, flagged: Iterable[Cells], options: Options) -> None:
        """The same rows of ROWS are flagged as on the desktop."""
        got, expected = Counter(map(tuple, flagged)), Counter(desktop(ROWS, options))
        self.assertEqual((got - expected) + (expected - got), Counter())

    def assert_desktop_counts(self, flagged: Iterable[Cells], options: Options) -> None:
        """Each of the desktop's groups in ROWS has as many flags, on whichever of its rows."""
        exact = replace(options, mode="exact", fp_rate=None)
        groups = dict(
            zip(ROWS, desktop_column(ROWS, exact, "first_row", "--annotate"), strict=True)
        )
        rows = list(map(tuple, flagged))
        self.assertEqual(Counter(row[:-1] for row in rows), Counter(ROWS))
        self.assertEqual(
            Counter(groups[row[:-1]] for row in rows if row[-1]),
            Counter(groups[row[:-1]] for row in desktop(ROWS, options) if row[-1]),
        )


QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")

# The opened packages are those that spark-submit would add.
JAVA = (
    "java",
    f"-Djava.io.tmpdir={tempfile.gettempdir()}",
    *(
        f"--add-opens=java.base/{package}=ALL-UNNAMED"
        for package in ("java.nio", "sun.nio.ch", "java.util", "sun.util.calendar")
    ),
    *QUICK_START,
)

SPARK_SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.sql.shuffle.partitions": "5",
    "spark.driver.extraJavaOptions": " ".join(QUICK_START),
    "spark.executor.extraJavaOptions": " ".join(QUICK_START),
    # A busy machine must not be taken for a lost one.
    "spark.network.timeout": "600s",
    "spark.python.authenticate.socketTimeout": "600s",
    "spark.worker.timeout": "600",
}


@dataclass
class Driver:
    """A Java program in this folder, which runs an adapter and writes what it gave to files."""

    name: str
    jars: str

    def __post_init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.write("rows", ROWS)
        for number, options in enumerate(CASES):
            self.write(f"options-{number}", [word.split("=") for word in words_for(options)])

    def run(self, *java_options: str) -> None:
        path = f"{JAR}:{self.jars}:{self.folder}"
        sources = (HERE / "Exchange.java", HERE / f"{self.name}.java")
        run("javac", "-proc:none", "-cp", path, "-d", self.folder, *sources)
        done = run(*JAVA, *java_options, "-cp", path, self.name, cwd=self.folder)
        self.log = done.stdout + done.stderr

    def write(self, name: str, rows: Iterable[Cells]) -> None:
        lines = ("|".join("null" if cell is None else cell for cell in row) + "\n" for row in rows)
        (self.folder / name).write_text("".join(lines))

    def text(self, name: str) -> str:
        return (self.folder / name).read_text()

    def flagged(self, name: str) -> list[tuple]:
        rows = (line.split("|") for line in self.text(name).splitlines())
        return [(*(None if c == "null" else c for c in row[:-1]), int(row[-1])) for row in rows]
