"""Railz! as a picture: the score, the board, the next tile and the rest of its cycle."""

from __future__ import annotations

from functools import lru_cache
from math import copysign

from railtracks_engine.grid import Cell, Side
from railtracks_engine.railz import SIZE, TILES, Kind, Railz, Tile
from railtracks_renderer.canvas import margins, signs, track, vehicles
from railtracks_renderer.canvas.layout import Layout
from railtracks_renderer.canvas.scenery import trees
from railtracks_renderer.canvas.stencils import CENTRE, towards
from railtracks_renderer.canvas.themes import COLOURS, Colours, Theme
from railtracks_renderer.canvas.tiles import Layer, Mosaic, Type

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

_COVER_LOOP = "B1 C1 D1 E1 F1 G1 G2 G3 F3 F4 E4 D4 D3 C3 C4 B4 A4 A3 A2 B2"
_COVER_TREES = "A1 B3 E3 G4"


def draw_railz(game: Railz, theme: Theme = Theme.LIGHT) -> bytes:
    """The game as a PNG. It shows nothing of the order of the tiles after the next."""
    mosaic = Mosaic(_LAYOUT.size, _CELL, COLOURS[theme])
    _draw_score(mosaic, game)
    margins.draw_frame(mosaic, _LAYOUT)
    margins.draw_coordinates(mosaic, _LAYOUT, SIZE, SIZE)
    for row in range(SIZE):
        for col in range(SIZE):
            cell = Cell(col, row)
            mosaic.put(_LAYOUT.corner(cell), *_cell(game, cell, mosaic.colours))
    if game.next_tile is None:
        _draw_ending(mosaic, game)
    else:
        _draw_next(mosaic, game.next_tile)
        _draw_tray(mosaic, game.to_come)
    return mosaic.page.png()


def _face(tile: Tile, colours: Colours) -> tuple[str, list[Layer]]:
    """A tile's ground and layers: a bonus tile has a star, a broken one a gap and a bolt."""
    piece, kind = tile
    if kind is Kind.NORMAL:
        return colours.cell, track.own(piece, piece, colours)
    start, end = sorted(piece)
    # The sign stands clear of the track, which must stay readable in the smallest slot.
    if end is start.opposite:
        at = towards(start, 0.25, 0.28)
    else:
        x, y = track.course(start, end, 0.5)
        at = copysign(0.26, -x), copysign(0.25, -y)
    if kind is Kind.BONUS:
        return colours.hint_cell, [
            *track.own(piece, piece, colours),
            (colours.fixed_rail, signs.star(at, 0.245)),
            (colours.gold, signs.star(at, 0.17)),
        ]
    across = track.course(start, end, 0.5, -0.26), track.course(start, end, 0.5, 0.26)
    return colours.bad_cell, [
        *track.laid(piece, piece, colours.faint, colours.rail),
        (colours.bad_cell, signs.crack(*across, 0.085)),
        (colours.bad, signs.lightning(at, 0.22)),
    ]


def _framed(tile: Tile, colours: Colours) -> tuple[str, list[Layer]]:
    ground, layers = _face(tile, colours)
    return ground, [(colours.grid, signs.GRID_LINES), *layers]


def _cell(game: Railz, cell: Cell, colours: Colours) -> tuple[str, list[Layer]]:
    lines = (colours.grid, signs.GRID_LINES)
    if tile := game.board.get(cell):
        ground, layers = _framed(tile, colours)
    elif game.last_loop and (tile := game.last_loop.tiles.get(cell)):
        # Only its ghost: these cells are free again.
        ghost = (colours.good, track.dashed_rails(tile.piece, tile.piece))
        ground, layers = colours.good_cell, [lines, ghost]
    else:
        ground, layers = colours.cell, [lines]
    if game.moves[-1:] == (cell,):
        layers.append((colours.cursor, signs.outline(0.5, 0.06, 0)))
    return ground, layers


def _draw_score(mosaic: Mosaic, game: Railz) -> None:
    colours, baseline = mosaic.colours, _TOP - 24
    mosaic.write("Score", (_LEFT, baseline), Type(30, colours.quiet))
    end = mosaic.write(f"{game.score:,}", (_LEFT + 94, baseline), Type(50, colours.ink, True), 150)
    if game.last_loop:
        gain = f"+{game.last_loop.points:,}"
        mosaic.write(gain, (end + 12, baseline), Type(38, colours.good, True), 130)
    cycle = f"Cycle {game.cycle} of {game.cycles}"
    mosaic.write(cycle, (_RIGHT, baseline), Type(30, colours.quiet, align="right"), 170)


def _draw_next(mosaic: Mosaic, tile: Tile) -> None:
    colours, rim = mosaic.colours, 6
    mosaic.write("Next", (_LEFT, _TRAY_TOP - 14), Type(30, colours.ink, True))
    side = _NEXT + 2 * rim
    mosaic.fill((_LEFT, _TRAY_TOP, _LEFT + side, _TRAY_TOP + side), colours.cursor)
    mosaic.put((_LEFT + rim, _TRAY_TOP + rim), *_face(tile, colours), _NEXT)
    if tile.kind is not Kind.NORMAL:
        colour = colours.hint if tile.kind is Kind.BONUS else colours.bad
        below = (_LEFT + side // 2, _TRAY_TOP + side + 38)
        mosaic.write(tile.kind.capitalize(), below, Type(32, colour, True, "centre"))


def _draw_tray(mosaic: Mosaic, to_come: tuple[Tile, ...]) -> None:
    """Each of the 18 tiles has its own slot, which is left empty once the tile has come."""
    colours = mosaic.colours
    heading = f"{len(to_come)} more this cycle" if to_come else "Last of this cycle"
    mosaic.write(heading, (_TRAY_LEFT, _TRAY_TOP - 14), Type(30, colours.quiet))
    for slot, tile in enumerate(TILES):
        row, col = divmod(slot, _SLOTS_A_ROW)
        at = (_TRAY_LEFT + col * _SLOT_STEP, _TRAY_TOP + row * _SLOT_STEP)
        if tile in to_come:
            mosaic.put(at, *_framed(tile, colours), _SLOT)
        else:
            mosaic.put(at, colours.page, [(colours.grid, signs.disc(CENTRE, 0.08))], _SLOT)


def _draw_ending(mosaic: Mosaic, game: Railz) -> None:
    colours, middle = mosaic.colours, (_LEFT + _RIGHT) // 2
    mosaic.write("End of the line", (middle, _TRAY_TOP + 40), Type(54, colours.ink, True, "centre"))
    best = max((loop.points for loop in game.loops), default=0)
    summary = f"Loops: {len(game.loops)}   Best: {best:,}" if game.loops else "No loop closed"
    mosaic.write(summary, (middle, _TRAY_TOP + 104), Type(36, colours.quiet, align="centre"))


@lru_cache(maxsize=len(Theme))
def draw_railz_cover(theme: Theme = Theme.LIGHT) -> bytes:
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
        layers = track.own(piece, piece, colours) + train.get(cell, [])
        mosaic.put(layout.corner(cell), colours.page, layers)
    for cell in map(Cell.named, _COVER_TREES.split()):
        mosaic.put(layout.corner(cell), colours.page, trees(cell, colours))
    mosaic.write("Railz!", (376, 192), Type(104, colours.station, True, "centre"))
    return mosaic.page.png()
