"""Usage: fit.py PRINT-CLUES

Fits the layout's networks to the examples beside this file, and writes
src/input/layout/weights.inc.
"""

import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from examples import Example, parse_all, read_examples
from network import UNITS, Lesson, Network, fit
from variants import disturb, mix, resave

HERE = Path(__file__).parent
NETWORKS = 8
WEIGHT_SCALE = 128
MIXED_EXAMPLES = 20_000
DISTURBED_EXAMPLES = 4_000
TIMES_EACH_EXAMPLE = 3
TIMES_EACH_CASE = 40


def gather(program: str, examples: list[Example]) -> Iterator[Lesson]:
    """One column must be found with a comma, which may split it, and with a semicolon."""
    trials = [(each, each.text(), mark) for each in examples for mark in each.delimiter or ",;"]
    request = b"".join(b"%d %d\n%s" % (len(text), ord(mark), text) for _, text, mark in trials)
    floats = np.frombuffer(subprocess.check_output([program], input=request), np.float32)
    for example, _, _ in trials:
        count, width = int(floats[0]), 1 + int(floats[1])
        rows = floats[2:][: count * width].reshape(count, width)
        floats = floats[2 + rows.size :]
        lines, clues = rows[:, 0], rows[:, 1:]
        is_right = np.isin(lines, example.starts)
        if is_right.any():
            yield Lesson(clues, is_right, lines > max(example.starts))


def prepare(program: str, written: list[Example], seed: int) -> list[Lesson]:
    cases = parse_all(subprocess.check_output([program, "--cases"]).decode(), "cases")
    examples = written * TIMES_EACH_EXAMPLE + cases * TIMES_EACH_CASE
    examples += [variant for each in written if each.starts[0] for variant in resave(each)]
    examples += disturb(written, DISTURBED_EXAMPLES, seed)
    examples += mix(written, MIXED_EXAMPLES, seed)
    return list(gather(program, examples))


def teach(program: str, written: list[Example], seed: int) -> Network:
    return fit(prepare(program, written, seed), seed)


def write_weights(networks: list[Network]) -> None:
    tables = [np.rint(network.rows() * WEIGHT_SCALE).astype(int) for network in networks]
    lines = [
        "/* Written by tests/layout/fit.py. Do not edit. */",
        f"#define FITTED_CLUES {len(networks[0].mean)}",
        f"#define NETWORKS {len(networks)}",
        f"#define UNITS {UNITS}",
        f"#define WEIGHT_SCALE {WEIGHT_SCALE}",
        f"static const gint16 weights[NETWORKS][{len(tables[0])}][UNITS] = {{",
    ]
    for table in tables:
        lines += ["{", *("{" + ",".join(map(str, row)) + "}," for row in table), "},"]
    (HERE / "../../src/input/layout/weights.inc").write_text("\n".join([*lines, "};\n"]))


if __name__ == "__main__":
    written = read_examples(sorted(HERE.glob("examples/*.txt")))
    with ProcessPoolExecutor() as pool:
        write_weights(list(pool.map(partial(teach, sys.argv[1], written), range(NETWORKS))))
