"""How long Discord lets a message be, worked out from the call that it is passed to."""

import ast
from collections.abc import Iterator
from typing import NamedTuple


class Limit(NamedTuple):
    characters: int
    place: str

    def __str__(self) -> str:
        return f"At most {self.characters} characters: {self.place}."


_BUTTON = Limit(80, "a button")
_ALT_TEXT = Limit(1024, "alt text")
_DESCRIPTION = Limit(100, "a command's description or choice")

PARAMETERS: dict[str, dict[tuple[int, str], Limit]] = {
    "button": {(0, "label"): _BUTTON},
    "main_button": {(0, "label"): _BUTTON},
    "link": {(0, "label"): _BUTTON},
    "Option": {
        (0, "label"): Limit(100, "a menu's option"),
        (2, "description"): Limit(100, "an option's description"),
    },
    "menu": {(0, "placeholder"): Limit(150, "a menu's placeholder")},
    "Form": {(0, "title"): Limit(45, "a form's title")},
    "Box": {
        (1, "label"): Limit(45, "a box's label"),
        (2, "description"): Limit(100, "a box's description"),
        (3, "example"): Limit(100, "a box's placeholder"),
    },
    "picture": {(2, "alt_text"): _ALT_TEXT},
    "Picture": {(2, "alt_text"): _ALT_TEXT},
}
"""For what chat/core/screens.py defines, by each parameter's position and name."""

_Names = dict[str, list[ast.expr]]


def called(call: ast.Call) -> str:
    """The last part of the function's name."""
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def limits_in(module: ast.Module) -> dict[ast.Call, Limit]:
    """The tightest limit on each call whose result is seen to reach a limited parameter."""
    limits: dict[ast.Call, Limit] = {}
    scopes = [
        each
        for node in module.body
        for each in (node.body if isinstance(node, ast.ClassDef) else [node])
    ]
    constants = _assigned(module.body)
    for scope in scopes:
        nodes = list(ast.walk(scope))
        names = constants | _assigned(nodes)
        for call in (node for node in nodes if isinstance(node, ast.Call)):
            for argument, limit in _limited(call):
                for source in _origins(argument, names):
                    limits[source] = min(limit, limits.get(source, limit))
    return limits


def _limited(call: ast.Call) -> Iterator[tuple[ast.expr, Limit]]:
    if called(call) in ("described", "slash_command"):
        yield call, _DESCRIPTION
    for (position, name), limit in PARAMETERS.get(called(call), {}).items():
        named = [keyword.value for keyword in call.keywords if keyword.arg == name]
        for argument in named or call.args[position : position + 1]:
            yield argument, limit


def _assigned(nodes: list[ast.AST] | list[ast.stmt]) -> _Names:
    names: _Names = {}
    for node in nodes:
        match node:
            case (
                ast.Assign(targets=[ast.Name(name)], value=value)
                | ast.AnnAssign(target=ast.Name(name), value=ast.expr() as value)
            ):
                names.setdefault(name, []).append(value)
    return names


def _origins(value: ast.expr, names: _Names) -> Iterator[ast.Call]:
    """The calls whose text may be all or part of `value`."""
    parts: list[ast.expr] = []
    match value:
        case ast.Call():
            yield value
            if called(value) in ("tr", "trn", "trc", "joined"):
                parts = [*value.args, *(keyword.value for keyword in value.keywords)]
        case ast.IfExp(body=one, orelse=other):
            parts = [one, other]
        case ast.BoolOp(values=values) | ast.Dict(values=values):
            parts = values
        case ast.Subscript(value=table):
            parts = [table]
        case ast.Name(name):
            parts = names.get(name, [])
            names = names | {name: []}  # as in `label = joined(" ", label, …)`
    for part in parts:
        yield from _origins(part, names)
