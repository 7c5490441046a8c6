"""The Python adapters on Spark, in one process and on a cluster of two executors."""

import datetime
import decimal
import itertools
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from dupflag import DupflagError, Options
from dupflag.spark import flag_rdd, flag_rdd_within_partitions, flag_table, flag_within_partitions
from pyspark import TaskContext
from pyspark.sql import DataFrame, SparkSession
from support import (
    BLOOM,
    CASES,
    COLUMNS,
    EXACT,
    ROWS,
    SPARK_SETTINGS,
    EngineTest,
    desktop,
    flag_name,
)


class SparkCase(EngineTest):
    master = ""

    @classmethod
    def setUpClass(cls) -> None:
        builder = SparkSession.builder.master(cls.master).config(map=SPARK_SETTINGS)
        # A partition is many batches, across which its set must last.
        builder.config("spark.sql.execution.arrow.maxRecordsPerBatch", 100)
        builder.config("spark.log.level", "OFF")
        cls.spark = builder.getOrCreate()
        cls.addClassCleanup(cls.spark.stop)
        schema = ", ".join(f"{name} string" for name in COLUMNS)
        cls.table = cls.spark.createDataFrame(cls.spark.sparkContext.parallelize(ROWS, 3), schema)


class LocalTest(SparkCase):
    master = "local[2]"

    def plan_of(self, table: DataFrame) -> str:
        return table._jdf.queryExecution().executedPlan().toString()

    def test_dataframe_within_partitions(self) -> None:
        for options in CASES:
            flagged = flag_within_partitions(self.table, options)
            self.assertEqual(flagged.columns, [*COLUMNS, flag_name(options)])
            self.assert_within_parts(flagged.rdd.glom().collect(), options)

    def test_only_the_second_form_shuffles(self) -> None:
        self.assertNotIn("Exchange", self.plan_of(flag_within_partitions(self.table, EXACT)))
        self.assertIn("Exchange", self.plan_of(flag_table(self.table, EXACT)))

    def test_whole_dataframe(self) -> None:
        for options in CASES:
            self.assert_desktop_flags(flag_table(self.table, options).collect(), options)

    def test_rdd_within_partitions(self) -> None:
        for options in CASES:
            flagged = flag_rdd_within_partitions(self.table.rdd, options).glom().collect()
            self.assertEqual(list(flagged[0][0].asDict()), [*COLUMNS, flag_name(options)])
            self.assert_within_parts(flagged, options)

    def test_whole_rdd(self) -> None:
        for options in CASES:
            self.assert_desktop_flags(flag_rdd(self.table.rdd, options).collect(), options)

    def test_awkward_names_and_types_come_through(self) -> None:
        key = (1.5, datetime.datetime(2025, 1, 2, 3), decimal.Decimal("1.25"), b"\0")
        rows = [(*key, [1], {"k": None}, (2,), 0), (*key, None, {}, None, 0)]
        table = self.spark.createDataFrame(
            rows,
            "a double, b timestamp, c decimal(9,2), d binary, e array<int>, f map<string,int>, "
            "g struct<x:int>, h int",
        ).toDF("a.b", "`", "route", "rows", "same", "same", "_1", "HASH_member_flag")
        for flag in (flag_within_partitions, flag_table):
            flagged = flag(table.coalesce(1), Options(key=[0, 1, 2, "rows"]))
            self.assertEqual(flagged.columns, [*table.columns, "hash_member_flag_2"])
            self.assertEqual(flagged.dtypes[:-1], table.dtypes)
            self.assertEqual(list(map(tuple, flagged.collect())), [(*rows[0], 0), (*rows[1], 1)])
            self.assertRaisesRegex(DupflagError, '"same", has a nested', flag, table, Options())

    def test_typed_values_match_as_their_text_does(self) -> None:
        day, money = datetime.date(2025, 1, 2), decimal.Decimal("1.25")
        rows = [(1.25, money, 7, day), (12.5, -money, -7, day), (0.0, None, 70, None)]
        rows += [(-0.0, money * 10, None, day.replace(day=3)), (None, None, 7, None)]
        schema = "name double, note decimal(9,2), code long, site date"
        table = self.spark.createDataFrame(rows, schema).coalesce(1)
        text = [[None if value is None else str(value) for value in row] for row in rows]
        for key, ignore in itertools.product(COLUMNS, ("", "punctuation")):
            options = Options(key=key, ignore=ignore)
            for flagged in (
                flag_within_partitions(table, options),
                flag_rdd_within_partitions(table.rdd, options),
            ):
                flags = [row[-1] for row in flagged.collect()]
                self.assertEqual(flags, [row[-1] for row in desktop(text, options)], options)

    def test_a_later_filter_hides_no_row_from_the_check(self) -> None:
        table = self.spark.range(6, numPartitions=1).selectExpr("id", "id % 3 as key")
        for flag in (flag_within_partitions, flag_table):
            kept = flag(table, Options(key="key")).where("id in (2, 3)")
            self.assertCountEqual(map(tuple, kept.collect()), [(2, 2, 0), (3, 0, 1)])

    def test_a_wide_table(self) -> None:
        table = self.spark.range(2, numPartitions=1).selectExpr(
            *(f"string(id * {i}) as c{i}" for i in range(1500))
        )
        flagged = flag_within_partitions(table, Options(key="c0"))
        self.assertEqual([row[-1] for row in flagged.collect()], [0, 1])

    def test_no_rows(self) -> None:
        nothing = self.table.where("note = 'none'")
        self.assertEqual(flag_table(nothing, EXACT).count(), 0)
        self.assertEqual(flag_rdd(nothing.rdd, EXACT).count(), 0)

    def test_refusals(self) -> None:
        self.assertRaisesRegex(DupflagError, "no column", flag_table, self.table, Options(key="x"))
        stream = self.spark.readStream.format("rate").load()
        self.assertRaisesRegex(DupflagError, "no stream", flag_table, stream, Options())


def failing_once(marks: str) -> Callable[[Iterator], Iterator]:
    """Fails each task's first attempt part of the way through, and leaves a file to say so."""

    def fail(items: Iterator) -> Iterator:
        for number, item in enumerate(items):
            task = TaskContext.get()
            if number == 2 and task.attemptNumber() == 0:
                Path(marks, str(task.taskAttemptId())).touch()
                raise RuntimeError("a forced failure")
            yield item

    return fail


class ClusterTest(SparkCase):
    master = "local-cluster[2,1,1024]"

    @classmethod
    def setUpClass(cls) -> None:
        # The workers start executors by a launcher that cannot work this out for itself.
        os.environ["SPARK_SCALA_VERSION"] = "2.13"
        super().setUpClass()
        tracker = cls.spark.sparkContext._jsc.sc().statusTracker()
        deadline = time.monotonic() + 300
        # The driver is listed too.
        while len(tracker.getExecutorInfos()) < 3:
            assert time.monotonic() < deadline, "The executors did not start."
            time.sleep(0.1)

    def test_executors_use_the_wheel(self) -> None:
        def whereabouts(_: object) -> list[tuple[int, str]]:
            import dupflag

            return [(os.getppid(), dupflag.__file__)]

        tasks = self.spark.sparkContext.parallelize([], 2).barrier().mapPartitions(whereabouts)
        places = dict(tasks.collect())
        self.assertEqual(len(places), 2)
        for path in places.values():
            self.assertIn("site-packages/dupflag", path)

    def test_retried_tasks_start_afresh(self) -> None:
        for options in (EXACT, BLOOM):
            marks = [tempfile.mkdtemp() for _ in range(4)]
            table = flag_within_partitions(self.table, options)
            table = table.mapInArrow(failing_once(marks[0]), table.schema)
            self.assert_within_parts(table.rdd.glom().collect(), options)

            table = flag_table(self.table, options)
            table = table.mapInArrow(failing_once(marks[1]), table.schema)
            self.assert_desktop_flags(table.collect(), options)

            rdd = flag_rdd_within_partitions(self.table.rdd, options)
            self.assert_within_parts(
                rdd.mapPartitions(failing_once(marks[2])).glom().collect(), options
            )

            rdd = flag_rdd(self.table.rdd, options)
            self.assert_desktop_flags(rdd.mapPartitions(failing_once(marks[3])).collect(), options)
            self.assertTrue(all(map(os.listdir, marks)))
