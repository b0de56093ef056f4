"""Three ways to play Railz!, each given only what the picture shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from random import Random
from typing import NamedTuple

from railtracks_engine.grid import Cell, Piece, Side
from railtracks_engine.railz import SIZE, TILES, Deal, Kind, Railz, Tile
from railtracks_engine.railz.dealing import CELLS
from railtracks_engine.railz.loops import loop_through
from railtracks_engine.railz.tiles import SHAPES

LONGEST_PLAN = 16

_BESIDE = {
    (cell, side): (cell.step(side), side.opposite)
    for cell in CELLS
    for side in Side
    if cell.step(side) in CELLS
}


class View(NamedTuple):
    board: Mapping[Cell, Tile]
    free: tuple[Cell, ...]
    tile: Tile
    to_come: tuple[Tile, ...]
    cycles_left: int
    just_closed: frozenset[Cell]


def games(player, dealt: Deal) -> Iterator[Railz]:
    """The game after each of the player's moves."""
    game = Railz(dealt)
    while not game.over:
        closed = frozenset(game.last_loop.tiles if game.last_loop else ())
        left = game.cycles - game.cycle
        view = View(game.board, game.free, game.next_tile, game.to_come, left, closed)
        game = game.place(player.choose(view))
        yield game


class RandomPlayer:
    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def choose(self, view: View) -> Cell:
        return self.rng.choice(view.free)


class Greedy(RandomPlayer):
    """Closes the best loop it can now; failing that, makes the track most like a loop."""

    GAP_COST = 3
    """Per cell between the open ends. Of six values from 0 to 6, it gave the best median."""

    def choose(self, view: View) -> Cell:
        return max(view.free, key=lambda cell: (self._worth(view, cell), self.rng.random()))

    def _worth(self, view: View, cell: Cell) -> tuple[int, bool, float]:
        (one, first), (other, second) = (self._follow(view, cell, s) for s in view.tile.piece)
        if first == cell:
            return loop_through({**view.board, cell: view.tile}, cell).points, False, 0
        if view.tile.kind is Kind.BROKEN:
            return 0, cell in view.board, 0  # piled on one another, they take no room
        if first is None or second is None:
            return 0, False, -one - other
        gap = abs(first.col - second.col) + abs(first.row - second.row)
        return 0, True, one + other - self.GAP_COST * gap

    @staticmethod
    def _follow(view: View, start: Cell, side: Side) -> tuple[int, Cell | None]:
        """The tiles met that way, and the cell the track then needs; None if it is blocked."""
        cell, length = start, 0
        while (cell, side) in _BESIDE:
            cell, entered = _BESIDE[cell, side]
            tile = view.board.get(cell)
            if cell == start:
                return length, cell if entered in view.tile.piece else None
            if tile is None or entered not in tile.piece:
                return length, cell if tile is None or tile.kind is Kind.BROKEN else None
            (side,) = tile.piece - {entered}
            length += 1
        return length, None


Plan = dict[Cell, Piece]


class Planner(RandomPlayer):
    """Lays out loops that the tiles left in this cycle and the next are sure to finish."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self.plans: list[Plan] = []

    def choose(self, view: View) -> Cell:
        self.plans = [plan for plan in self.plans if view.just_closed.isdisjoint(plan)]
        if view.tile.kind is not Kind.BROKEN:
            if not self._slots(view) and (plan := self._new_plan(view)):
                self.plans.append(plan)
            if slots := self._slots(view):
                return slots[0]
        return self._discard(view)

    def _missing(self, view: View) -> list[tuple[Cell, Piece]]:
        free = set(view.free)
        return [slot for plan in self.plans for slot in plan.items() if slot[0] in free]

    def _slots(self, view: View) -> list[Cell]:
        return [cell for cell, piece in self._missing(view) if piece == view.tile.piece]

    def _new_plan(self, view: View) -> Plan | None:
        """The longest loop that takes this tile and needs only tiles no other plan waits for."""
        sure = (view.tile, *view.to_come, *(TILES if view.cycles_left else ()))
        supply = Counter(tile.piece for tile in sure if tile.kind is not Kind.BROKEN)
        supply.subtract(piece for _, piece in self._missing(view))
        sound = {cell: t.piece for cell, t in view.board.items() if t.kind is not Kind.BROKEN}
        laid = _bits(sound.items())
        taken = sound.keys() | {cell for plan in self.plans for cell in plan}
        barred = _bits((cell, shape) for cell in taken for shape in SHAPES) & ~laid
        barred |= _bits(slot for plan in self.plans for slot in plan.items())
        limits = [(_bits((cell, shape) for cell in CELLS), supply[shape]) for shape in SHAPES]
        this_shape = limits[SHAPES.index(view.tile.piece)][0]
        fitting = [
            loop
            for loop in _loops()
            if not loop & barred
            and (needs := loop & ~laid) & this_shape
            and all((needs & shape).bit_count() <= most for shape, most in limits)
        ]
        if not fitting:
            return None
        best = max(fitting, key=lambda loop: (loop.bit_count(), (loop & laid).bit_count()))
        return dict(slot for slot, bit in _BITS.items() if best & bit)

    def _discard(self, view: View) -> Cell:
        """Out of every plan's way: on a broken tile if possible, otherwise near a corner."""
        while not (spare := [c for c in view.free if all(c not in plan for plan in self.plans)]):
            self.plans.pop()
        middle = SIZE // 2
        return max(
            spare, key=lambda c: (c in view.board, abs(c.col - middle) + abs(c.row - middle))
        )


_BITS = {
    slot: 1 << at for at, slot in enumerate((cell, shape) for cell in CELLS for shape in SHAPES)
}


def _bits(slots) -> int:
    return sum(map(_BITS.__getitem__, slots))


@cache
def _loops() -> list[int]:
    """Every loop on the board up to the longest plan, as one bit for each cell and shape."""
    found = []

    def extend(start: Cell, cell: Cell, entered: Side, seen: set[Cell], loop: int) -> None:
        for side in Side:
            if side is entered or (cell, side) not in _BESIDE:
                continue
            onto, entering = _BESIDE[cell, side]
            longer = loop | _BITS[cell, frozenset((entered, side))]
            way_back = abs(onto.col - start.col) + abs(onto.row - start.row)
            if onto == start:
                found.append(longer)
            elif onto > start and onto not in seen and len(seen) + way_back <= LONGEST_PLAN:
                extend(start, onto, entering, seen | {onto}, longer)

    for start in CELLS:  # the top cell of the loop's first column, which must turn down and right
        if (start, Side.RIGHT) in _BESIDE:
            second, corner = start.step(Side.RIGHT), frozenset((Side.DOWN, Side.RIGHT))
            extend(start, second, Side.LEFT, {start, second}, _BITS[start, corner])
    return found
