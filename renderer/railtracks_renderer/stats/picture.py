"""A player's record as a picture. Each section draws itself from a given top down."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date

from railtracks_engine.grid import Side
from railtracks_renderer.canvas import signs, track
from railtracks_renderer.canvas.stencils import CENTRE
from railtracks_renderer.canvas.themes import COLOURS, Colours, Theme
from railtracks_renderer.canvas.tiles import Layer, Mosaic, Type

from .card import WEEKS, StatsCard, calendar_days, duration, hints_used

_WIDTH, _LEFT, _RIGHT = 720, 32, 688
_DAY, _ROW, _GAP = 41, 48, 26
_TEXT = 32  # 12 px on a phone
_COLUMNS = (356, 520, _RIGHT)  # the right edges of a table's figures
# Not the C library's names, which follow the host's language.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

Section = tuple[Callable[[Mosaic, StatsCard, int], None], int]


def draw_stats(card: StatsCard, theme: Theme = Theme.LIGHT) -> bytes:
    """The card as a PNG."""
    sections: list[Section] = [(_headline, 176), (_calendar, 42 + 7 * _DAY)]
    if card.levels:
        sections.append((_levels, _ROW * (1 + len(card.levels))))
    if card.railz_games:
        sections.append((_railz, _ROW * 2))
    sections.append((_hints, _ROW * (1 + len(hints_used(card)))))
    height = _GAP + sum(depth + _GAP for _, depth in sections)
    mosaic = Mosaic((_WIDTH, height), _DAY, COLOURS[theme])
    top = _GAP
    for draw, depth in sections:
        draw(mosaic, card, top)
        top += depth + _GAP
    return mosaic.page.png()


def _headline(mosaic: Mosaic, card: StatsCard, top: int) -> None:
    colours = mosaic.colours
    figures = (
        (card.streak, "day streak", colours.good if card.streak else colours.ink),
        (card.best_streak, "best streak", colours.ink),
        (sum(level.solved for level in card.levels), "solved", colours.ink),
    )
    for x, (figure, caption, colour) in zip((136, 360, 584), figures, strict=True):
        mosaic.write(f"{figure:,}", (x, top + 66), Type(80, colour, True, "centre"), 200)
        mosaic.write(caption, (x, top + 110), Type(_TEXT, colours.quiet, align="centre"))
    straight = frozenset({Side.LEFT, Side.RIGHT})
    for left in range(0, _WIDTH, 48):
        mosaic.put((left, top + 130), colours.page, track.own(straight, straight, colours), 48)


def _calendar(mosaic: Mosaic, card: StatsCard, top: int) -> None:
    colours, left = mosaic.colours, _RIGHT - WEEKS * _DAY
    caption = Type(28, colours.quiet)
    for weekday, initial in enumerate("MTWTFSS"):
        at = (_LEFT + 12, top + 42 + weekday * _DAY + 30)
        mosaic.write(initial, at, caption._replace(align="centre"))
    for count, day in enumerate(calendar_days(card.today)):
        week, weekday = divmod(count, 7)
        x = left + week * _DAY
        if day.day == 1 or (count == 0 and day.day < 15):
            mosaic.write(_MONTHS[day.month - 1], (min(x + 2, _RIGHT - 48), top + 28), caption)
        mosaic.put((x, top + 42 + weekday * _DAY), colours.page, _day(card, day, colours))


def _day(card: StatsCard, day: date, colours: Colours) -> list[Layer]:
    """A day with solves shows how many, and is filled in from three."""
    solves = card.solves.get(day, 0)
    rim = colours.cursor if day == card.today else colours.good if solves else colours.grid
    ground = colours.good if solves >= 3 else colours.good_cell if solves else colours.cell
    outer, inner = (0.5, 0.38) if day == card.today else (0.45, 0.415)
    layers = [(rim, signs.square(CENTRE, outer, 0.16)), (ground, signs.square(CENTRE, inner, 0.12))]
    if solves:
        ink = colours.cell if solves >= 3 else colours.good
        layers.append((ink, signs.label(str(solves), CENTRE, 0.66, True)))
    return layers


def _heading(mosaic: Mosaic, top: int, title: str, *columns: str) -> None:
    colours = mosaic.colours
    mosaic.write(title, (_LEFT, top + 32), Type(34, colours.station, True))
    for x, text in zip(_COLUMNS[::-1], columns[::-1], strict=False):
        mosaic.write(text, (x, top + 32), Type(30, colours.quiet, align="right"))
    mosaic.fill((_LEFT, top + _ROW - 4, _RIGHT, top + _ROW - 2), colours.grid)


def _row(mosaic: Mosaic, top: int, name: str, *figures: str) -> None:
    ink = mosaic.colours.ink
    mosaic.write(name, (_LEFT, top + 36), Type(_TEXT, ink), 190)
    for x, text in zip(_COLUMNS[::-1], figures[::-1], strict=False):
        mosaic.write(text, (x, top + 36), Type(_TEXT, ink, True, "right"), 130)


def _levels(mosaic: Mosaic, card: StatsCard, top: int) -> None:
    _heading(mosaic, top, "Rail Tracks", "solved", "best", "median")
    for at, level in enumerate(card.levels, 1):
        times = duration(level.best_seconds), duration(level.median_seconds)
        _row(mosaic, top + at * _ROW, level.name, f"{level.solved:,}", *times)


def _railz(mosaic: Mosaic, card: StatsCard, top: int) -> None:
    _heading(mosaic, top, "Railz!", "played", "best", "average")
    figures = (card.railz_games, card.railz_best, card.railz_mean)
    _row(mosaic, top + _ROW, "Games", *(f"{figure:,}" for figure in figures))


def _hints(mosaic: Mosaic, card: StatsCard, top: int) -> None:
    used = hints_used(card)
    _heading(mosaic, top, "Hints", "presses" if used else "none so far")
    left, longest = 236, 316
    for at, (label, presses) in enumerate(used, 1):
        y = top + at * _ROW
        _row(mosaic, y, label, f"{presses:,}")
        length = max(4, longest * presses // used[0][1])
        mosaic.fill((left, y + 13, left + length, y + 37), mosaic.colours.gold)
