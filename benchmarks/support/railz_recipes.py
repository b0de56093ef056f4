"""Recipes for Railz!: draw a loop from a fixed repertoire, then fill it in as the tiles come."""

from collections import Counter, defaultdict
from functools import cache

from railtracks_engine.grid import Cell, Side
from railtracks_engine.railz import SIZE, Kind
from railtracks_engine.railz.dealing import CELLS
from railtracks_engine.railz.planner import View
from railtracks_engine.railz.routes import all_routes, pieces_of, slot_of
from railtracks_engine.railz.tiles import SHAPES


class Recipe:
    """Takes the loop in `repertoire` that passes most stations and lacks fewest tiles.

    With `moves` it chooses again after each loop, and otherwise it rebuilds the first for ever.
    """

    def __init__(self, repertoire: int, *, moves: bool = True, uses_broken: bool = False) -> None:
        self.repertoire, self.moves, self.uses_broken = repertoire, moves, uses_broken
        self.plan = {}
        self.tiles_down = 0

    def __call__(self, view: View) -> Cell:
        closed = len(view.board) < self.tiles_down
        self.tiles_down = len(view.board)
        if not self.plan or (closed and self.moves):
            self.plan = self._draw(view)
        piece, kind = view.tile
        slots = [cell for cell in view.free if self.plan.get(cell) == piece]
        if slots and (self.uses_broken or kind is not Kind.BROKEN):
            return max(slots, key=lambda cell: self._need(view, cell))
        return max(view.free, key=lambda cell: self._out_of_the_way(view, cell))

    def _draw(self, view):
        routes = all_routes()
        fitting = self.repertoire & routes.possible_on(view.board)
        most = routes.by_count(fitting, (routes.passing[cell] for cell in view.stations))[-1]
        laid = {slot_of(cell, tile.piece) for cell, tile in view.board.items()}

        def wait(slots):
            needs = Counter(slot % len(SHAPES) for slot in slots if slot not in laid)
            return sorted(needs.values(), reverse=True)

        return pieces_of(min(routes.slots(most), key=wait, default=[]))

    def _need(self, view, cell):
        """Bonus tiles go to stations and others keep off them; gaps come before repairs."""
        gap = cell not in view.board or view.board[cell].piece != self.plan[cell]
        return gap, (cell in view.stations) == (view.tile.kind is Kind.BONUS)

    def _out_of_the_way(self, view, cell):
        """A broken tile waits where the loop will cover it, and a spare one goes to a corner."""
        planned = self.plan.get(cell)
        if view.tile.kind is Kind.BROKEN and not self.uses_broken:
            harmless = planned is not None and planned != view.tile.piece
        else:
            harmless = False
        out = abs(cell.col - SIZE // 2), abs(cell.row - SIZE // 2)
        return harmless, planned is None, max(out), cell in view.board, sum(out)


@cache
def figures() -> dict[tuple, int]:
    """The routes by their outline, however it is moved, turned or mirrored."""
    routes, found = all_routes(), defaultdict(int)
    for at, slots in enumerate(routes.slots(routes.all)):
        left = min(slot // len(SHAPES) % SIZE for slot in slots)
        shift = len(SHAPES) * (min(slots) // len(SHAPES) // SIZE * SIZE + left)
        found[_outline(tuple(slot - shift for slot in slots))] |= 1 << at
    return found


@cache
def _outline(slots):
    """The midpoints between a loop's tiles, in whichever of its eight poses sorts first."""
    points = {
        (cell.col + cell.step(side).col, cell.row + cell.step(side).row)
        for cell, piece in pieces_of(slots).items()
        for side in piece
    }
    poses = []
    for _ in range(4):
        points = [(y, -x) for x, y in points]
        for pose in (points, [(y, x) for x, y in points]):
            left, top = map(min, zip(*pose, strict=True))
            poses.append(tuple(sorted((x - left, y - top) for x, y in pose)))
    return min(poses)


@cache
def two_of_each() -> int:
    """The 12-tile loops that one cycle's whole tiles finish exactly."""
    routes = all_routes()
    wanted = sorted([*range(len(SHAPES))] * 2)
    return sum(
        1 << at
        for at, slots in enumerate(routes.slots(routes.all))
        if sorted(slot % len(SHAPES) for slot in slots) == wanted
    )


@cache
def with_corners(most: int) -> int:
    """Four corners make a rectangle, and six an L."""
    routes = all_routes()
    straights = [at for at, shape in enumerate(SHAPES) if min(shape).opposite in shape]
    return sum(
        1 << at
        for at, slots in enumerate(routes.slots(routes.all))
        if sum(slot % len(SHAPES) not in straights for slot in slots) <= most
    )


class Net(Recipe):
    """Rebuilds one long loop over the middle of the board, to catch stations as they move."""

    def __init__(self, length: int, *, uses_broken: bool) -> None:
        super().__init__(0, moves=False, uses_broken=uses_broken)
        self.length = length

    def _draw(self, view):
        def merit(plan):
            most_of_a_shape = max(Counter(plan.values()).values())
            passed = len(plan.keys() & view.stations)
            return passed, -abs(len(plan) - self.length) / 2 - most_of_a_shape

        whole = [(c, tile.piece) for c, tile in view.board.items() if tile.kind is not Kind.BROKEN]
        fitting = (p for p in _middle_loops() if all(p.get(c, laid) == laid for c, laid in whole))
        return max(fitting, key=merit, default={})


@cache
def _middle_loops():
    """Every loop within the middle 5 by 5 cells."""
    middle = {cell for cell in CELLS if min(cell) > 0 and max(cell) < SIZE - 1}
    found = []

    def extend(path):
        for side in Side:
            onto = path[-1].step(side)
            if onto == path[0] and len(path) > 2 and path[1] < path[-1]:
                around = zip([path[-1], *path], path, [*path[1:], onto], strict=False)
                found.append({c: frozenset(map(c.side_towards, (a, b))) for a, c, b in around})
            elif onto in middle and onto > path[0] and onto not in path:
                extend([*path, onto])

    for start in sorted(middle):
        extend([start])
    return found
