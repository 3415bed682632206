"""Static checks that each message in a Python source can be extracted and formatted."""

import ast
from string import Formatter

from tools.build.messages import (
    KEYWORDS,
    find_message_calls,
    get_function_name,
    get_literal,
    list_alternatives,
)

PLURAL_KEYWORDS = ("ngettext", "make_plural")
# These may have unused parameters, because `Refusal.numbers` also reports those that are not shown.
REFUSAL_KEYWORDS = ("Refusal", "Message", "make_plural")
STRING_BUILDING_METHODS = ("format", "format_map", "join", "replace", "title", "capitalize")


def _list_id_expressions(call):
    positions = [entry for entry in KEYWORDS[get_function_name(call)] if isinstance(entry, int)]
    arguments = [call.args[position - 1] for position in positions if position <= len(call.args)]
    return [option for argument in arguments for option in list_alternatives(argument)]


def _is_built_at_run_time(expression):
    if isinstance(expression, ast.Call):
        return get_function_name(expression) in STRING_BUILDING_METHODS
    return isinstance(expression, ast.JoinedStr | ast.BinOp)


def _find_placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def _find_interpolations(tree):
    """Return each call of `interpolate`, by the expressions that can be its template."""
    return {
        template: call
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and get_function_name(call) == "interpolate"
        for template in list_alternatives(call.args[0])
    }


def _check_placeholders(call, interpolation):
    """Yield the mismatches between the templates of `call` and the parameters that fill them."""
    keyword = get_function_name(call)
    templates = [get_literal(expression) for expression in _list_id_expressions(call)]
    is_plural = keyword in PLURAL_KEYWORDS
    formatting_call = call if call.keywords or is_plural else interpolation or call
    parameters = {parameter.arg for parameter in formatting_call.keywords}
    # A constant is formatted where it is shown, and a variable or `**` is known only at run time.
    if keyword == "N_" or not all(templates) or None in parameters:
        return
    placeholders = set().union(*map(_find_placeholders, templates))
    for name in sorted(placeholders - parameters - ({"count"} if is_plural else set())):
        yield f"{{{name}}} has no parameter"
    if keyword not in REFUSAL_KEYWORDS:
        for name in sorted(parameters - placeholders):
            yield f"the parameter {name} has no placeholder"


def find_message_problems(source):
    """Yield the line number and a description of each fault in the messages of `source`."""
    tree = ast.parse(source)
    interpolations = _find_interpolations(tree)
    for call in find_message_calls(tree):
        for expression in filter(_is_built_at_run_time, _list_id_expressions(call)):
            yield call.lineno, f"the message id is built at run time: {ast.unparse(expression)}"
        for problem in _check_placeholders(call, interpolations.get(call)):
            yield call.lineno, problem
