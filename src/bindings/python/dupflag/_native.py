"""dupflag.h, restated for ctypes."""

import ctypes
from ctypes import (
    POINTER,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from importlib import resources

ERROR_MEMORY = 4
NAME_SIZE = 64


class Error(ctypes.Structure):
    _fields_ = (("code", c_int), ("message", c_char * 252))


class Options(ctypes.Structure):
    _fields_ = (
        ("width", c_uint32),
        ("key_count", c_uint32),
        ("key", POINTER(c_uint32)),
        ("partition", c_uint32),
        ("verbatim", c_bool),
        ("blank_keys_distinct", c_bool),
        ("ignore", c_char_p),
        ("mode", c_char_p),
        ("fp_rate", POINTER(c_double)),
        ("expected_keys", c_uint64),
    )


class Statistics(ctypes.Structure):
    _fields_ = (
        ("rows", c_uint64),
        ("repeats", c_uint64),
        ("blank_keys", c_uint64),
        ("tidied_keys", c_uint64),
        ("empty_rows", c_uint64),
        ("set_bytes", c_uint64),
        ("reached_rate", c_double),
        ("expected_false_flags", c_double),
    )


def _load() -> ctypes.CDLL:
    """Loads the carried libraries, each after those it needs, and gives the last."""
    folder = resources.files("dupflag") / "native"
    for name in (folder / "order").read_text().split():
        with resources.as_file(folder / name) as path:
            loaded = ctypes.CDLL(str(path))
    return loaded


library = _load()
capsule_pointer = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def _declare(name: str, result: type | None, *arguments: type) -> None:
    function = getattr(library, f"dupflag_{name}")
    function.restype = result
    function.argtypes = arguments


_error = POINTER(Error)
_declare("new", c_void_p, POINTER(Options), _error)
_declare("free", None, c_void_p)
_declare("check_cells", c_bool, c_void_p, c_void_p, c_size_t, c_void_p, _error)
_declare("check_arrow", c_bool, c_void_p, c_void_p, c_void_p, c_void_p, _error)
_declare("route_cells", c_bool, c_void_p, c_void_p, c_size_t, c_uint32, c_void_p, _error)
_declare("route_arrow", c_bool, c_void_p, c_void_p, c_void_p, c_uint32, c_void_p, _error)
_declare("statistics", None, c_void_p, POINTER(Statistics))
_declare("save", c_void_p, c_void_p, POINTER(c_size_t), _error)
_declare("restore", c_bool, c_void_p, c_char_p, c_size_t, _error)
_declare("flag_name", None, c_void_p, POINTER(c_char_p), c_size_t, c_char_p)
_declare("release", None, c_void_p)
