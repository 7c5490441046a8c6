"""Adapters for Beam, in batch and streaming pipelines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Tuple  # noqa: UP035 (Beam 2.60 reads only this spelling of a hint)

import apache_beam as beam
from apache_beam.transforms.window import TimestampedValue

from dupflag.beam.stream import FlagStream
from dupflag.check import DupflagError, Options
from dupflag.rows import RowCheck, in_batches


class FlagWithinBundles(beam.PTransform):
    """Appends the flag with no shuffle. Repeats in different bundles are not seen."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options

    def expand(self, rows: beam.PCollection) -> beam.PCollection:
        if not rows.is_bounded:
            raise DupflagError("A stream's bundles may be single rows. Use FlagCollection.")
        return rows | beam.ParDo(_FlagBundle(self._options))


class FlagCollection(beam.PTransform):
    """Appends a flag that gives the desktop's counts within each window, in batch or streaming.

    There is one set for each of `routes`, and at most that many workers share the work.
    """

    def __init__(self, options: Options, routes: int = 64) -> None:
        super().__init__()
        if not 0 < routes < 2**31:
            raise DupflagError(f"{routes} is not a possible number of routes.")
        # Sets may be many and small, and a filter grows as it needs.
        self._options = replace(options, expected_keys=options.expected_keys or 1 << 14)
        self._routes = routes

    def expand(self, rows: beam.PCollection) -> beam.PCollection:
        routed = rows | beam.ParDo(_Route(self._options, self._routes))
        if rows.is_bounded:
            return routed | beam.GroupByKey() | beam.FlatMap(_flag_group, self._options)
        return routed | beam.ParDo(FlagStream(self._options, self._routes, _make_row))


def _make_row(names: Sequence[str], values: Sequence[object]) -> beam.Row:
    return beam.Row(**dict(zip(names, values, strict=True)))


class _FlagBundle(beam.DoFn):
    def __init__(self, options: Options) -> None:
        self._options = options
        self._checks: dict[object, RowCheck] = {}

    def start_bundle(self) -> None:
        self._checks = {}

    def process(self, row: Any, window: Any = beam.DoFn.WindowParam) -> list[Any]:
        if window not in self._checks:
            self._checks[window] = RowCheck(row, self._options, _make_row)
        return self._checks[window].flag([row])

    finish_bundle = start_bundle


@beam.typehints.with_output_types(Tuple[int, Any])  # noqa: UP006
class _Route(beam.DoFn):
    def __init__(self, options: Options, routes: int) -> None:
        self._options = options
        self._routes = routes
        self._check: RowCheck | None = None

    def process(self, row: Any, when: Any = beam.DoFn.TimestampParam) -> Iterator[Any]:
        self._check = self._check or RowCheck(row, self._options, _make_row)
        yield self._check.route([row], self._routes)[0], (row, when)


def _flag_group(group: Any, options: Options) -> Iterator[Any]:
    check = None
    for batch in in_batches(group[1]):
        rows, times = zip(*batch, strict=True)
        check = check or RowCheck(rows[0], options, _make_row)
        yield from map(TimestampedValue, check.flag(rows), times)
