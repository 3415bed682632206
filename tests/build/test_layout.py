"""Test modules share code only through tests/support."""

import ast
from importlib.util import resolve_name

import pytest

from tools.build import ROOT


def find_imported_names(source, package):
    """Yield the absolute dotted name of everything that `source`, in `package`, imports."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def find_forbidden_imports(source, package):
    return [
        name
        for name in find_imported_names(source, package)
        if name.startswith(("tests.", "conftest", "test_")) and name.split(".")[1:2] != ["support"]
    ]


def test_tests_import_other_test_code_only_from_support():
    problems = [
        f"{path.relative_to(ROOT)} imports {name}"
        for path in sorted((ROOT / "tests").rglob("*.py"))
        for name in find_forbidden_imports(
            path.read_bytes(), ".".join(path.parent.relative_to(ROOT).parts)
        )
    ]
    assert not problems, "Move these to tests/support:\n" + "\n".join(problems)


@pytest.mark.parametrize(
    "source",
    [
        "from .test_forms import CSV",
        "from . import test_forms",
        "from ..engine.conftest import CREW",
        "from conftest import CREW",
        "def load():\n    import tests.ui.test_forms",
    ],
)
def test_each_form_of_import_is_detected(source):
    assert find_forbidden_imports(source, "tests.ui")
