"""A player's record as a picture. Each section draws itself from a given top down."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date

from railtracks_engine.grid import Side
from railtracks_engine.messages import ENGLISH, Language, Text, duration, tr, trc, trn
from railtracks_renderer.canvas import signs, track
from railtracks_renderer.canvas.stencils import CENTRE
from railtracks_renderer.canvas.themes import COLOURS, Colours, Theme
from railtracks_renderer.canvas.tiles import Layer, Mosaic, Type

from .card import WEEKS, StatsCard, calendar_days, hints_used

_WIDTH, _LEFT, _RIGHT = 720, 32, 688
_DAY, _ROW, _GAP, _FREEZES = 41, 48, 26, 38
_TEXT = 32  # 12 px on a phone
_COLUMNS = (356, 520, _RIGHT)  # the right edges of a table's figures
_MOST_HINT_ROWS = 5
_BEST = trc("column heading", "best")


class _Sheet(Mosaic):
    """A mosaic that writes in one language."""

    language = ENGLISH

    def say(self, text: object, at: tuple[int, int], style: Type, room: int | None = None) -> None:
        self.write(self.language.say(text), at, style, room)


Section = tuple[Callable[[_Sheet, StatsCard, int], None], int]


def draw_stats(card: StatsCard, theme: Theme = Theme.LIGHT, language: Language = ENGLISH) -> bytes:
    """The card as a PNG."""
    sections: list[Section] = [(_headline, 176 + _FREEZES * bool(card.freezes))]
    sections.append((_calendar, 42 + 7 * _DAY))
    if card.levels:
        sections.append((_levels, _ROW * (1 + len(card.levels) + bool(card.expresses))))
    if card.races:
        sections.append((_races, _ROW * (1 + len(_race_rows(card)))))
    if card.railz_games:
        sections.append((_railz, _ROW * 2))
    sections.append((_hints, _ROW * (1 + len(_hint_rows(card)))))
    height = _GAP + sum(depth + _GAP for _, depth in sections)
    sheet = _Sheet((_WIDTH, height), _DAY, COLOURS[theme])
    sheet.language = language
    top = _GAP
    for draw, depth in sections:
        draw(sheet, card, top)
        top += depth + _GAP
    return sheet.png()


def _headline(sheet: _Sheet, card: StatsCard, top: int) -> None:
    colours = sheet.colours
    solved = sum(level.solved for level in card.levels) + card.expresses
    figures = (
        (card.streak, tr("day streak"), colours.good if card.streak else colours.ink),
        (card.best_streak, tr("best streak"), colours.ink),
        (solved, trc("column heading", "solved"), colours.ink),
    )
    for x, (figure, caption, colour) in zip((136, 360, 584), figures, strict=True):
        sheet.say(figure, (x, top + 66), Type(80, colour, True, "centre"), 200)
        sheet.say(caption, (x, top + 110), Type(_TEXT, colours.quiet, align="centre"), 216)
    if card.freezes:
        top += _FREEZES
        freezes = trn("+ {count} freeze", "+ {count} freezes", card.freezes)
        sheet.say(freezes, (136, top + 110), Type(30, colours.cursor, align="centre"), 216)
    straight = frozenset({Side.LEFT, Side.RIGHT})
    for left in range(0, _WIDTH, 48):
        sheet.put((left, top + 130), colours.page, track.own(straight, straight, colours), 48)


def _calendar(sheet: _Sheet, card: StatsCard, top: int) -> None:
    colours, left = sheet.colours, _RIGHT - WEEKS * _DAY
    caption = Type(28, colours.quiet)
    for weekday in range(7):
        at = (_LEFT + 12, top + 42 + weekday * _DAY + 30)
        sheet.say(
            sheet.language.weekday(weekday, "narrow"), at, caption._replace(align="centre"), _DAY
        )
    for count, day in enumerate(calendar_days(card.today)):
        week, weekday = divmod(count, 7)
        x = left + week * _DAY
        if day.day == 1 or (count == 0 and day.day < 15):
            month = sheet.language.month(day.month)
            sheet.say(month, (min(x + 2, _RIGHT - 48), top + 28), caption, 78)
        sheet.put((x, top + 42 + weekday * _DAY), colours.page, _day(card, day, colours))


def _day(card: StatsCard, day: date, colours: Colours) -> list[Layer]:
    """A day with solves shows how many, and is filled in from three. A frozen day has a flake."""
    if day in card.frozen:
        ice = signs.square(CENTRE, 0.45, 0.16)
        return [(colours.recent_cell, ice), (colours.cursor, signs.snowflake())]
    solves = card.solves.get(day, 0)
    rim = colours.cursor if day == card.today else colours.good if solves else colours.grid
    ground = colours.good if solves >= 3 else colours.good_cell if solves else colours.cell
    outer, inner = (0.5, 0.38) if day == card.today else (0.45, 0.415)
    layers = [(rim, signs.square(CENTRE, outer, 0.16)), (ground, signs.square(CENTRE, inner, 0.12))]
    if solves:
        ink = colours.cell if solves >= 3 else colours.good
        layers.append((ink, signs.label(str(solves), CENTRE, 0.66, True)))
    return layers


def _heading(sheet: _Sheet, top: int, title: Text, *columns: Text) -> None:
    colours = sheet.colours
    sheet.say(title, (_LEFT, top + 32), Type(34, colours.station, True), 200)
    room = 130 if len(columns) > 1 else 400
    for x, text in zip(_COLUMNS[::-1], columns[::-1], strict=False):
        sheet.say(text, (x, top + 32), Type(30, colours.quiet, align="right"), room)
    sheet.fill((_LEFT, top + _ROW - 4, _RIGHT, top + _ROW - 2), colours.grid)


def _row(sheet: _Sheet, top: int, name: Text, *figures: Text | int) -> None:
    ink = sheet.colours.ink
    sheet.say(name, (_LEFT, top + 36), Type(_TEXT, ink), 190)
    for x, text in zip(_COLUMNS[::-1], figures[::-1], strict=False):
        sheet.say(text, (x, top + 36), Type(_TEXT, ink, True, "right"), 130)


def _time(seconds: int | None) -> Text:
    return "–" if seconds is None else duration(seconds)


def _levels(sheet: _Sheet, card: StatsCard, top: int) -> None:
    solved, median = trc("column heading", "solved"), trc("column heading", "median")
    _heading(sheet, top, "Rail Tracks", solved, _BEST, median)
    for at, level in enumerate(card.levels, 1):
        times = _time(level.best_seconds), _time(level.median_seconds)
        _row(sheet, top + at * _ROW, level.name, level.solved, *times)
    if card.expresses:
        _row(sheet, top + (1 + len(card.levels)) * _ROW, tr("The Express"), card.expresses, "", "")


def _race_rows(card: StatsCard) -> list[tuple[Text, int, int, Text]]:
    """A row for each level, and a total. That has no time, since levels do not compare."""
    rows = [(each.level, each.entered, each.won, _time(each.best_seconds)) for each in card.races]
    if len(rows) > 1:
        entered, won = sum(r.entered for r in card.races), sum(r.won for r in card.races)
        rows.append((tr("All levels"), entered, won, ""))
    return rows


def _races(sheet: _Sheet, card: StatsCard, top: int) -> None:
    entered, won = trc("column heading", "entered"), trc("column heading", "won")
    _heading(sheet, top, tr("Races"), entered, won, _BEST)
    for at, row in enumerate(_race_rows(card), 1):
        _row(sheet, top + at * _ROW, *row)


def _railz(sheet: _Sheet, card: StatsCard, top: int) -> None:
    played, average = trc("column heading", "played"), trc("column heading", "average")
    _heading(sheet, top, "Railz!", played, _BEST, average)
    _row(sheet, top + _ROW, tr("Games"), card.railz_games, card.railz_best, card.railz_mean)


def _hint_rows(card: StatsCard) -> list[tuple[Text, int]]:
    """A row for each kind of hint. The rarest share one, so that the card stays short."""
    used = hints_used(card)
    if len(used) <= _MOST_HINT_ROWS:
        return used
    shown, rest = used[: _MOST_HINT_ROWS - 1], used[_MOST_HINT_ROWS - 1 :]
    return [*shown, (trc("kinds of hint", "Others"), sum(presses for _, presses in rest))]


def _hints(sheet: _Sheet, card: StatsCard, top: int) -> None:
    rows = _hint_rows(card)
    _heading(
        sheet, top, tr("Hints"), trc("column heading", "presses") if rows else tr("none so far")
    )
    left, longest = 236, 316
    for at, (label, presses) in enumerate(rows, 1):
        y = top + at * _ROW
        _row(sheet, y, label, presses)
        length = max(4, longest * presses // max(most for _, most in rows))
        sheet.fill((left, y + 13, left + length, y + 37), sheet.colours.gold)
