"""The adapters on Beam's in-process runners."""

import itertools
import logging
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from unittest import mock

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.direct.direct_runner import BundleBasedDirectRunner
from apache_beam.runners.portability.fn_api_runner import FnApiRunner
from apache_beam.testing.test_stream import TestStream
from apache_beam.transforms.window import FixedWindows, TimestampedValue
from dupflag import Check, DupflagError, Options
from dupflag.beam import FlagCollection, FlagWithinBundles, stream
from support import BLOOM, CASES, COLUMNS, EXACT, ROWS, EngineTest, flag_name

DICTS = [dict(zip(COLUMNS, row, strict=True)) for row in ROWS]

# It warns that several workers in one thread are no faster. They are there to cut bundles.
logging.getLogger(FnApiRunner.__module__).setLevel(logging.ERROR)

# The runners work in this process, and a DoFn that is unpickled finds its module by name.
bundles: dict[int, list] = defaultdict(list)
bundle_numbers = itertools.count()


class Collect(beam.DoFn):
    def start_bundle(self) -> None:
        self.bundle = next(bundle_numbers)

    def process(self, row: Any) -> Iterator[Any]:
        bundles[self.bundle].append(row)
        yield row


def run_pipeline(transform: beam.PTransform, streaming: bool = False) -> list[list]:
    bundles.clear()
    runner = BundleBasedDirectRunner() if streaming else FnApiRunner()
    options = PipelineOptions([], streaming=streaming, direct_num_workers=1 if streaming else 3)
    with beam.Pipeline(runner, options) as pipeline:
        _ = pipeline | transform | beam.ParDo(Collect())
    return list(bundles.values())


def run_to_rows(transform: beam.PTransform, streaming: bool = False) -> list:
    return list(itertools.chain.from_iterable(run_pipeline(transform, streaming)))


def stream_of(rows: list, size: int) -> TestStream:
    events = TestStream()
    for start in range(0, len(rows), size):
        events.add_elements(rows[start : start + size])
    return events.advance_watermark_to_infinity()


def with_time(row: Any, when: Any = beam.DoFn.TimestampParam) -> Iterator[tuple]:
    yield int(when), row.hash_member_flag


class BeamTest(EngineTest):
    def test_within_bundles(self) -> None:
        for options in CASES:
            parts = run_pipeline(beam.Create(DICTS) | FlagWithinBundles(options))
            self.assertEqual(list(parts[0][0]), [*COLUMNS, flag_name(options)])
            self.assert_within_parts([[row.values() for row in part] for part in parts], options)

    def test_whole_batch(self) -> None:
        for options in CASES:
            rows = run_to_rows(beam.Create(DICTS) | FlagCollection(options))
            self.assert_desktop_counts([row.values() for row in rows], options)

    def test_stream(self) -> None:
        for options in (EXACT, BLOOM):
            with (
                mock.patch.object(Check, "save", autospec=True, side_effect=Check.save) as save,
                mock.patch.object(Check, "restore") as restore,
            ):
                rows = run_to_rows(stream_of(DICTS, 300) | FlagCollection(options, 2), True)
            self.assert_desktop_counts([row.values() for row in rows], options)
            self.assertLessEqual(save.call_count, 4)
            restore.assert_not_called()

    def test_stream_on_workers_that_keep_changing(self) -> None:
        """A worker that was away holds a set that is out of date, and must not use it."""
        for options in (EXACT, BLOOM):
            workers = [stream.OrderedDict() for _ in range(3)]
            turns = itertools.count()

            def take(stamp: bytes, workers=workers, turns=turns, real=stream._take) -> object:
                stream._live = workers[next(turns) // 100 % 3]
                return real(stamp)

            with (
                mock.patch.object(stream, "_take", take),
                mock.patch.object(stream, "_LEAST_JOURNAL_BYTES", 100),
                mock.patch.object(
                    Check, "restore", autospec=True, side_effect=Check.restore
                ) as used,
            ):
                rows = run_to_rows(stream_of(DICTS, 300) | FlagCollection(options, 2), True)
            self.assert_desktop_counts([row.values() for row in rows], options)
            self.assertGreater(used.call_count, 10)

    def test_a_stream_cannot_change_its_routes(self) -> None:
        head = mock.Mock(**{"read.return_value": (b"stamp", 2, 0)})
        flagged = stream.FlagStream(EXACT, 3, dict).process((0, (DICTS[0], 0)), head)
        self.assertRaisesRegex(DupflagError, "for 2 routes, not 3", list, flagged)

    def test_windows_are_apart_and_times_are_kept(self) -> None:
        rows = [TimestampedValue(beam.Row(id="a"), when) for when in (1, 1, 12)]
        for streaming in (False, True):
            source = stream_of(rows, 1) if streaming else beam.Create(rows) | beam.Map(lambda r: r)
            flag = beam.WindowInto(FixedWindows(10)) | FlagCollection(Options())
            got = run_to_rows(source | flag | beam.ParDo(with_time), streaming)
            self.assertCountEqual(got, [(1, 0), (1, 1), (12, 0)])

    def test_a_stream_has_no_form_within_bundles(self) -> None:
        with self.assertRaisesRegex(DupflagError, "Use FlagCollection"):
            run_pipeline(stream_of(DICTS[:1], 1) | FlagWithinBundles(EXACT), True)
