"""Checks requests against Discord's own description of its API, where that is at hand.

The description is https://github.com/discord/discord-api-spec, and is not ours to ship. A check
takes up to 0.1 s, so each shape of request is checked once in a run, after its test has ended.
"""

import json
import re
from collections.abc import Hashable
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from .wire import Json

DESCRIPTION = Path(__file__).resolve().parents[3] / "shared" / "discord-openapi" / "openapi.json"

_seen: set[Hashable] = set()


class Shapes:
    def __init__(self) -> None:
        self._new: dict[Hashable, tuple[str, str]] = {}

    def note(self, line: str, body: object) -> Hashable:
        """`line` is a method and a path, such as "POST /channels/{channel}/messages"."""
        if (shape := (line, _shape(body))) in _seen:
            return None
        _seen.add(shape)
        self._new[shape] = (line, json.dumps(body))  # The stand-in goes on to alter the body.
        return shape

    def withdraw(self, shape: Hashable) -> None:
        """A request that broke a limit is reported as that. The next of its shape is checked."""
        if self._new.pop(shape, None):
            _seen.remove(shape)

    def faults(self) -> list[str]:
        found = (fault_in(line, json.loads(body)) for line, body in self._new.values())
        return list(filter(None, found)) if DESCRIPTION.exists() else []


def fault_in(line: str, body: object) -> str | None:
    schemas = _body_schemas()
    if (key := _without_names(line)) not in schemas:
        return f"{line} is not a route of Discord's"
    if schemas[key] is None:
        return None if body is None else f"{line} takes no body"
    error = best_match(Draft202012Validator(schemas[key]).iter_errors(body))
    return error and f"{line}: {error.json_path}: {error.message[:500]}"


def _shape(value: object, key: str = "") -> Hashable:
    if isinstance(value, dict):
        return frozenset((name, _shape(inner, name)) for name, inner in value.items())
    if isinstance(value, list):
        return frozenset(map(_shape, value))
    return value if key in ("type", "style") else type(value)


def _without_names(line: str) -> str:
    return re.sub(r"\{\w+\}", "{}", line)


@cache
def _body_schemas() -> dict[str, Json | None]:
    description = json.loads(DESCRIPTION.read_text("utf-8"))
    components = description["components"]
    # Discord takes two things that its description leaves out: ids as numbers, and media channels.
    components["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    components["schemas"]["ChannelTypes"]["oneOf"].append({"const": 16})
    schemas: dict[str, Json | None] = {}
    for path, operations in description["paths"].items():
        for method in operations.keys() - {"parameters"}:
            content = operations[method].get("requestBody", {}).get("content", {})
            body = content.get("application/json")
            key = _without_names(f"{method.upper()} {path}")
            schemas[key] = body and body["schema"] | {"components": components}
    return schemas
