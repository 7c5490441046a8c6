"""One job done by one peer, as a process of its own: peers.py SPELLING JOB INPUT OUTPUT KEY...

Each peer has more than one spelling where none is the fastest on every table. A count prints the
number of repeats. `digest` prints that number and a checksum for a file that any tool has flagged.
"""

import hashlib
import sys


def polars(spelling: str, job: str, source: str, target: str, keys: list[str]) -> None:
    import polars as pl

    table = pl.scan_csv(source, infer_schema=False)
    keys = keys or table.collect_schema().names()
    key = pl.col(keys[0]) if len(keys) == 1 else pl.struct(keys)
    engine = "streaming" if spelling == "streaming" else "in-memory"
    if job == "count":
        print(table.select(pl.len() - key.n_unique()).collect(engine=engine).item())
        return
    flagged = table.with_columns(flag=(~key.is_first_distinct()).cast(pl.UInt8))
    if spelling == "streaming":
        flagged.sink_csv(target)
    else:
        flagged.collect(engine=engine).write_csv(target)


def duckdb(spelling: str, job: str, source: str, target: str, keys: list[str]) -> None:
    import duckdb as db

    table = db.read_csv(source, all_varchar=True, header=True)
    columns = ", ".join(f'"{name}"' for name in keys or table.columns)
    if job == "profile":
        query = """SELECT count(*), approx_count_distinct(COLUMNS(*)), count(COLUMNS(*)),
                   min(length(COLUMNS(*))), max(length(COLUMNS(*))) FROM t"""
        table.query("t", query).fetchall()
    elif job == "count":
        query = {
            "distinct": f"SELECT count(*) - count(DISTINCT ({columns})) FROM t",
            "grouped": f"SELECT sum(n - 1) FROM (SELECT count(*) AS n FROM t GROUP BY {columns})",
        }[spelling]
        print(table.query("t", query).fetchall()[0][0])
    else:
        query = f"""SELECT * EXCLUDE (n), (n > min(n) OVER (PARTITION BY {columns}))::INT AS flag
                    FROM (SELECT *, row_number() OVER () AS n FROM t) ORDER BY n"""
        table.query("t", query).write_csv(target)


def digest(spelling: str, job: str, source: str, target: str, keys: list[str]) -> None:
    import polars as pl

    # tsv-uniq numbers each key's rows from 1, where the others flag them from 0.
    first = 1 if spelling == "tsv-uniq" else 0
    last_column = pl.scan_csv(source, infer_schema=False).select(pl.nth(-1).cast(pl.Int64) > first)
    flags = last_column.collect().to_series()
    rows = flags.arg_true().to_frame().write_csv(include_header=False)
    print(flags.sum(), hashlib.sha256(rows.encode()).hexdigest())


if __name__ == "__main__":
    name, _, how = sys.argv[1].partition(":")
    tools = {"Polars": polars, "DuckDB": duckdb, "digest": digest}
    tools[name](how, sys.argv[2], sys.argv[3], sys.argv[4], sys.argv[5:])
