"""Writes the page's stations, trees and train from the renderer's, so that each is drawn once.

Run `python -m tools.artwork` after changing them. A test fails until then.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path

from railtracks_renderer.canvas import scenery, vehicles
from railtracks_renderer.canvas.stencils import Pen, Point
from railtracks_renderer.canvas.themes import Colours
from railtracks_renderer.canvas.tiles import Layer

FILE = Path(__file__).parents[1] / "bot/railtracks_bot/web/static/board/artwork.js"

_CELL = 100
_CLASSES = Colours(**{each.name: f"paint-{each.name}" for each in fields(Colours)})
"""In place of each colour, the class in board.css that gives it."""
_HEAD = """\
// Written by `python -m tools.artwork` from the renderer's drawings. Change those, not this file.

/** @typedef {"polygon" | "circle" | "rect" | "text"} Tag */
/** @typedef {[Tag, Record<string, string | number>, string?]} Shape */
"""


def _units(length: float) -> float:
    scaled = round(float(length) * _CELL, 1)
    return int(scaled) if scaled.is_integer() else scaled


class _SvgPen(Pen):
    """Lists SVG elements instead of drawing."""

    def __init__(self) -> None:
        self.colour = ""
        self.shapes: list[list[object]] = []

    def _add(self, tag: str, attributes: dict[str, object], *text: str) -> None:
        self.shapes.append([tag, {"class": self.colour, **attributes}, *text])

    def polygon(self, points: Sequence[Point]) -> None:
        self._add("polygon", {"points": " ".join(f"{_units(x)},{_units(y)}" for x, y in points)})

    def disc(self, at: Point, radius: float) -> None:
        self._add("circle", {"cx": _units(at[0]), "cy": _units(at[1]), "r": _units(radius)})

    def box(self, at: Point, across: float, down: float, corner: float = 0) -> None:
        left, top = at[0] - across, at[1] - down
        lengths = {"x": left, "y": top, "width": 2 * across, "height": 2 * down, "rx": corner}
        self._add("rect", {name: _units(length) for name, length in lengths.items()})

    def text(self, text: str, at: Point, size: float, bold: bool) -> None:
        self._add("text", {"x": _units(at[0]), "y": _units(at[1]), "font-size": _units(size)}, text)


def _shapes(layers: Iterable[Layer]) -> list[list[object]]:
    pen = _SvgPen()
    for pen.colour, shape in layers:
        shape.draw(pen, *shape.args)
    return pen.shapes


def _constant(name: str, kind: str, value: object) -> str:
    written = json.dumps(value, separators=(",", ":"))
    return (
        f"\n/** @type {{{kind}}} */\n// biome-ignore format: generated\n"
        f"export const {name} = {written};\n"
    )


def script() -> str:
    stations = {name: _shapes(scenery.station(name, _CLASSES)) for name in "AB"}
    copses = [_shapes(scenery.copse(number, _CLASSES)) for number in range(len(scenery.COPSES))]
    return (
        _HEAD
        + _constant("STATIONS", "Record<string, Shape[]>", stations)
        + _constant("COPSES", "Shape[][]", copses)
        + _constant("TRAIN", "Shape[][]", list(map(_shapes, vehicles.train(_CLASSES))))
        + _constant("COUPLING", "number", _units(vehicles.COUPLING))
    )


if __name__ == "__main__":
    FILE.write_text(script(), encoding="utf-8")
