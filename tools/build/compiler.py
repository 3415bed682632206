"""Runs inside the pinned Pyodide, so that the bytecode matches the page's interpreter.

Turns sources.zip into compiled.zip, which also lists what each module imports.
"""

import ast
import json
import marshal
import runpy
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path, PurePosixPath
from types import CodeType
from zipfile import ZipFile

UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552
# An entry of `co_linetable` for 8 code units, with no columns and no change of line. See
# InternalDocs/code_objects.md in CPython.
SAME_LINE_ENTRY, BYTES_PER_LINE_ENTRY = b"\xef\x00", 16


def find_imported_names(nodes: Iterable[ast.AST], package: str) -> Iterator[str]:
    """Yield each name in the import statements among `nodes` that may be a module."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def strip_line_numbers(code: CodeType) -> CodeType:
    """Return `code` with every instruction of each function attributed to its first line."""
    constants = tuple(
        strip_line_numbers(constant) if isinstance(constant, CodeType) else constant
        for constant in code.co_consts
    )
    entry_count = -(-len(code.co_code) // BYTES_PER_LINE_ENTRY)  # rounded up
    return code.replace(co_consts=constants, co_linetable=SAME_LINE_ENTRY * entry_count)


def main() -> None:
    optimize = int(Path("optimize").read_text())
    slim_module = runpy.run_path("slimming.py")["slim_module"]
    imports = {}
    with ZipFile("sources.zip") as sources, ZipFile("compiled.zip", "w") as compiled:
        for name in sources.namelist():
            tree = ast.parse(sources.read(name), name)
            if name.startswith(("engine/", "ui/")):
                tree = slim_module(tree)
            code = compile(tree, name, "exec", dont_inherit=True, optimize=optimize)
            if optimize:  # third-party code, whose line numbers are 4% of the start-up archive
                code = strip_line_numbers(code)
            compiled.writestr(f"{name}c", UNCHECKED_HEADER + marshal.dumps(code))
            package = ".".join(PurePosixPath(name).parent.parts)
            unconditional_imports = set(find_imported_names(tree.body, package))
            imports[f"{name}c"] = {
                module: module in unconditional_imports
                for module in find_imported_names(ast.walk(tree), package)
            }
        compiled.writestr("imports.json", json.dumps(imports))


if __name__ == "__main__":
    main()
