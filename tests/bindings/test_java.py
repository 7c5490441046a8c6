"""The jar: by itself, and on Hadoop, Spark and Flink."""

import bz2
import csv
import gzip
from collections import Counter

from dupflag import Check, Options
from support import (
    CASES,
    COLUMNS,
    FLINK_JARS,
    ROWS,
    SPARK_JARS,
    SPARK_SETTINGS,
    WHOLE_ROWS,
    Driver,
    EngineTest,
    as_csv,
    flag_name,
    is_empty,
    run_desktop,
    words_for,
)


class CheckTest(EngineTest):
    @classmethod
    def setUpClass(cls) -> None:
        cls.driver = Driver("CheckDriver", ".")
        cls.driver.run("-Xcheck:jni", "-Duser.timezone=Europe/London")

    def test_values(self) -> None:
        self.assertEqual("".join(self.driver.text("flags").split()), "010000001")
        self.assertIn("rows=9, repeats=2, blankKeys=2", self.driver.text("statistics"))

    def test_python_restores_its_set(self) -> None:
        check = Check(["value"], Options())
        check.restore((self.driver.folder / "saved").read_bytes())
        self.assertEqual(list(check.flag_cells([[b"7"], [b"8"]])), [1, 0])

    def test_uses_the_libraries_that_it_carries(self) -> None:
        maps = self.driver.text("maps").splitlines()
        for name in ("libicuuc", "libicudata", "libcsv", "libdupflag.so"):
            self.assertEqual({line.endswith("(deleted)") for line in maps if name in line}, {True})

    def test_refusals(self) -> None:
        for name, words in {
            "nested": 'IllegalArgumentException: Column "value" holds a',
            "surrogate": 'Column "value" holds half a surrogate pair',
            "damaged": "IllegalArgumentException: This is not a set",
            "column": 'no column "Value". The columns are [value, other]',
            "rule": 'no rule "größe"',
            "closed": "IllegalStateException",
        }.items():
            self.assertIn(words, self.driver.text(name))


class HadoopTest(EngineTest):
    odd = 'name;note;code;site\na;b\n\n;;;\n"a";b;;\nc;;;d'
    distinct = "id\n" + "".join(f"k{i}\n" for i in range(4000))
    loose = Options(mode="bloom", fp_rate=0.2, expected_keys=4000)

    @classmethod
    def setUpClass(cls) -> None:
        cls.driver = Driver("HadoopDriver", SPARK_JARS)
        folder = cls.driver.folder
        (folder / "table.csv").write_text(as_csv(ROWS))
        (folder / "odd.csv.gz").write_bytes(gzip.compress(cls.odd.encode("utf-8-sig")))
        (folder / "odd.csv.bz2").write_bytes(bz2.compress(cls.odd.encode()))
        (folder / "distinct.csv").write_text(cls.distinct)
        (folder / "bare.tsv").write_text("a\t1\nb\t1\n")
        (folder / "long.csv").write_text("a,b\n1,2,3\n")
        (folder / "lines.csv").write_text('a,b\n1,"2\n3"\n')
        jobs = [["table.csv", f"case-{i}", *words_for(options)] for i, options in enumerate(CASES)]
        jobs += [
            ["odd.csv.gz", "gz", "delimiter=;", "key=name"],
            ["odd.csv.bz2", "bz2", "delimiter=;", "key=name"],
            ["distinct.csv", "loose", *words_for(cls.loose)],
            ["bare.tsv", "bare", "delimiter=tab", "header=false", "key=2"],
            ["long.csv", "long"],
            ["lines.csv", "lines"],
        ]
        cls.driver.write("jobs", jobs)
        cls.driver.run("-Dorg.apache.logging.log4j.level=WARN")

    def test_within_splits(self) -> None:
        for number, options in enumerate(CASES):
            parts = [path.read_text() for path in self.driver.folder.glob(f"case-{number}/part-*")]
            self.assertGreater(len(parts), 1)
            header = as_csv([]).replace("\n", f",{flag_name(options)}\n")
            self.assertEqual(sum(part.startswith(header) for part in parts), 1)
            seen = Counter()
            for part in parts:
                lines = part.removeprefix(header).splitlines()
                rows = [tuple(row[:-1]) for row in csv.reader(lines)]
                self.assert_same(lines, run_desktop(as_csv(rows), options).splitlines()[1:])
                seen.update(rows)
            kept = (tuple(cell or "" for cell in row) for row in ROWS if not is_empty(row))
            self.assertEqual(seen, Counter(kept))

    def test_odd_lines_come_out_as_on_the_desktop(self) -> None:
        expected = run_desktop(self.odd, Options(key="name"))
        for packing in ("gz", "bz2"):
            self.assertEqual(self.driver.text(f"{packing}/part-m-00000"), expected)

    def test_bloom_makes_the_desktops_own_mistakes(self) -> None:
        lines = self.driver.text("loose/part-m-00000").splitlines()
        self.assertGreater(sum(line.endswith(",1") for line in lines), 5)
        self.assert_same(lines, run_desktop(self.distinct, self.loose).splitlines())

    def test_no_header(self) -> None:
        self.assertEqual(self.driver.text("bare/part-m-00000"), "a\t1\t0\nb\t1\t1\n")

    def test_lines_that_are_not_rows_fail_the_job(self) -> None:
        for name, words in {"long": "more cells", "lines": "not closed"}.items():
            self.assertFalse((self.driver.folder / name / "_SUCCESS").exists())
            self.assertRegex(self.driver.log, f"{name}.csv, byte 4: .*{words}")


class SparkTest(EngineTest):
    @classmethod
    def setUpClass(cls) -> None:
        cls.driver = Driver("SparkDriver", SPARK_JARS)
        settings = {**SPARK_SETTINGS, "spark.sql.adaptive.coalescePartitions.enabled": "false"}
        cls.driver.run(*(f"-D{name}={value}" for name, value in settings.items()))

    def test_within_partitions(self) -> None:
        for number, options in enumerate(CASES):
            parts = [self.driver.flagged(f"within-{number}-{part}") for part in range(3)]
            self.assert_within_parts(parts, options)
        self.assertIn("MapPartitions", self.driver.text("plan"))
        self.assertNotIn("Exchange", self.driver.text("plan"))

    def test_whole_table(self) -> None:
        for number, options in enumerate(CASES):
            self.assert_desktop_flags(self.driver.flagged(f"whole-{number}"), options)

    def test_awkward_names(self) -> None:
        names = "route a.b a.b HASH_member_flag hash_member_flag_2"
        self.assertEqual(self.driver.text("names"), names)
        self.assert_desktop_flags(self.driver.flagged("awkward"), WHOLE_ROWS)


class FlinkTest(EngineTest):
    @classmethod
    def setUpClass(cls) -> None:
        cls.driver = Driver("FlinkDriver", FLINK_JARS)
        cls.driver.run()

    def assert_job(self, job: str) -> None:
        for number, options in enumerate(CASES):
            within, whole = (
                [self.driver.flagged(f"{job}-{form}-{number}-{subtask}") for subtask in range(2)]
                for form in ("within", "whole")
            )
            self.assert_within_parts(within, options)
            self.assertTrue(all(whole))
            self.assert_desktop_counts(whole[0] + whole[1], options)

    def test_names(self) -> None:
        for number, options in enumerate(CASES):
            for form in ("within", "whole"):
                names = self.driver.text(f"names-{form}-{number}").split()
                self.assertEqual(names, [*COLUMNS, flag_name(options)])

    def test_batch(self) -> None:
        self.assert_job("batch")

    def test_stream_recovers_from_a_failure(self) -> None:
        self.assertEqual(self.driver.text("starts").split(), ["0", str(len(ROWS) // 3)])
        self.assert_job("restart")

    def test_rescaling_is_refused(self) -> None:
        self.assertIn("a forced failure", self.driver.text("forced"))
        for parallelism in (1, 3):
            self.assertIn("cannot be rescaled", self.driver.text(f"rescaled-{parallelism}"))

    def test_a_deletion_is_refused(self) -> None:
        self.assertIn("takes no updates or deletions", self.driver.text("deletion"))
