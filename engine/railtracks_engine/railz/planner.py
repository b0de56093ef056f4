"""The program that sets par. It is handed a `View`, so it knows only what a player knows.

Each turn it takes the route that is worth most, by its points and by how soon the deck should
finish it, and lays the tile there or out of the way. It keeps no plan between turns. It uses no
powers or logarithms of floats, which can differ between machines.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import islice
from math import comb
from typing import NamedTuple

from ..grid import Cell
from .dealing import CELLS, SIZE, Deal
from .game import Railz
from .loops import CURRENT_RULES, points_for
from .routes import LONGEST, Slot, all_routes, pieces_of, slot_of
from .tiles import SHAPES, TILES, Kind, Tile

# Any change to these, or to the search, changes every par.
_SHORTLIST = (0, 10, 20, 120)
"""How many routes are weighed, by how many stations they pass."""
_DISCOUNT_PER_TURN = 0.97
"""What a point is worth for each turn that it is put off, and each tile that it still needs."""
_IN_THE_WAY = tuple(1 + sum(2 * min(at, SIZE - 1 - at, 2) for at in cell) for cell in CELLS)
"""How much a tile left on each cell hinders later loops: from 1 in a corner to 9 in the middle."""
_CLEARING = 10
"""Points for taking such a tile off the board, for each step of `_IN_THE_WAY`."""
_FRESH_START = 16
"""Points for moving the stations, for each tile that the loop after this one will have."""
_COVERING = 40
"""Points off for each wrongly shaped broken tile on a route, since only a whole one covers it."""
_SHARES = (1 / 6, 2 / 6, 3 / 6, 4 / 6, 5 / 6, 1.0)
"""The moments in a cycle at which a route's chance of being finished is worked out."""


class View(NamedTuple):
    """All that the screen shows."""

    board: Mapping[Cell, Tile]
    stations: tuple[Cell, ...]
    free: tuple[Cell, ...]
    tile: Tile
    to_come: tuple[Tile, ...]
    cycles_left: int

    @classmethod
    def of(cls, game: Railz) -> View | None:
        """None once the game is over."""
        if game.next_tile is None:
            return None
        cycles_left = game.cycles - game.cycle
        return cls(game.board, game.stations, game.free, game.next_tile, game.to_come, cycles_left)


def par(deal: Deal) -> int:
    """The planner's score under the current rules."""
    game = Railz(deal, rules=CURRENT_RULES)
    while view := View.of(game):
        game = game.place(choose(view))
    return game.score


def choose(view: View) -> Cell:
    possible = all_routes().possible_on(view.board)
    route = max(_shortlist(view, possible), key=_route_valuer(view), default=(0, []))[1]
    plan = pieces_of(route)
    if fitting := [cell for cell in view.free if plan.get(cell) == view.tile.piece]:
        return max(fitting, key=lambda cell: _need(view, cell))
    return min(view.free, key=lambda cell: (cell in plan, _harm(view, possible, cell)))


def _need(view: View, cell: Cell) -> tuple[bool, bool, int]:
    """Gaps come before repairs. Bonus tiles go to stations, and others keep off them."""
    gap = cell not in view.board or view.board[cell].piece != view.tile.piece
    joins = sum(
        side.opposite in tile.piece
        for side in view.tile.piece
        if (tile := view.board.get(cell.step(side)))
    )
    return gap, (cell in view.stations) == (view.tile.kind is Kind.BONUS), joins


def _harm(view: View, possible: int, cell: Cell) -> float:
    """How many routes a spare tile would spoil there, for wherever the stations go next."""
    routes = all_routes()
    suited = routes.using[slot_of(cell, view.tile.piece)]
    spoilt = (possible & routes.passing[cell] & ~suited).bit_count()
    return (spoilt + 100 * _IN_THE_WAY[CELLS.index(cell)]) * (0.7 if cell in view.board else 1)


def _shortlist(view: View, possible: int) -> Iterator[tuple[int, list[Slot]]]:
    """For each number of stations, the routes that lack the fewest tiles."""
    routes = all_routes()
    laid = (routes.using[slot_of(cell, tile.piece)] for cell, tile in view.board.items())
    lacking = [0] * (LONGEST + 1)
    for count, some in enumerate(routes.by_count(possible, laid)):
        for length, that_long in routes.of_length.items():
            if length > count:
                lacking[length - count] |= some & that_long
    passing = (routes.passing[cell] for cell in view.stations)
    for stations, some in enumerate(routes.by_count(possible, passing)):
        nearest = (slots for tier in lacking if tier & some for slots in routes.slots(tier & some))
        for slots in islice(nearest, _SHORTLIST[stations]):
            yield stations, slots


def _route_valuer(view: View) -> Callable[[tuple[int, list[Slot]]], float]:
    """What a route is worth: its points and the room it frees, less for each turn's wait."""
    laid = {slot_of(cell, tile.piece): tile.kind for cell, tile in view.board.items()}
    covered = {CELLS.index(cell) for cell in view.board}
    supply = [sum(tile.piece == shape for tile in view.to_come) for shape in SHAPES]
    in_hand = SHAPES.index(view.tile.piece)
    stations_at = {CELLS.index(cell) for cell in view.stations}
    tiles_left = len(view.to_come) + len(TILES) * view.cycles_left
    fresh_start = _FRESH_START * min(len(TILES), max(0, tiles_left - len(TILES)))
    wait_discount = cache(lambda needs: _wait_discount(needs, supply, view.cycles_left))

    def worth(route: tuple[int, list[Slot]]) -> float:
        stations, slots = route
        needs, bonuses, broken, extra = [0] * len(SHAPES), 0, 0, fresh_start if stations else 0.0
        for slot in slots:
            at, shape = divmod(slot, len(SHAPES))
            if kind := laid.get(slot):
                broken += kind is Kind.BROKEN
                bonuses += kind is Kind.BONUS and at in stations_at
                extra += _CLEARING * _IN_THE_WAY[at]
            else:
                needs[shape] += 1
                extra -= _COVERING * (at in covered)
        if needs[in_hand]:
            needs[in_hand] -= 1
        points = points_for(stations, bonuses, broken) + extra
        return points * wait_discount(tuple(needs)) * _discount(sum(needs))

    return worth


def _wait_discount(needs: tuple[int, ...], supply: list[int], cycles_left: int) -> float:
    """What a point is worth that waits for these shapes: 1 now, and 0 if they will never come."""
    if not any(needs):
        return 1.0
    worth, done, turn, turns = 0.0, 0.0, 1.0, sum(supply)
    for _ in range(cycles_left + 1):
        chances = [1.0] * len(_SHARES)
        for need, held in zip(needs, supply, strict=True):
            if need > 0:
                chances = [a * b for a, b in zip(chances, _arrived(need, held), strict=True)]
        for share, chance in zip(_SHARES, chances, strict=True):
            worth += (chance - done) * _discount(int(turn + share * turns))
            done = chance
        if done == 1:
            break
        needs = tuple(need - held for need, held in zip(needs, supply, strict=True))
        supply, turn, turns = [len(Kind)] * len(SHAPES), turn + turns, len(TILES)
    return worth


@cache
def _arrived(need: int, held: int) -> tuple[float, ...]:
    """The chance that `need` of a cycle's `held` tiles have come, at each of `_SHARES`."""
    parts = len(_SHARES)
    return tuple(
        sum(comb(held, n) * part**n * (parts - part) ** (held - n) for n in range(need, held + 1))
        / parts**held
        for part in range(1, parts + 1)
    )


@cache
def _discount(turns: int) -> float:
    return _DISCOUNT_PER_TURN * _discount(turns - 1) if turns else 1.0
