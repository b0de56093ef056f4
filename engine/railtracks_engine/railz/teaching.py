"""What front ends say to teach Railz!: the goal, the rules, a loop's sum and a playable lesson."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..errors import IllegalMoveError
from ..grid import Cell, Piece, piece_name
from ..messages import Message, tr, trn
from .dealing import Deal
from .game import Railz
from .loops import BONUS_POINTS, BROKEN_COST, CURRENT_RULES, FIRST_RULES, STATION_POINTS, Loop
from .tiles import TILES, Kind


def goal(rules: int = CURRENT_RULES) -> Message:
    """One sentence for the first screen."""
    if rules == FIRST_RULES:
        return tr("Place each tile to close loops of track. Long loops score most.")
    return tr("Place each tile to close a loop of track through all three stations.")


def house_rules(rules: int = CURRENT_RULES) -> tuple[Message, ...]:
    """Every rule, to be listed under `goal`."""
    deck = tr(
        "There are four cycles of the same 18 tiles. You see which are left, not their order."
    )
    if rules == FIRST_RULES:
        return (
            tr("A tile goes on an empty cell or replaces a broken tile. It cannot be turned."),
            tr("A closed loop scores its length squared and leaves the board."),
            tr("Each bonus tile in it adds that much again. Each broken tile halves the total."),
            deck,
        )
    _, one, two, three = STATION_POINTS
    return (
        tr("A tile goes on an empty cell, unturned. A whole tile may also replace a broken one."),
        tr(
            "A loop scores {one} for one station, {two} for two and {three} for all three.",
            one=one,
            two=two,
            three=three,
        ),
        tr(
            "A bonus tile on a station adds {bonus}. Each broken tile in the loop costs {cost}.",
            bonus=BONUS_POINTS,
            cost=BROKEN_COST,
        ),
        tr("A closed loop leaves the board. If it passed a station, all three move."),
        deck,
    )


def score_lines(loop: Loop) -> tuple[tuple[Message, int], ...]:
    """What earned or cost points. The lines add up to `loop.points`."""
    bonuses, broken = loop.bonuses, loop.count(Kind.BROKEN)
    broken_tiles = trn("{count} broken tile", "{count} broken tiles", broken)
    if loop.rules == FIRST_RULES:
        base = len(loop.tiles) ** 2
        first = trn("{count} tile", "{count} tiles", len(loop.tiles))
        bonus = trn("{count} bonus tile", "{count} bonus tiles", bonuses), base * bonuses
    else:
        base = STATION_POINTS[len(loop.stations)]
        first = trn("{count} station", "{count} stations", len(loop.stations))
        on_stations = trn("{count} bonus on a station", "{count} bonuses on stations", bonuses)
        bonus = on_stations, BONUS_POINTS * bonuses
    extras = (bonus, (broken_tiles, loop.points - base - bonus[1]))
    return ((first, base), *(line for line in extras if line[1]))


_OPENING = {
    "G1": "DR", "D2": "DL", "C3": "UD", "C4": "UL", "E4": "DL", "D5": "DR", "C6": "LR", "A7": "LR"
}  # fmt: skip
_TURNS: dict[str, Callable[[Cell], Message]] = {
    "D3 UD normal": lambda cell: tr(
        "Plan one loop through all three stations, like the dashed one. This tile fits at {cell}.",
        cell=cell,
    ),
    "C2 DR bonus": lambda cell: tr(
        "A bonus tile adds {bonus} if it is on a station. Put it on {cell}.",
        bonus=BONUS_POINTS,
        cell=cell,
    ),
    "G7 LR normal": lambda cell: tr(
        "The loop has no use for this tile. Put it out of the way, at {cell}.", cell=cell
    ),
    "D4 UR broken": lambda cell: tr(
        "A broken tile carries track too, but costs {cost}. Put it at {cell} for now.",
        cost=BROKEN_COST,
        cell=cell,
    ),
    "D4 UR normal": lambda cell: tr(
        "A whole tile can replace a broken one. Mend {cell}.", cell=cell
    ),
    "B6 UR bonus": lambda cell: tr("This bonus tile suits the station at {cell}.", cell=cell),
    "B5 UD broken": lambda cell: tr(
        "A broken tile is often better than a long wait. Put it at {cell}.", cell=cell
    ),
    "B4 DR normal": lambda cell: tr(
        "Under the board are the tiles still to come, so plan for those. This one goes at {cell}.",
        cell=cell,
    ),
    "D6 UL normal": lambda cell: tr(
        "This tile suits two gaps. Keep the station for its bonus twin, and play {cell}.",
        cell=cell,
    ),
    "E5 UL bonus": lambda cell: tr("Close the loop at {cell}.", cell=cell),
}
_MOVES = tuple(Cell.named(turn.split()[0]) for turn in _TURNS)
LESSON_TURNS = len(_TURNS)


def _lesson_deal() -> Deal:
    first = [turn.split()[1:] for turn in _TURNS]
    cycle = [[piece_name(piece), kind.value] for piece, kind in TILES]
    rest = [tile for tile in cycle if tile not in first]
    return Deal.from_json({"opening": _OPENING, "tiles": first + rest})


_DEAL = _lesson_deal()


@dataclass(frozen=True)
class Lesson:
    """One loop, a tile at a time. `turn` is all its state, so a button can carry it."""

    turn: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.turn <= LESSON_TURNS:
            raise IllegalMoveError(tr("The lesson has no turn {number}.", number=self.turn))

    @property
    def game(self) -> Railz:
        return Railz(_DEAL, _MOVES[: self.turn], CURRENT_RULES)

    @property
    def cell(self) -> Cell | None:
        """Where the next tile should go. None once the lesson is over."""
        return _MOVES[self.turn] if self.turn < LESSON_TURNS else None

    @property
    def plan(self) -> dict[Cell, Piece]:
        """The loop to draw dashed. Empty once it is closed."""
        if self.cell is None:
            return {}
        (loop,) = Lesson(LESSON_TURNS).game.loops
        return {cell: tile.piece for cell, tile in loop.tiles.items()}

    @property
    def text(self) -> Message:
        if self.cell is None:
            return tr(
                "That scores {points}. The loop has left and the stations have moved.",
                points=self.game.score,
            )
        return list(_TURNS.values())[self.turn](self.cell)

    def place(self, cell: Cell) -> Lesson:
        """The next turn. Raises `IllegalMoveError` for any cell but the one asked for."""
        if self.cell is None:
            raise IllegalMoveError(tr("The lesson is over."))
        if cell != self.cell:
            raise IllegalMoveError(tr("In this lesson, that tile goes at {cell}.", cell=self.cell))
        return Lesson(self.turn + 1)
