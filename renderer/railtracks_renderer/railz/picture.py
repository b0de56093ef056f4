"""Railz! as a picture: the score, the board, the next tile and the rest of its cycle."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import lru_cache

from railtracks_engine.grid import Cell, Piece, Side
from railtracks_engine.messages import ENGLISH, Language, tr, trc, trn
from railtracks_engine.railz import SIZE, TILES, Kind, Lesson, Railz, Tile
from railtracks_renderer.canvas import margins, signs, track, vehicles
from railtracks_renderer.canvas.layout import Layout
from railtracks_renderer.canvas.scenery import trees
from railtracks_renderer.canvas.stencils import CENTRE
from railtracks_renderer.canvas.themes import COLOURS, Colours, Theme
from railtracks_renderer.canvas.tiles import Layer, Mosaic, Type

from .cells import cell_look, face, name_tag, station_sign

_CELL, _NEXT, _SLOT = 80, 112, 56
_LEFT, _TOP = 56, 84
_RIGHT, _BOTTOM = _LEFT + SIZE * _CELL, _TOP + SIZE * _CELL
_TRAY_TOP = _BOTTOM + 100
_SLOT_STEP = _SLOT + 6
_SLOTS_A_ROW = len(TILES) // len(Kind)
_TRAY_LEFT = _RIGHT - _SLOTS_A_ROW * _SLOT_STEP + 6
_LAYOUT = Layout(
    pixels=_CELL,
    frame=3,
    grid=(_LEFT, _TOP, _RIGHT, _BOTTOM),
    size=(_RIGHT + 24, _TRAY_TOP + len(Kind) * _SLOT_STEP + 14),
)

_KINDS = {Kind.BONUS: trc("kind of tile", "Bonus"), Kind.BROKEN: trc("kind of tile", "Broken")}

_COVER_LOOP = "B1 C1 D1 E1 F1 G1 G2 G3 F3 F4 E4 D4 D3 C3 C4 B4 A4 A3 A2 B2"
_COVER_TREES = "A1 B3 E3 G4"


def draw_railz(
    game: Railz,
    theme: Theme = Theme.LIGHT,
    labelled: Collection[Cell] = (),
    par: int | None = None,
    language: Language = ENGLISH,
) -> bytes:
    """The game as a PNG. It shows nothing of the order of the tiles after the next.

    Cells in `labelled` carry their names, to match buttons. `par` is shown once the game is over.
    """
    return _compose(game, theme, labelled, {}, par, language)


def draw_railz_lesson(
    lesson: Lesson, theme: Theme = Theme.LIGHT, language: Language = ENGLISH
) -> bytes:
    """The lesson's game, with its loop dashed and the cell to play named."""
    labelled = [lesson.cell] if lesson.cell else []
    return _compose(lesson.game, theme, labelled, lesson.plan, None, language)


def _compose(
    game: Railz,
    theme: Theme,
    labelled: Collection[Cell],
    plan: Mapping[Cell, Piece],
    par: int | None,
    language: Language,
) -> bytes:
    mosaic = Mosaic(_LAYOUT.size, _CELL, COLOURS[theme])
    _draw_score(mosaic, game, language)
    margins.draw_frame(mosaic, _LAYOUT)
    margins.draw_coordinates(mosaic, _LAYOUT, SIZE, SIZE)
    for row in range(SIZE):
        for col in range(SIZE):
            cell = Cell(col, row)
            look = _cell(game, cell, mosaic.colours, plan.get(cell), cell in labelled)
            mosaic.put(_LAYOUT.corner(cell), *look)
    if game.next_tile is None:
        _draw_ending(mosaic, game, par, language)
    else:
        _draw_next(mosaic, game.next_tile, language)
        _draw_tray(mosaic, game.to_come, language)
    return mosaic.png()


def _cell(
    game: Railz, cell: Cell, colours: Colours, plan: Piece | None, labelled: bool
) -> tuple[str, list[Layer]]:
    tile, station = game.board.get(cell), cell in game.stations
    ground, layers = cell_look(colours, tile, station=station and not labelled, plan=plan)
    if game.last_loop and (gone := game.last_loop.tiles.get(cell)):
        # Dashed, since the loop has left and these cells are free again.
        ground = colours.good_cell
        layers.insert(1, (colours.good, track.dashed_rails(gone.piece, gone.piece)))
    if game.moves[-1:] == (cell,):
        layers.append((colours.cursor, signs.outline(0.43 if station else 0.5, 0.06, 0)))
    if labelled:
        layers += station_sign(colours, (-0.28, -0.3)) if station else []
        layers += name_tag(colours, str(cell))
    return ground, layers


def _draw_score(mosaic: Mosaic, game: Railz, language: Language) -> None:
    colours, baseline, say = mosaic.colours, _TOP - 24, language.say
    end = mosaic.write(say(tr("Score")), (_LEFT, baseline), Type(30, colours.quiet), 110)
    end = mosaic.write(say(game.score), (end + 12, baseline), Type(50, colours.ink, True), 140)
    if game.last_loop:
        gain = f"+{say(game.last_loop.points)}"
        mosaic.write(gain, (end + 12, baseline), Type(38, colours.good, True), 110)
    cycle = say(tr("Cycle {cycle} of {cycles}", cycle=game.cycle, cycles=game.cycles))
    mosaic.write(cycle, (_RIGHT, baseline), Type(30, colours.quiet, align="right"), 170)


def _draw_next(mosaic: Mosaic, tile: Tile, language: Language) -> None:
    colours, rim, room = mosaic.colours, 6, _TRAY_LEFT - _LEFT - 12
    heading = language.say(trc("the tile to place now", "Next"))
    mosaic.write(heading, (_LEFT, _TRAY_TOP - 14), Type(30, colours.ink, True), room)
    side = _NEXT + 2 * rim
    mosaic.fill((_LEFT, _TRAY_TOP, _LEFT + side, _TRAY_TOP + side), colours.cursor)
    mosaic.put((_LEFT + rim, _TRAY_TOP + rim), *face(tile, colours), _NEXT)
    if tile.kind is not Kind.NORMAL:
        colour = colours.hint if tile.kind is Kind.BONUS else colours.bad
        below = (_LEFT + side // 2, _TRAY_TOP + side + 38)
        mosaic.write(language.say(_KINDS[tile.kind]), below, Type(32, colour, True, "centre"), room)


def _draw_tray(mosaic: Mosaic, to_come: tuple[Tile, ...], language: Language) -> None:
    """Draws the tiles to come. Each of the 18 has a slot, which is empty once it has come."""
    colours = mosaic.colours
    more = trn("{count} more this cycle", "{count} more this cycle", len(to_come))
    heading = language.say(more if to_come else tr("Last of this cycle"))
    mosaic.write(
        heading, (_TRAY_LEFT, _TRAY_TOP - 14), Type(30, colours.quiet), _RIGHT - _TRAY_LEFT
    )
    for slot, tile in enumerate(TILES):
        row, col = divmod(slot, _SLOTS_A_ROW)
        at = (_TRAY_LEFT + col * _SLOT_STEP, _TRAY_TOP + row * _SLOT_STEP)
        if tile in to_come:
            mosaic.put(at, *cell_look(colours, tile), _SLOT)
        else:
            mosaic.put(at, colours.page, [(colours.grid, signs.disc(CENTRE, 0.08))], _SLOT)


def _draw_ending(mosaic: Mosaic, game: Railz, par: int | None, language: Language) -> None:
    colours = mosaic.colours
    best = max((loop.points for loop in game.loops), default=0)
    summary = tr("Loops: {loops}   Best: {points}", loops=len(game.loops), points=best)
    lines = [
        (tr("End of the line"), Type(54, colours.ink, True, "centre")),
        (summary if game.loops else tr("No loop closed"), Type(36, colours.quiet, align="centre")),
    ]
    if par is not None:
        colour = colours.good if game.score >= par else colours.ink
        lines.append((tr("Par {points}", points=par), Type(42, colour, True, "centre")))
    for line, (text, style) in enumerate(lines):
        at = ((_LEFT + _RIGHT) // 2, _TRAY_TOP + 40 + 64 * line)
        mosaic.write(language.say(text), at, style, _RIGHT - _LEFT)


@lru_cache(maxsize=len(Theme))
def draw_railz_cover(theme: Theme = Theme.LIGHT, language: Language = ENGLISH) -> bytes:
    """A PNG for the public post. It is the same every day, so it gives no deal away."""
    colours, pixels = COLOURS[theme], 88
    loop = [Cell.named(name) for name in _COVER_LOOP.split()]
    layout = Layout(pixels, 0, (24, 24, 24 + 7 * pixels, 24 + 4 * pixels), (664, 400))
    mosaic = Mosaic(layout.size, pixels, colours)
    train = {
        Cell.named("E1"): vehicles.engine(colours),
        Cell.named("D1"): vehicles.carriage(colours.cursor, colours),
        Cell.named("C1"): vehicles.carriage(colours.gold, colours),
    }
    for before, cell, after in zip([loop[-1], *loop], loop, [*loop[1:], loop[0]], strict=False):
        piece = frozenset(side for side in Side if cell.step(side) in (before, after))
        layers = [*track.own(piece, piece, colours), *train.get(cell, [])]
        mosaic.put(layout.corner(cell), colours.page, layers)
    for cell in map(Cell.named, _COVER_TREES.split()):
        mosaic.put(layout.corner(cell), colours.page, trees(cell, colours))
    title = language.say(trc("the game's name", "Railz!"))
    mosaic.write(title, (376, 192), Type(104, colours.station, True, "centre"), 340)
    return mosaic.png()
