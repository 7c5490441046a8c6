"""Flags a Parquet table on local Spark in each way, and prints the times. Start it with ./run."""

import argparse
import statistics
import time
from collections.abc import Callable

from dupflag import Options
from dupflag.spark import flag_table, flag_within_partitions
from pyspark.sql import DataFrame, Observation, SparkSession, Window
from pyspark.sql import functions as sql

FLAG = "hash_member_flag"
JOBS = {
    "key": Options(key="id"),
    "partition": Options(key=["id", "day"], partition="site"),
    "row": Options(),
}


def generate(spark: SparkSession, rows: int, path: str) -> None:
    """Seven text columns. About a tenth of the rows are copies of others, anywhere in the table."""
    spark.range(rows, numPartitions=8).selectExpr(
        f"if(pmod(xxhash64(id), 9) = 0, pmod(xxhash64(id, 1), {rows}), id) as n"
    ).selectExpr(
        "concat('C', lpad(pmod(n * 2654435761, 9999999967), 10, '0')) as id",
        "concat('site-', pmod(xxhash64(n, 2), 50)) as site",
        "concat('Name ', hex(pmod(xxhash64(n, 3), 1000000))) as name",
        "concat('user', pmod(xxhash64(n, 4), 100000000), '@example.org') as email",
        "string(date_add(date'2020-01-01', int(pmod(xxhash64(n, 5), 2000)))) as day",
        "string(pmod(xxhash64(n, 6), 1000000)) as amount",
        "concat('a note of kind ', pmod(xxhash64(n, 7), 1000)) as note",
    ).write.parquet(path)


def flag_by_window(table: DataFrame, options: Options) -> DataFrame:
    """The window's best case: it trims nothing, and any row of a group may get the 0."""
    columns = [*(options.key_columns or table.columns), *filter(None, [options.partition])]
    window = Window.partitionBy(*columns).orderBy(sql.lit(1))
    return table.withColumn(FLAG, (sql.row_number().over(window) > 1).cast("int"))


WAYS: dict[str, Callable[[DataFrame, Options], DataFrame]] = {
    "row_number": flag_by_window,
    "flag_table": flag_table,
    "flag_within_partitions": flag_within_partitions,
}


def measure(flagged: DataFrame) -> tuple[float, int]:
    """The seconds to produce every column of every row, and the number of repeats."""
    counts = Observation()
    start = time.perf_counter()
    observed = flagged.observe(counts, sql.sum(FLAG).alias("repeats"))
    observed.write.format("noop").mode("overwrite").save()
    return time.perf_counter() - start, counts.get["repeats"]


def compare(table: DataFrame, job: str, runs: int) -> None:
    for flag in WAYS.values():
        measure(flag(table.sample(0.03, seed=1), JOBS[job]))
    times: dict[str, list[float]] = {way: [] for way in WAYS}
    repeats = {}
    for _ in range(runs):
        for way, flag in WAYS.items():
            seconds, repeats[way] = measure(flag(table, JOBS[job]))
            times[way].append(seconds)
    if repeats["flag_table"] != repeats["row_number"]:
        raise SystemExit(f"The answers differ: {repeats}")
    for way in WAYS:
        seconds = statistics.median(times[way])
        ratio = statistics.median(times["row_number"]) / seconds
        print(f"{job:10} {way:23} {seconds:6.1f} s {ratio:5.2f}x {repeats[way]:11,} repeats")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--runs", type=int, default=3, help="the median is shown")
    parser.add_argument("--job", choices=JOBS, action="append", help="default: all")
    arguments = parser.parse_args()
    settings = {
        "spark.driver.memory": "3g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "ERROR",
    }
    with SparkSession.builder.master("local[*]").config(map=settings).getOrCreate() as spark:
        generate(spark, arguments.rows, "table.parquet")
        for job in arguments.job or JOBS:
            compare(spark.read.parquet("table.parquet"), job, arguments.runs)


if __name__ == "__main__":
    main()
