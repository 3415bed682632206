"""Rewrites the app's modules to be smaller and to load faster, with no change in behaviour.

It runs inside the pinned Pyodide, for compiler.py.
"""

import ast
from collections.abc import Iterator

_CONSTRUCTOR_TEMPLATE = "def __new__(_cls, {names}): return _tuple_new(_cls, ({names}))"


def _strip_docstring(body: list[ast.stmt]) -> list[ast.stmt]:
    has_docstring = (
        body and isinstance(body[0], ast.Expr) and isinstance(body[0].value, ast.Constant)
    )
    return (body[1:] or [ast.Pass()]) if has_docstring else body


def _convert_to_record(node: ast.ClassDef) -> None:
    """Rebase a `NamedTuple` class on `Record`, with an explicit `__new__`.

    `NamedTuple` would compile that method and evaluate every annotation at each start.
    """
    fields = [child for child in node.body if isinstance(child, ast.AnnAssign)]
    names = "".join(f"{ast.unparse(field.target)}, " for field in fields)
    slots, constructor = ast.parse(
        "__slots__ = ()\n" + _CONSTRUCTOR_TEMPLATE.format(names=names)
    ).body
    assert isinstance(constructor, ast.FunctionDef)
    for child in (*ast.walk(slots), *ast.walk(constructor)):
        ast.copy_location(child, node)
    constructor.args.defaults = [field.value for field in fields if field.value is not None]
    for field in fields:
        field.value = None
    node.bases, node.body = [ast.Name("_Record_", ast.Load())], [slots, constructor, *node.body]


def _is_dataclass(node: ast.ClassDef) -> bool:
    return any("dataclass" in ast.unparse(decorator) for decorator in node.decorator_list)


def _strip_module_typing(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield `body` without `if TYPE_CHECKING:` blocks and the annotations of its variables."""
    for statement in body:
        match statement:
            case ast.If(test=ast.Name("TYPE_CHECKING"), orelse=run_time_statements):
                yield from run_time_statements
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                yield ast.copy_location(ast.Assign([target], value), statement)
            case _:
                yield statement


class _MarkerRemover(ast.NodeTransformer):
    """Replaces `N_("text")` with `"text"`. The call only marks the text for extraction."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Name) and node.func.id == "N_":
            return node.args[0]
        return self.generic_visit(node)


def _remove_columns(tree: ast.Module) -> None:
    """Keep only the first line number of each node, which shrinks the location tables."""
    for node in ast.walk(tree):
        if hasattr(node, "lineno"):
            vars(node).update(col_offset=-1, end_col_offset=-1, end_lineno=node.lineno)


def slim_module(tree: ast.Module) -> ast.Module:
    """Return `tree` without docstrings or unused annotations, and with explicit named tuples."""
    has_records = False
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.FunctionDef):
            node.returns, node.body = None, _strip_docstring(node.body)
        elif isinstance(node, ast.arg):
            node.annotation = None
        # A dataclass with no docstring would generate one, which is slow.
        elif isinstance(node, ast.ClassDef) and not _is_dataclass(node):
            node.body = _strip_docstring(node.body)
            if [ast.unparse(base) for base in node.bases] == ["NamedTuple"]:
                _convert_to_record(node)
                has_records = True
    tree.body = list(_strip_module_typing(_strip_docstring(tree.body)))
    if has_records:
        tree.body[:0] = ast.parse("from _records import Record as _Record_, _tuple_new").body
    _MarkerRemover().visit(tree)
    _remove_columns(ast.fix_missing_locations(tree))
    return tree
