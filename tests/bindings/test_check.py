"""The Python classes under the adapters."""

import datetime
import decimal
import json
import unittest
from collections import namedtuple
from dataclasses import replace
from pathlib import Path

import dupflag
import pyarrow as pa
from dupflag import Check, DupflagError, Options
from dupflag.rows import RowCheck
from support import CASES, COLUMNS, EXACT, ROWS, EngineTest, as_csv, desktop, run_desktop

# Two values that are easy to mistake for each other, in each type.
PAIRS = [
    *((kind, "a", "a longer text than a view holds") for kind in (pa.string(), pa.string_view())),
    (pa.large_string(), "a", "b"),
    *((kind, b"a ", b" a") for kind in (pa.binary(), pa.large_binary(), pa.binary_view())),
    (pa.binary(), b"\x00\x01", b"\x01"),
    (pa.binary(2), b"aA", b"Aa"),
    (pa.dictionary(pa.int8(), pa.string()), "a", "b"),
    (pa.dictionary(pa.int64(), pa.int32()), 1, 2),
    (pa.bool_(), True, False),
    *(
        (pa.type_for_alias(f"{u}int{n}"), 1, 2 ** (n - 2) + 1)
        for u in ("", "u")
        for n in (8, 16, 32, 64)
    ),
    *((kind, 1.5, 15.0) for kind in (pa.float32(), pa.float64())),
    (pa.decimal128(38), decimal.Decimal(1), decimal.Decimal(2**100 + 1)),
    (pa.decimal256(70), decimal.Decimal(1), decimal.Decimal(2**200 + 1)),
    *((kind, 1, 2**16 + 1) for kind in (pa.date32(), pa.time32("s"), pa.time32("ms"))),
    *(
        (kind, 1, 2**32 + 1)
        for kind in (pa.time64("us"), pa.duration("s"), pa.timestamp("ns", "UTC"))
    ),
    (pa.date64(), 0, 86_400_000 * 2**22),
    (pa.month_day_nano_interval(), (1, 1, 1), (1, 1, 2)),
]


def flag_rows(rows: list, options: Options) -> list:
    return RowCheck(rows[0], options, lambda *parts: parts).flag(rows)


class ArrowTest(EngineTest):
    batch = pa.record_batch(list(zip(*ROWS, strict=True)), COLUMNS)

    def test_agrees_with_the_desktop_across_a_save(self) -> None:
        for options in CASES:
            first, second = Check(COLUMNS, options), Check(COLUMNS, options)
            flags = first.flag_batch(self.batch[:1001])
            second.restore(first.save())
            flags += second.flag_batch(self.batch[1001:])
            self.assert_same(flags, (row[-1] for row in desktop(ROWS, options)))

            summary = json.loads(run_desktop(as_csv(ROWS), options, "--rows=none", "--summary=-"))
            for name in ("rows", "repeats", "blank_keys", "tidied_keys", "empty_rows"):
                self.assertEqual(getattr(second.statistics(), name), summary[name], name)

    def test_bloom_makes_the_desktops_own_mistakes(self) -> None:
        rows = [(f"key {i}", "", "", "") for i in range(20000)]
        options = Options(key="name", mode="bloom", fp_rate=0.2, expected_keys=len(rows))
        flags = Check(COLUMNS, options).flag_cells([[c.encode() for c in row] for row in rows])
        self.assertGreater(sum(flags), 100)
        self.assert_same(flags, (row[-1] for row in desktop(rows, options)))

    def test_every_type_in_a_slice(self) -> None:
        options = Options(key="value", ignore="case,spaces,accents,punctuation,leading-zeros")
        for kind, one, other in PAIRS:
            values = pa.array([other, one, other, None, other, one, None], kind)
            batch = pa.record_batch([values, pa.repeat([1], 7)], ["value", "nested"])[1:]
            flags = Check(batch.schema.names, options).flag_batch(batch)
            self.assertEqual(list(flags), [0, 0, 0, 1, 1, 1], kind)

    def test_rows_of_nulls_are_empty(self) -> None:
        batch = pa.record_batch({"a": pa.nulls(4), "b": [None, None, [1], [2]]})
        self.assertEqual(list(Check("ab", Options(key="a")).flag_batch(batch)), [0, 0, 0, 1])
        with self.assertRaisesRegex(DupflagError, '"b", has a nested type'):
            Check("ab", Options()).flag_batch(batch)


class RowTest(EngineTest):
    def test_agrees_with_the_desktop(self) -> None:
        options = replace(EXACT, key=[0, 2], partition=3)
        self.assert_same(flag_rows(ROWS, options), desktop(ROWS, EXACT))

    def test_dicts_match_in_any_order(self) -> None:
        rows = [{"a": 1, "b": 2}, {"b": 1, "a": 2}, {"b": "2", "a": "1"}]
        for options in (Options(), Options(key=["b", "a"])):
            self.assertEqual([r["hash_member_flag"] for r in flag_rows(rows, options)], [0, 0, 1])

    def test_each_kind_of_row_gets_its_flag(self) -> None:
        pair = namedtuple("pair", "a hash_member_flag")
        names = ("a", "hash_member_flag", "hash_member_flag_2")
        self.assertEqual(flag_rows([pair(1, 2)], Options()), [(names, (1, 2, 0))])
        self.assertEqual(flag_rows([["a"], ("a",), "a"], Options()), [["a", 0], ("a", 1), ("a", 1)])

    def test_values_that_print_alike_differ(self) -> None:
        moment = datetime.datetime(2025, 10, 26, 1, 30)
        rows = [moment, moment.replace(fold=1), b"a ", b"a", "\ud800", "\ud801", moment]
        self.assertEqual([flag for _, flag in flag_rows(rows, Options())], [0] * 6 + [1])

    def test_refusals(self) -> None:
        for rows, options, words in [
            ([{"a": 1}, {"b": 1}], Options(key="a"), r"no column 'a'. The columns are \['b'\]"),
            ([{"a": 1}, {"b": 1}], Options(), "same columns"),
            ([(1, 2), (1, 2, 3)], Options(), "same columns"),
            ([(1, [2])], Options(), "list cannot be compared"),
        ]:
            with self.assertRaisesRegex(DupflagError, words):
                flag_rows(rows, options)


class PackageTest(unittest.TestCase):
    def test_mistakes_show_at_once(self) -> None:
        for name, value in [("mode", "x"), ("fp_rate", 0), ("ignore", ["x"]), ("blank_keys", "x")]:
            self.assertRaises(DupflagError, Options, **{name: value})
        self.assertRaisesRegex(DupflagError, "more than one", Check, "aa", Options(key="a"))
        self.assertRaisesRegex(DupflagError, "2 cells", Check("ab", Options()).flag_cells, [[b""]])

    def test_uses_the_libraries_that_it_carries(self) -> None:
        folder = Path(dupflag.__file__).parent
        mapped = {
            Path(line.split()[-1]) for line in Path("/proc/self/maps").read_text().splitlines()
        }
        for name in (folder / "native" / "order").read_text().split():
            same = {path for path in mapped if path.name.startswith(name)}
            self.assertEqual(same, {folder / "native" / name})
        self.assertTrue((folder / "py.typed").exists())
