"""A division as a route map: each member is a stop on its line, and the reader has the train."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from railtracks_engine.messages import ENGLISH, Language, Text, tr, trc
from railtracks_renderer.canvas import signs, vehicles
from railtracks_renderer.canvas.fonts import drawable_name
from railtracks_renderer.canvas.sheet import Sheet
from railtracks_renderer.canvas.stencils import CENTRE, Pen, stencil
from railtracks_renderer.canvas.themes import COLOURS, Colours, Theme
from railtracks_renderer.canvas.tiles import Type

_WIDTH, _LEFT, _RIGHT = 720, 28, 692
_HEAD, _CAPTION, _ROW, _FOOT = 136, 44, 54, 14
"""The heights of the parts."""
_LINE, _NAME, _DAYS, _DAY = 62, 104, 464, 22
"""Where the line runs, the names begin and the days begin, and the width of a day."""
_STOP, _TEXT, _NAME_ROOM, _ENGINE = 46, 30, 280, 64

Zone = Literal["up", "down"] | None


class Stop(NamedTuple):
    rank: int
    name: str
    points: int
    days: int
    zone: Zone = None
    is_reader: bool = False


@dataclass(frozen=True)
class RouteMap:
    name: Text
    number: int
    """From 1. It chooses the line's colour."""
    subtitle: Text
    stops: tuple[Stop, ...]
    most_days: int
    """How many days can count."""
    captions: dict[Zone, Text]


def can_draw(name: str) -> bool:
    """False for a name in an alphabet that the font lacks."""
    return drawable_name(name, _TEXT, _NAME_ROOM) is not None


def draw_division(
    division: RouteMap, theme: Theme = Theme.LIGHT, language: Language = ENGLISH
) -> bytes:
    """The division as a PNG."""
    colours = COLOURS[theme]
    zones = [(zone, list(stops)) for zone, stops in groupby(division.stops, lambda s: s.zone)]
    captions = sum(zone is not None for zone, _ in zones)
    height = _HEAD + _CAPTION * (1 + captions) + _ROW * len(division.stops) + _FOOT
    sheet, line = Sheet((_WIDTH, height), colours.cell, language), _line_colour(division, colours)
    _heading(sheet, division, line, colours)
    top = _HEAD + _CAPTION
    middles: list[int] = []
    for zone, stops in zones:
        if zone:
            _zone(sheet, zone, division.captions[zone], top, len(stops), colours)
            top += _CAPTION
        middles += range(top + _ROW // 2, top + _ROW * len(stops), _ROW)
        top += _ROW * len(stops)
    for stop, y in zip(division.stops, middles, strict=True):
        _row(sheet, stop, y, division.most_days, line, colours)
    sheet.draw.rectangle((_LINE - 5, _HEAD, _LINE + 4, max(middles, default=_HEAD)), line)
    for stop, y in zip(division.stops, middles, strict=True):
        _station(sheet, stop, y, line, colours)
    return sheet.png()


def _line_colour(division: RouteMap, colours: Colours) -> str:
    lines = (colours.station, colours.cursor, colours.ghost, colours.hint, colours.frame)
    return lines[(division.number - 1) % len(lines)]


def _heading(sheet: Sheet, division: RouteMap, line: str, colours: Colours) -> None:
    sheet.draw.rectangle((0, 0, _WIDTH, _HEAD), line)
    sheet.write(division.name, (_LEFT, 50), Type(56, colours.cell, True), _RIGHT - _LEFT)
    sheet.write(division.subtitle, (_LEFT, 104), Type(28, colours.cell), _RIGHT - _LEFT)
    y, style = _HEAD + _CAPTION // 2 + 2, Type(24, colours.quiet, align="right")
    days_end = _DAYS + _DAY * division.most_days - _DAY // 2
    sheet.write(trc("column heading", "best days"), (days_end, y), style, 260)
    sheet.write(trc("column heading", "points"), (_RIGHT, y), style, 110)


@stencil
def _arrow(pen: Pen, way: int) -> None:
    pen.polygon([(0, 0.32 * way), (0.4, -0.32 * way), (-0.4, -0.32 * way)])


def _zone(sheet: Sheet, zone: Zone, caption: Text, top: int, rows: int, colours: Colours) -> None:
    up = zone == "up"
    ink, ground = (colours.good, colours.good_cell) if up else (colours.quiet, colours.page)
    sheet.draw.rectangle((0, top, _WIDTH, top + _CAPTION + _ROW * rows - 1), ground)
    y = top + _CAPTION // 2 + 3
    sheet.put((_NAME + 11, y), 26, [(ink, _arrow(-1 if up else 1))])
    sheet.write(caption, (_NAME + 32, y), Type(26, ink, True), _RIGHT - _NAME - 32)


def _row(sheet: Sheet, stop: Stop, y: int, most_days: int, line: str, colours: Colours) -> None:
    if stop.is_reader:
        box = (14, y - _ROW // 2, _WIDTH - 14, y + _ROW // 2 - 1)
        sheet.draw.rounded_rectangle(box, _ROW // 2, colours.hint_cell)
    ink = colours.ink if stop.points or stop.is_reader else colours.quiet
    name = drawable_name(stop.name, _TEXT, _NAME_ROOM) or tr("Member {rank}", rank=stop.rank)
    width = sheet.write(name, (_NAME, y), Type(_TEXT, ink, stop.is_reader), _NAME_ROOM)
    if stop.is_reader:
        sheet.put((_NAME + width + 8 + _ENGINE // 2, y), _ENGINE, vehicles.engine(colours))
    for day in range(most_days):
        counts = day < stop.days
        pip = (line, signs.disc(CENTRE, 0.36)) if counts else (colours.faint, signs.ring(0.3, 0.09))
        sheet.put((_DAYS + day * _DAY, y), _DAY, [pip])
    sheet.write(stop.points, (_RIGHT, y), Type(_TEXT, ink, True, "right"), 110)


def _station(sheet: Sheet, stop: Stop, y: int, line: str, colours: Colours) -> None:
    """The first three have medals, which are the same in every theme."""
    light = COLOURS[Theme.LIGHT]
    medals = {1: light.gold, 2: light.fixed_cell, 3: "#e0a36a"} if stop.points else {}
    face, ink = (
        (medals[stop.rank], light.ink) if stop.rank in medals else (colours.cell, colours.ink)
    )
    rank = signs.label(str(stop.rank) if stop.points else "–", CENTRE, 0.5, True)
    layers = [(line, signs.disc(CENTRE, 0.5)), (face, signs.disc(CENTRE, 0.41)), (ink, rank)]
    sheet.put((_LINE, y), _STOP, layers)
