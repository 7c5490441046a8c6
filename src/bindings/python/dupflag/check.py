"""libdupflag's check, for rows of bytes and for Arrow record batches."""

from __future__ import annotations

import ctypes
import weakref
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any, Literal, NamedTuple, Protocol

from dupflag import _native
from dupflag._native import library

Column = str | int
"""An exact name, or a position from 0."""


class DupflagError(ValueError):
    """Options, rows or a saved set that cannot be used."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of `dupflag check`, under the same names. No key means the whole row."""

    key: Column | Sequence[Column] = ()
    partition: Column | None = None
    mode: Literal["exact", "bloom"] = "exact"
    fp_rate: float | None = None
    expected_keys: int = 0
    ignore: str | Sequence[str] = ()
    verbatim: bool = False
    blank_keys: Literal["match", "distinct"] = "match"

    def __post_init__(self) -> None:
        if self.blank_keys not in ("match", "distinct"):
            raise DupflagError(
                f'blank_keys must be "match" or "distinct", not {self.blank_keys!r}.'
            )
        if not 0 <= self.expected_keys < 2**63:
            raise DupflagError(f"{self.expected_keys} is not a possible number of keys.")
        # A mistake should show here, not later on an executor.
        library.dupflag_free(_new(self, width=1, key=[], partition=None, expected_keys=1))

    @property
    def key_columns(self) -> list[Column]:
        return [self.key] if isinstance(self.key, str | int) else list(self.key)


class Statistics(NamedTuple):
    rows: int
    repeats: int
    blank_keys: int
    tidied_keys: int
    empty_rows: int
    set_bytes: int
    reached_rate: float
    expected_false_flags: float


class ArrowBatch(Protocol):
    """Such as a pyarrow.RecordBatch."""

    def __arrow_c_array__(self) -> tuple[object, object]: ...
    def __len__(self) -> int: ...


def find_column(names: Sequence[object], column: Column) -> int:
    found = [
        i for i, name in enumerate(names) if column == (name if isinstance(column, str) else i)
    ]
    if len(found) != 1:
        fault = "more than one column" if found else "no column"
        raise DupflagError(f"There is {fault} {column!r}. The columns are {list(names)}.")
    return found[0]


def _call(function: Callable[..., Any], *arguments: object) -> Any:
    error = _native.Error()
    if result := function(*arguments, error):
        return result
    kind = MemoryError if error.code == _native.ERROR_MEMORY else DupflagError
    raise kind(error.message.decode(errors="replace"))


def _new(
    options: Options, width: int, key: list[int], partition: int | None, expected_keys: int
) -> int:
    rules = options.ignore if isinstance(options.ignore, str) else ",".join(options.ignore)
    native = _native.Options(
        width=width,
        key_count=len(key),
        key=(ctypes.c_uint32 * len(key))(*(column + 1 for column in key)),
        partition=0 if partition is None else partition + 1,
        verbatim=options.verbatim,
        blank_keys_distinct=options.blank_keys == "distinct",
        ignore=rules.encode(),
        mode=options.mode.encode(),
        expected_keys=expected_keys,
    )
    if options.fp_rate is not None:
        native.fp_rate = ctypes.pointer(ctypes.c_double(options.fp_rate))
    return _call(library.dupflag_new, native)


def _address(numbers: array[int]) -> int:
    return numbers.buffer_info()[0]


class Check:
    """One set of keys, for a table with these column names. It is for one thread at a time."""

    def __init__(self, names: Sequence[str], options: Options) -> None:
        key = [find_column(names, column) for column in options.key_columns]
        partition = None if options.partition is None else find_column(names, options.partition)
        self._width = len(names)
        self._handle = _new(options, self._width, key, partition, options.expected_keys)
        weakref.finalize(self, library.dupflag_free, self._handle)

    def flag_cells(self, rows: Sequence[Sequence[bytes]]) -> array[int]:
        """A flag for each row of UTF-8 cells."""
        return self._on_cells(library.dupflag_check_cells, rows, "B")

    def flag_batch(self, batch: ArrowBatch) -> array[int]:
        return self._on_batch(library.dupflag_check_arrow, batch, "B")

    def route_cells(self, rows: Sequence[Sequence[bytes]], routes: int) -> array[int]:
        """A number below `routes` for each row, which is the same for rows that match."""
        return self._on_cells(library.dupflag_route_cells, rows, "I", routes)

    def route_batch(self, batch: ArrowBatch, routes: int) -> array[int]:
        return self._on_batch(library.dupflag_route_arrow, batch, "I", routes)

    def flag_name(self, names: Sequence[str]) -> str:
        """The name for a flag column that follows these."""
        taken = (ctypes.c_char_p * len(names))(*(name.encode() for name in names))
        name = ctypes.create_string_buffer(_native.NAME_SIZE)
        library.dupflag_flag_name(self._handle, taken, len(names), name)
        return name.value.decode()

    def statistics(self) -> Statistics:
        native = _native.Statistics()
        library.dupflag_statistics(self._handle, native)
        return Statistics(*(getattr(native, name) for name in Statistics._fields))

    def save(self) -> bytes:
        size = ctypes.c_size_t()
        saved = _call(library.dupflag_save, self._handle, size)
        try:
            return bytes((ctypes.c_char * size.value).from_address(saved))
        finally:
            library.dupflag_release(saved)

    def restore(self, saved: bytes) -> None:
        """Fills a new check with what one with the same options saved."""
        _call(library.dupflag_restore, self._handle, saved, len(saved))

    def _on_cells(
        self, function: Callable[..., Any], rows: Sequence[Sequence[bytes]], kind: str, *more: int
    ) -> array[int]:
        if set(map(len, rows)) - {self._width}:
            raise DupflagError(f"Each row must have {self._width} cells.")
        sizes = array("Q", map(len, chain.from_iterable(rows)))
        text = array("B", b"".join(chain.from_iterable(rows)))
        cells = sizes * 2
        cells[0::2] = array("Q", accumulate(sizes, initial=_address(text)))[:-1]
        cells[1::2] = sizes
        answers = array(kind, [0]) * len(rows)
        _call(function, self._handle, _address(cells), len(rows), *more, _address(answers))
        return answers

    def _on_batch(
        self, function: Callable[..., Any], batch: ArrowBatch, kind: str, *more: int
    ) -> array[int]:
        schema_capsule, array_capsule = batch.__arrow_c_array__()
        schema = _native.capsule_pointer(schema_capsule, b"arrow_schema")
        data = _native.capsule_pointer(array_capsule, b"arrow_array")
        answers = array(kind, [0]) * len(batch)
        _call(function, self._handle, schema, data, *more, _address(answers))
        return answers
