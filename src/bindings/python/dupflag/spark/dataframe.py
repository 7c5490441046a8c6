"""Flags a DataFrame through Arrow.

Turning rows into Arrow and back costs far more than checking them. So where mapInArrow() would
send every column to Python, this sends only those that are compared, to an Arrow UDF.
"""

from array import array
from collections.abc import Callable, Iterator
from dataclasses import replace

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import BinaryType, FractionalType, StringType, StructField, StructType

from dupflag.check import Check, DupflagError, Options, find_column


def flag_within_partitions(table: DataFrame, options: Options) -> DataFrame:
    """Appends the flag with no shuffle. Repeats in different Spark partitions are not seen."""
    flagged = _append(table, options, Check.flag_batch)
    return flagged.toDF(*table.columns, Check(table.columns, options).flag_name(table.columns))


def flag_table(table: DataFrame, options: Options) -> DataFrame:
    """Appends the flag that the desktop would, however the table is cut. Rows change order."""
    if table.isStreaming:
        raise DupflagError("flag_table() keeps no set between micro-batches, so takes no stream.")
    routed = (
        _append(table, options, lambda check, batch: check.route_batch(batch, 2**31 - 1))
        .withColumn("place", sql.monotonically_increasing_id())
        .repartition("answer")
        .sortWithinPartitions("place")
        .drop("answer", "place")
    )
    return flag_within_partitions(routed.toDF(*table.columns), options)


def _append(
    table: DataFrame, options: Options, ask: Callable[[Check, pa.RecordBatch], "array[int]"]
) -> DataFrame:
    """The table's own names may repeat or clash, so the result has _0, _1... and "answer"."""
    plain = table.toDF(*(f"_{i}" for i in range(len(table.columns))))
    chosen = [find_column(table.columns, column) for column in options.key_columns]
    chosen = sorted(set(chosen) or range(len(table.columns)))
    narrowed = replace(options, key=range(len(chosen)), partition=None)
    if options.partition is not None:
        narrowed = replace(narrowed, partition=len(chosen))
        chosen.append(find_column(table.columns, options.partition))

    # No rows, but the real names: a wrong type is best reported before the job starts.
    schema = to_arrow_schema(StructType([table.schema[i] for i in chosen]))
    Check(schema.names, narrowed).flag_batch(pa.RecordBatch.from_pylist([], schema))
    names = [*schema.names, "has text"]

    def answer(batches: Iterator[tuple[pa.Array, ...]]) -> Iterator[pa.Array]:
        check = Check(names, narrowed)
        for columns in batches:
            answers = ask(check, pa.record_batch(list(columns), names))
            kind = pa.uint8() if answers.itemsize == 1 else pa.uint32()
            column = pa.Array.from_buffers(kind, len(answers), [None, pa.py_buffer(answers)])
            yield column.cast(pa.int32())

    # Were it deterministic, Spark could move a later filter ahead of it and so hide rows from it.
    udf = sql.arrow_udf(answer, "int").asNondeterministic()
    # A chain of ORs would overflow Spark's stack on a wide table.
    has_text = sql.coalesce(*(sql.when(_has_text(field), True) for field in plain.schema))
    return plain.withColumn("answer", udf(*(_cells(plain.schema[i]) for i in chosen), has_text))


def _cells(field: StructField) -> Column:
    """The library takes a fraction by its bytes, in which no rule could see a sign or a point."""
    column = sql.col(field.name)
    return column.cast("string") if isinstance(field.dataType, FractionalType) else column


def _has_text(field: StructField) -> Column:
    column = sql.col(field.name)
    if isinstance(field.dataType, StringType):
        column = sql.btrim(column, sql.lit(" \t"))
    elif not isinstance(field.dataType, BinaryType):
        return column.isNotNull()
    return sql.octet_length(column) > 0
