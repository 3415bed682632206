"""Code branches on a rule set's named capabilities, never on an edition's id."""

import ast

import pytest

from engine.rules.editions import RULE_SETS
from tools.build import ROOT

EXEMPT_PATHS = (
    "engine/importing",  # Detects the edition of an imported file.
    "engine/crew/printed.py",  # Detects the edition of a printed weapon line.
    "engine/crew/talents.py",  # Stores custom abilities in one field per edition.
    "engine/storage/migrations",
)


def is_edition_literal(node):
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return any(map(is_edition_literal, node.elts))
    return isinstance(node, ast.Constant) and node.value in RULE_SETS


def find_edition_comparisons(source):
    """Return the line number of each comparison or `case` pattern that has an edition's id."""
    line_numbers = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Compare() if any(map(is_edition_literal, [node.left, *node.comparators])):
                line_numbers.append(node.lineno)
            case ast.MatchValue() if is_edition_literal(node.value):
                line_numbers.append(node.lineno)
    return line_numbers


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('game.rules == "1e"', [1]),
        ('"rollover" != rules', [1]),
        ('rules in ("1e", "2e")', [1]),
        ('(figure, rules) == ("protection", "1e")', [1]),
        ('match rules:\n    case "2e": pass', [2]),
        ('NAMES = {"1e": "1st edition"}', []),
        ("rules == game.rules", []),
    ],
)
def test_comparisons_are_detected_and_data_tables_are_not(source, expected):
    assert find_edition_comparisons(source) == expected


@pytest.mark.parametrize("directory", ["engine", "static/ui"])
def test_no_module_compares_with_an_edition_id(directory):
    paths = sorted((ROOT / directory).rglob("*.py"))
    assert paths, f"{directory} has no modules"
    locations = [
        f"{path.relative_to(ROOT)}:{line_number}"
        for path in paths
        if not any(path.is_relative_to(ROOT / exempt_path) for exempt_path in EXEMPT_PATHS)
        for line_number in find_edition_comparisons(path.read_text(encoding="utf-8"))
    ]
    assert not locations, f"Use a capability of engine.rules.editions.RuleSet at {locations}"
