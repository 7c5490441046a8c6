"""Usage: score.py DUPFLAG EXAMPLES...

Counts the examples whose delimiter and first line dupflag finds. It fails if too few are right, as
when a clue has changed since the network was fitted.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from examples import Example, read_examples

LEAST_RIGHT = 0.94
MOST_LATE = 0.01


def pass_blank_lines(example: Example, line: int) -> int:
    while line + 1 < len(example.lines) and re.fullmatch(r'[\s",;|]*', example.lines[line]):
        line += 1
    return line


def judge(dupflag: str, example: Example) -> str:
    command = [dupflag, "check", "-", "--quiet", "--rows=none", "--summary=-", "--threads=1"]
    result = subprocess.run(command, input=example.text(), capture_output=True, check=False)
    if not result.stdout:
        return "refused"
    found = json.loads(result.stdout)["input"]
    starts = [pass_blank_lines(example, line) for line in example.starts]
    if found["skipped_lines"] > max(starts):
        return "late"
    if found["delimiter"] != example.delimiter if example.delimiter else len(found["columns"]) > 1:
        return "wrong delimiter"
    return "right" if found["skipped_lines"] in starts else "early"


if __name__ == "__main__":
    examples = read_examples([Path(name) for name in sys.argv[2:]])
    with ThreadPoolExecutor(4) as pool:
        counts = Counter(pool.map(lambda example: judge(sys.argv[1], example), examples))
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    total = len(examples)
    sys.exit(counts["right"] < LEAST_RIGHT * total or counts["late"] > MOST_LATE * total)
