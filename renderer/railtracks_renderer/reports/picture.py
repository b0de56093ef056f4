"""A report as a picture: three totals, a bar for each day's players, and one for each puzzle."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil
from statistics import fmean

from railtracks_engine.messages import ENGLISH, Language, Text, tr, trc
from railtracks_renderer.canvas import signs
from railtracks_renderer.canvas.sheet import Sheet
from railtracks_renderer.canvas.stencils import CENTRE
from railtracks_renderer.canvas.themes import COLOURS, Colours, Theme
from railtracks_renderer.canvas.tiles import Type

_WIDTH, _LEFT, _RIGHT = 720, 32, 688
_TOTALS, _TITLE, _CHART, _AXIS, _ROW = 160, 64, 240, 64, 48
"""The heights of the parts."""
_BARS_LEFT = 104
_MOST_BARS = 92
"""Beyond this a bar stands for the mean of several days."""


@dataclass(frozen=True)
class Usage:
    first: date
    new: Sequence[int]
    """For each day from `first`, how many solved their first puzzle in the server."""
    returning: Sequence[int]
    players: int
    """How many different members played on those days."""
    solves: Sequence[tuple[Text, int]]


def draw_report(usage: Usage, theme: Theme = Theme.LIGHT, language: Language = ENGLISH) -> bytes:
    """The report as a PNG."""
    colours, solves_top = COLOURS[theme], _TOTALS + _TITLE + _CHART + _AXIS + 16
    height = solves_top + _TITLE + _ROW * len(usage.solves) + 16
    sheet = Sheet((_WIDTH, height), colours.page, language)
    _totals(sheet, usage, colours)
    _days(sheet, usage, _TOTALS, colours)
    _solves(sheet, usage.solves, solves_top, colours)
    return sheet.png()


def _totals(sheet: Sheet, usage: Usage, colours: Colours) -> None:
    figures = (
        (usage.players, trc("column heading", "players")),
        (sum(usage.new), trc("column heading", "new")),
        (sum(count for _, count in usage.solves), trc("column heading", "solved")),
    )
    for x, (figure, caption) in zip((136, 360, 584), figures, strict=True):
        sheet.write(figure, (x, 62), Type(76, colours.ink, True, "centre"), 208)
        sheet.write(caption, (x, 120), Type(32, colours.quiet, align="centre"), 208)


def _days(sheet: Sheet, usage: Usage, top: int, colours: Colours) -> None:
    sheet.write(tr("Players each day"), (_LEFT, top + 24), Type(32, colours.station, True), 330)
    right = _RIGHT
    for name, colour in (
        (trc("column heading", "new"), colours.gold),
        (trc("column heading", "returning"), colours.station),
    ):
        right -= sheet.write(name, (right, top + 26), Type(24, colours.quiet, align="right"), 130)
        sheet.put((right - 18, top + 26), 24, [(colour, signs.square(CENTRE, 0.42, 0.12))])
        right -= 48
    span = ceil(len(usage.new) / _MOST_BARS)
    starts = range(0, len(usage.new), span)
    bars = [
        (fmean(usage.returning[at : at + span]), fmean(usage.new[at : at + span])) for at in starts
    ]
    half, floor = _round_up(max(map(sum, bars)) / 2), top + _TITLE + 16 + _CHART
    for step in range(3):
        y = floor - step * _CHART // 2
        sheet.draw.rectangle((_BARS_LEFT, y, _RIGHT, y + 1), colours.grid)
        sheet.write(step * half, (_BARS_LEFT - 12, y), Type(26, colours.quiet, align="right"), 76)
    pitch, scale = (_RIGHT - _BARS_LEFT) / len(bars), _CHART / (2 * half)
    for at, (returning, new) in enumerate(bars):
        middle, reach = _BARS_LEFT + (at + 0.5) * pitch, min(0.36 * pitch, 40)
        for count, colour in ((returning + new, colours.gold), (returning, colours.station)):
            if count:
                peak = floor - max(count * scale, 2)
                sheet.draw.rectangle((middle - reach, peak, middle + reach, floor - 1), colour)
    last, style = usage.first + timedelta(days=len(usage.new) - 1), Type(26, colours.quiet)
    sheet.write(usage.first, (_BARS_LEFT, floor + 26), style, 280)
    if last > usage.first:
        sheet.write(last, (_RIGHT, floor + 26), style._replace(align="right"), 280)


def _round_up(value: float) -> int:
    """To a whole number that reads well on an axis."""
    size = 10 ** (len(str(int(value))) - 1)
    return int(max(ceil(value / size), 1) * size)


def _solves(sheet: Sheet, solves: Sequence[tuple[Text, int]], top: int, colours: Colours) -> None:
    sheet.write(tr("Solves by level"), (_LEFT, top + 32), Type(32, colours.station, True), 600)
    left, longest, most = 200, 360, max(1, *(count for _, count in solves))
    for at, (label, count) in enumerate(solves):
        y, end = top + _TITLE + at * _ROW + _ROW // 2, left + max(2, longest * count // most)
        sheet.write(label, (_LEFT, y), Type(30, colours.ink), left - _LEFT - 12)
        sheet.draw.rectangle((left, y - 13, end, y + 13), colours.tree)
        sheet.write(count, (end + 12, y), Type(30, colours.ink, True), _RIGHT - left - longest - 12)
