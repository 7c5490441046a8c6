"""Keeps a route's set in Beam's keyed state.

The state is a saved set and a journal of the keys that came after it. The set is saved afresh only
when the journal has outgrown it, so the bytes written stay in proportion to the new keys.

Reading all that for each row would be as slow, so a worker keeps the live set under a random stamp
that is in the state too and changes with it. After a retry or a move to another worker the stamps
differ, and the set is rebuilt from the state.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any
from uuid import uuid4

import apache_beam as beam
from apache_beam.coders import BytesCoder, FastPrimitivesCoder
from apache_beam.transforms.userstate import BagStateSpec, ReadModifyWriteStateSpec

from dupflag.check import DupflagError, Options
from dupflag.rows import MakeRow, RowCheck, in_batches

_LEAST_JOURNAL_BYTES = 1 << 14
_MOST_LIVE_SETS = 1024
_MOST_IDLE_SECONDS = 600

_HEAD = beam.DoFn.StateParam(ReadModifyWriteStateSpec("head", FastPrimitivesCoder()))
_SAVED = beam.DoFn.StateParam(ReadModifyWriteStateSpec("saved", BytesCoder()))
_JOURNAL = beam.DoFn.StateParam(BagStateSpec("journal", FastPrimitivesCoder()))

# These belong to the process, because a runner may make a new DoFn for each bundle.
_live: OrderedDict[bytes, tuple[RowCheck, float]] = OrderedDict()
_live_lock = threading.Lock()


def _take(stamp: bytes) -> RowCheck | None:
    with _live_lock:
        return _live.pop(stamp, (None, 0))[0]


def _keep(stamp: bytes, check: RowCheck) -> None:
    now = time.monotonic()
    with _live_lock:
        _live[stamp] = check, now
        while (
            len(_live) > _MOST_LIVE_SETS or next(iter(_live.values()))[1] < now - _MOST_IDLE_SECONDS
        ):
            _live.popitem(last=False)


class FlagStream(beam.DoFn):
    def __init__(self, options: Options, routes: int, make_row: MakeRow) -> None:
        self._options = options
        self._routes = routes
        self._make_row = make_row

    def process(
        self, routed: Any, head: Any = _HEAD, saved: Any = _SAVED, journal: Any = _JOURNAL
    ) -> Iterator[Any]:
        _, (row, _) = routed
        stamp, routes, room = head.read() or (b"", self._routes, 0)
        if routes != self._routes:
            raise DupflagError(f"The pipeline's state is for {routes} routes, not {self._routes}.")
        rows = _take(stamp) or self._rebuild(row, saved, journal)
        cells = rows.cells(row)
        [flag] = rows.check.flag_cells([cells])
        if not flag:
            room -= sum(map(len, cells)) + len(cells)
            if room >= 0:
                journal.add(cells)
            else:
                whole = rows.check.save()
                saved.write(whole)
                journal.clear()
                room = max(len(whole), _LEAST_JOURNAL_BYTES)
            stamp = uuid4().bytes
            head.write((stamp, routes, room))
        _keep(stamp, rows)
        yield rows.append(row, flag)

    def _rebuild(self, row: object, saved: Any, journal: Any) -> RowCheck:
        rows = RowCheck(row, self._options, self._make_row)
        if whole := saved.read():
            rows.check.restore(whole)
        for batch in in_batches(journal.read()):
            rows.check.flag_cells(batch)
        return rows
