"""Flags an RDD through mapPartitions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from pyspark import RDD
from pyspark.sql import Row

from dupflag.check import Options
from dupflag.rows import RowCheck, in_batches

# Rows that share a route, behind that route and the place that they came from.
_Parcel = tuple[tuple[int, int, int], list[Any]]


def flag_rdd_within_partitions(rows: RDD[Any], options: Options) -> RDD[Any]:
    """Appends the flag with no shuffle. Repeats in different Spark partitions are not seen."""
    return rows.mapPartitions(lambda partition: _flag(partition, options))


def flag_rdd(rows: RDD[Any], options: Options) -> RDD[Any]:
    """Appends the flag that the desktop would, however the RDD is cut. Rows change order."""
    routes = max(rows.getNumPartitions(), 1)

    def pack(source: int, partition: Iterable[Any]) -> Iterator[_Parcel]:
        check = None
        for number, batch in enumerate(in_batches(partition)):
            check = check or RowCheck(batch[0], options, _make_row)
            parcels = defaultdict(list)
            for route, row in zip(check.route(batch, routes), batch, strict=True):
                parcels[route].append(row)
            yield from (((route, source, number), parcel) for route, parcel in parcels.items())

    routed = rows.mapPartitionsWithIndex(pack).repartitionAndSortWithinPartitions(
        routes, itemgetter(0)
    )
    return flag_rdd_within_partitions(routed.flatMap(itemgetter(1)), options)


def _flag(rows: Iterable[Any], options: Options) -> Iterator[Any]:
    check = None
    for batch in in_batches(rows):
        check = check or RowCheck(batch[0], options, _make_row)
        yield from check.flag(batch)


def _make_row(names: Sequence[str], values: Sequence[object]) -> Row:
    return Row(*names)(*values)
