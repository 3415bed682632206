"""Runs pytest inside the shipped Pyodide.

pytest needs more of the standard library than the page has. It gets the rest from /runtime/extra,
and the engine may not: any import made on the engine's behalf must come from the shipped archive.
"""

import builtins
import gc
import importlib
import sys

gc.enable()
sys.dont_write_bytecode = True
EXTRA = "/runtime/extra/stdlib.zip"
sys.path += [EXTRA, "/runtime/extra"]
importlib.__path__.append(f"{EXTRA}/importlib")
original_import = builtins.__import__


def is_extra(namespace):
    return str(namespace.get("__file__")).startswith("/runtime/")


def is_called_by_engine(frame):
    while frame and not is_extra(frame.f_globals):
        if frame.f_globals.get("__name__", "").partition(".")[0] == "engine":
            return True
        frame = frame.f_back
    return False


def guarded_import(name, globals=None, locals=None, fromlist=(), level=0):
    module = original_import(name, globals, locals, fromlist, level)
    if not level and is_extra(vars(sys.modules[name])) and is_called_by_engine(sys._getframe(1)):
        raise ModuleNotFoundError(f"{name} is not shipped")
    return module


builtins.__import__ = guarded_import

import pytest  # noqa: E402

options = "-q -c /dev/null --rootdir /runtime -p no:cacheprovider -p no:faulthandler --capture sys"
# The worked cases test the interpreter. The long seeded runs test the rules, in CPython, and the
# last three modules need `tools` or the source files, which the page does not ship.
suffixes = (
    "properties",
    "random",
    "mutations",
    "previews",
    "long_campaign",
    "editions",
    "refusal_transfer",
)
ignore_options = [f"--ignore-glob=/*_{suffix}.py" for suffix in suffixes]
arguments = [*options.split(), *ignore_options, "--import-mode=importlib", "/runtime/tests/engine"]
assert pytest.main(arguments) == 0
