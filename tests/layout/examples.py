"""Reads labelled examples of how tables are laid out. README.md gives their format."""

import csv
import io
import random
import re
from dataclasses import dataclass
from pathlib import Path

Rows = list[list[str]]

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "none": None}
MOST_ROWS_FILLED_IN = 300
MOST_ROWS_REPEATED = 8


@dataclass
class Example:
    source: str  # the file or the recipe that it came from
    lines: list[str]
    delimiter: str | None  # None for one column
    starts: list[int]  # the line on which the table starts, then any that would do as well
    has_header: bool = True

    def text(self) -> bytes:
        return "".join(line + "\n" for line in self.lines).encode()


def to_rows(lines: list[str], delimiter: str) -> Rows:
    return list(csv.reader((line + "\n" for line in lines), delimiter=delimiter))


def to_lines(rows: Rows, delimiter: str) -> list[str]:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue().split("\n")[:-1]


def fill_in(lines: list[str], count: int) -> list[str]:
    """More rows like the last of these, with other digits. A row may span lines."""
    rows = [""]
    for line in reversed(lines):
        rows[0] = line + "\n" + rows[0]
        if rows[0].count('"') % 2 == 0:
            rows.insert(0, "")
    rows.pop(0)
    rows = rows[-max(1, min(MOST_ROWS_REPEATED, len(rows) // 2)) :]
    text = "".join((rows * count)[: min(count, MOST_ROWS_FILLED_IN)])
    digits = random.Random(1)
    return re.sub(r"(?<=\d)[1-8](?!\d)", lambda _: str(digits.randint(1, 8)), text).split("\n")[:-1]


def parse(block: str, source: str) -> Example:
    delimiter, *lines = block.split("\n")[:-1]
    example = Example(source, [], DELIMITERS[delimiter], [])
    run_start = 0
    for line in lines:
        mark, _, count = line.partition(" ")
        here = len(example.lines)
        if mark in ("@@HEADER", "@@NOHEADER"):
            example.starts.insert(0, here)
            example.has_header = mark == "@@HEADER"
            run_start = here + example.has_header
        elif mark == "@@ALSO":
            example.starts.append(here)
        elif mark == "@@REPEAT":
            example.lines += example.lines[-1:] * min(int(count), MOST_ROWS_FILLED_IN)
        elif mark == "@@MORE":
            example.lines += fill_in(example.lines[run_start:], int(count))
            run_start = len(example.lines)
        else:
            example.lines.append(line)
    return example


def parse_all(text: str, source: str) -> list[Example]:
    return [parse(block, source) for block in re.split(r"(?m)^@@FILE ", text)[1:]]


def read_examples(paths: list[Path]) -> list[Example]:
    return [each for path in paths for each in parse_all(path.read_bytes().decode(), path.stem)]
