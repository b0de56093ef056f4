"""Pictures of closed loops: a game's replay, and a worked example of scoring."""

from __future__ import annotations

from functools import lru_cache

from railtracks_engine.grid import Cell
from railtracks_engine.messages import ENGLISH, Language, tr
from railtracks_engine.railz import SIZE, Loop, Railz, score_lines
from railtracks_renderer.canvas.themes import COLOURS, Theme
from railtracks_renderer.canvas.tiles import Mosaic, Type

from .cells import cell_look
from .words import WORKED_LOOP, prices, replayed

_WIDTH, _MARGIN = 640, 24
_SMALL, _LARGE = 40, 80
_PANEL = (_WIDTH // 2 - 8, SIZE * _SMALL + 76)


def draw_railz_replay(
    game: Railz, theme: Theme = Theme.LIGHT, language: Language = ENGLISH
) -> bytes:
    """A PNG of the six best loops, in the order they were closed. It gives the deal away."""
    colours, shown = COLOURS[theme], replayed(game)
    height = 96 + _PANEL[1] * ((len(shown) + 1) // 2)
    mosaic = Mosaic((_WIDTH, height), _SMALL, colours)
    score = tr("Score {points}", points=game.score) if shown else tr("No loop closed")
    title = Type(48, colours.ink, True, "centre")
    mosaic.write(language.say(score), (_WIDTH // 2, 62), title, _WIDTH - 2 * _MARGIN)
    for place, (turn, loop, stations) in enumerate(shown):
        row, col = divmod(place, 2)
        left, top, side = _MARGIN + col * _PANEL[0], 136 + row * _PANEL[1], SIZE * _SMALL
        when = language.say(tr("Tile {number}", number=turn))
        mosaic.write(when, (left, top - 14), Type(30, colours.quiet), side // 2)
        gain = Type(38, colours.good, True, "right")
        mosaic.write(f"+{language.say(loop.points)}", (left + side, top - 14), gain, side // 2)
        _draw_loop(mosaic, (left, top), loop, stations, range(SIZE), range(SIZE))
    return mosaic.png()


@lru_cache(maxsize=2 * len(Theme))
def draw_railz_scoring(theme: Theme = Theme.LIGHT, language: Language = ENGLISH) -> bytes:
    """A PNG of one loop with its sum worked out, beside what stations pay."""
    colours, say, right = COLOURS[theme], language.say, _WIDTH - _MARGIN
    mosaic = Mosaic((_WIDTH, 700), _LARGE, colours)
    cols, rows = (range(min(at), max(at) + 1) for at in zip(*WORKED_LOOP.tiles, strict=True))
    _draw_loop(mosaic, (_MARGIN, _MARGIN), WORKED_LOOP, WORKED_LOOP.stations, cols, rows)
    left = 2 * _MARGIN + len(cols) * _LARGE
    for line, (stations, points) in enumerate(prices()):
        at, top = (left + right) // 2, 66 + 134 * line
        mosaic.write(
            say(stations), (at, top), Type(34, colours.ghost, True, "centre"), right - left
        )
        mosaic.write(say(points), (at, top + 60), Type(56, colours.ink, True, "centre"))
    baseline = 486
    for line, (reason, points) in enumerate(score_lines(WORKED_LOOP)):
        sign = "−" if points < 0 else "+" if line else ""
        colour = (colours.ghost, colours.hint, colours.bad)[line]
        mosaic.write(say(reason), (_MARGIN, baseline), Type(36, colour), 470)
        mosaic.write(sign + say(abs(points)), (right, baseline), Type(38, colour, True, "right"))
        baseline += 52
    mosaic.fill((_MARGIN, baseline - 30, right, baseline - 27), colours.frame)
    total = Type(44, colours.ink, True)
    mosaic.write(say(tr("This loop scores")), (_MARGIN, baseline + 26), total, 440)
    mosaic.write(say(WORKED_LOOP.points), (right, baseline + 26), total._replace(align="right"))
    return mosaic.png()


def _draw_loop(
    mosaic: Mosaic,
    at: tuple[int, int],
    loop: Loop,
    stations: tuple[Cell, ...],
    cols: range,
    rows: range,
) -> None:
    (left, top), pixels, colours = at, mosaic.pixels, mosaic.colours
    frame = (left - 2, top - 2, left + len(cols) * pixels + 2, top + len(rows) * pixels + 2)
    mosaic.fill(frame, colours.frame)
    for down, row in enumerate(rows):
        for across, col in enumerate(cols):
            cell = Cell(col, row)
            look = cell_look(colours, loop.tiles.get(cell), station=cell in stations)
            mosaic.put((left + across * pixels, top + down * pixels), *look)
