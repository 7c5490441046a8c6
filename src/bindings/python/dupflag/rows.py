"""A check for rows that are Python objects: dicts, named rows, tuples, lists or single values."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from itertools import islice
from numbers import Number
from typing import Any, NamedTuple
from uuid import UUID

from dupflag.check import Check, DupflagError, Options, find_column

MakeRow = Callable[[Sequence[str], Sequence[object]], object]
"""Makes the engine's own kind of named row from names and values."""


def in_batches(rows: Iterable[Any], size: int = 2048) -> Iterator[list[Any]]:
    rest = iter(rows)
    while batch := list(islice(rest, size)):
        yield batch


def _spell(value: object) -> bytes:
    if isinstance(value, str):
        return value.encode(errors="surrogatepass")
    if value is None:
        return b""
    if isinstance(value, bool):
        return b"true" if value else b"false"
    if isinstance(value, bytes | bytearray):
        return f"x{value.hex()}".encode() if value else b""
    if isinstance(value, Number | date | time | timedelta | UUID):
        # When the clocks go back, two moments print alike.
        return f"{value!s}{' again' if getattr(value, 'fold', 0) else ''}".encode()
    raise DupflagError(
        f"A {type(value).__name__} cannot be compared. "
        "Turn it into text, or leave it out of the key."
    )


def _has_text(values: Sequence[object]) -> bool:
    for value in values:
        rest = value.strip(" \t") if isinstance(value, str) else value
        if rest if isinstance(rest, str | bytes | bytearray) else rest is not None:
            return True
    return False


def _take_apart(row: Any) -> tuple[tuple[Any, ...], Sequence[object]]:
    """A row's names, which are positions if it has no others, and its values."""
    if isinstance(row, Mapping):
        return tuple(row), tuple(row.values())
    if isinstance(row, tuple) and (fields := getattr(row, "__fields__", None)):
        return tuple(fields), row
    if hasattr(row, "_asdict"):
        return _take_apart(row._asdict())
    values = row if isinstance(row, tuple | list) else (row,)
    return tuple(range(len(values))), values


class _Shape(NamedTuple):
    names: tuple[Any, ...]
    chosen: list[int]
    flag_name: str


class RowCheck:
    """The library gets only the cells that it compares, and one more to say if the row is empty."""

    def __init__(self, first_row: object, options: Options, make_row: MakeRow) -> None:
        self._options = options
        self._make_row = make_row
        names, _ = _take_apart(first_row)
        self._first_names = set(names)
        count = len(set(options.key_columns)) or len(names)
        partition = None if options.partition is None else count
        width = count + (partition is not None) + 1
        self.check = Check([""] * width, replace(options, key=range(count), partition=partition))
        self._shape = self._learn(names)

    def cells(self, row: object) -> list[bytes]:
        names, values = _take_apart(row)
        cells = [_spell(values[i]) for i in self._shape_of(names).chosen]
        cells.append(b"?" if _has_text(values) else b"")
        return cells

    def route(self, rows: Sequence[object], routes: int) -> Sequence[int]:
        return self.check.route_cells([self.cells(row) for row in rows], routes)

    def flag(self, rows: Sequence[object]) -> list[object]:
        flags = self.check.flag_cells([self.cells(row) for row in rows])
        return [self.append(row, flag) for row, flag in zip(rows, flags, strict=True)]

    def append(self, row: Any, flag: int) -> object:
        if type(row) in (tuple, list):
            return row + type(row)((flag,))
        names, values = _take_apart(row)
        if isinstance(row, Mapping):
            return {**row, self._shape_of(names).flag_name: flag}
        if isinstance(names[0], str):
            return self._make_row((*names, self._shape_of(names).flag_name), (*values, flag))
        return (*values, flag)

    def _shape_of(self, names: tuple[Any, ...]) -> _Shape:
        if names != self._shape.names:
            self._shape = self._learn(names)
        return self._shape

    def _learn(self, names: tuple[Any, ...]) -> _Shape:
        """Cells go in the order of their names, as two dicts may list the same ones differently."""
        options = self._options
        if options.key_columns:
            chosen = [find_column(names, key) for key in sorted(set(options.key_columns), key=repr)]
        elif names and set(names) == self._first_names:
            chosen = sorted(range(len(names)), key=lambda i: repr(names[i]))
        else:
            raise DupflagError("Whole rows are compared, so all must have the same columns.")
        if options.partition is not None:
            chosen.append(find_column(names, options.partition))
        return _Shape(names, chosen, self.check.flag_name([str(name) for name in names]))
