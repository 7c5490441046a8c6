"""Flags each row 0 (the first with its key) or 1 (seen before), with Dupflag's C core.

The adapters are in dupflag.spark and dupflag.beam.
"""

from dupflag.check import Check, DupflagError, Options, Statistics

__all__ = ["Check", "DupflagError", "Options", "Statistics"]
