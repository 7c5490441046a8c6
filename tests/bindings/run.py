"""Runs the bindings' tests. Use build-aux/test --engines, which sets up what they need."""

import sys
import unittest
from pathlib import Path


class Result(unittest.TextTestResult):
    passed = 0

    def addSuccess(self, test: unittest.TestCase) -> None:
        super().addSuccess(test)
        self.passed += 1


def main() -> int:
    loader = unittest.defaultTestLoader
    if names := sys.argv[1:]:
        suite = loader.loadTestsFromNames(names)
    else:
        suite = loader.discover(str(Path(__file__).parent))
    runner = unittest.TextTestRunner(sys.stdout, verbosity=2, resultclass=Result, warnings="ignore")
    result = runner.run(suite)
    failed = len(result.failures) + len(result.errors)
    print(f"{result.passed} passed, {failed} failed")
    return int(failed > 0 or result.passed == 0)


if __name__ == "__main__":
    sys.exit(main())
