"""The examples in docs/engines.md and docs/library.md.

A block that opens with a file's name in a comment is that file. A block of text is what the
commands in the block before it print.
"""

import itertools
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from support import QUICK_START, ROOT, SPARK_SETTINGS, run

# Hadoop reads this from the class path, and would otherwise leave folders in /tmp.
HADOOP_SETTINGS = """<configuration>
<property><name>hadoop.tmp.dir</name><value>{0}</value></property>
<property><name>mapreduce.jobtracker.staging.root.dir</name><value>{0}</value></property>
</configuration>"""


def make_folder() -> Path:
    folder = Path(tempfile.mkdtemp())
    shutil.copy(ROOT / "data" / "sample.csv", folder / "orders.csv")
    (folder / "core-site.xml").write_text(HADOOP_SETTINGS.format(folder / "hadoop"))
    settings = (f"{name} {value}\n" for name, value in SPARK_SETTINGS.items())
    (folder / "spark").mkdir()
    (folder / "spark" / "spark-defaults.conf").write_text("".join(settings))
    return folder


class DocsTest(unittest.TestCase):
    def run_examples(self, page: str) -> int:
        folder = make_folder()
        libraries = run("pkg-config", "--libs-only-L", "dupflag").stdout.strip().removeprefix("-L")
        environment = {
            **os.environ,
            "JDK_JAVA_OPTIONS": " ".join((*QUICK_START, f"-Djava.io.tmpdir={folder}")),
            "LD_LIBRARY_PATH": libraries,
            "SPARK_CONF_DIR": str(folder / "spark"),
        }
        blocks = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
        count = 0
        for (_, text), (next_kind, output) in itertools.pairwise(blocks):
            if name := re.match(r"(?:#|//) (\w+\.\w+)\n", text):
                (folder / name[1]).write_text(text)
            elif next_kind == "text":
                count += 1
                with self.subTest(text):
                    done = run("bash", "-ec", text, cwd=folder, env=environment)
                    self.assertEqual(done.stdout, output)
        return count

    def test_engines(self) -> None:
        self.assertEqual(self.run_examples("docs/engines.md"), 5)

    def test_library(self) -> None:
        self.assertEqual(self.run_examples("docs/library.md"), 1)
