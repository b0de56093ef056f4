"""A game of Railz! is its deal and the cells chosen so far; the rest is replayed from them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..errors import IllegalMoveError, PuzzleError
from ..grid import Cell
from ..messages import tr
from .dealing import CELLS, SIZE, Deal
from .loops import CURRENT_RULES, FIRST_RULES, Loop, loop_through
from .stations import place_stations
from .tiles import TILES, Kind, Tile


class _State(NamedTuple):
    """What replaying the moves gives."""

    board: dict[Cell, Tile]
    stations: tuple[Cell, ...]
    loops: tuple[Loop, ...] = ()
    last_loop: Loop | None = None


@dataclass(frozen=True)
class Railz:
    deal: Deal
    moves: tuple[Cell, ...] = ()
    rules: int = FIRST_RULES
    """Games stored without a number have the first rules. New games take `CURRENT_RULES`."""

    def __post_init__(self) -> None:
        if self.rules not in (FIRST_RULES, CURRENT_RULES):
            raise PuzzleError(
                tr("This version does not know Railz! rules {number}.", number=repr(self.rules))
            )

    @property
    def stations(self) -> tuple[Cell, ...]:
        """Row by row. The first rules have none."""
        return self._state.stations

    @property
    def board(self) -> Mapping[Cell, Tile]:
        return self._state.board

    @property
    def loops(self) -> tuple[Loop, ...]:
        """Every loop closed so far, the oldest first."""
        return self._state.loops

    @property
    def last_loop(self) -> Loop | None:
        """The loop that the last move closed, if it closed one."""
        return self._state.last_loop

    @property
    def score(self) -> int:
        return sum(loop.points for loop in self.loops)

    @property
    def cycles(self) -> int:
        return len(self.deal.tiles) // len(TILES)

    @property
    def cycle(self) -> int:
        """The next tile's cycle, from 1; the last one once the tiles have run out."""
        return min(len(self.moves) // len(TILES) + 1, self.cycles)

    @cached_property
    def free(self) -> tuple[Cell, ...]:
        """Where the next tile may go, row by row."""
        if len(self.moves) >= len(self.deal.tiles):
            return ()
        board, turn = self.board, len(self.moves)
        return tuple(cell for cell in CELLS if self._takes(board, turn, cell))

    @property
    def over(self) -> bool:
        return not self.free

    @property
    def next_tile(self) -> Tile | None:
        return None if self.over else self.deal.tiles[len(self.moves)]

    @property
    def to_come(self) -> tuple[Tile, ...]:
        """The rest of this cycle after the next tile, in an order that hides the shuffle."""
        if self.over:
            return ()
        rest = set(self.deal.tiles[len(self.moves) + 1 : self.cycle * len(TILES)])
        return tuple(tile for tile in TILES if tile in rest)

    def place(self, cell: Cell) -> Railz:
        """The game with the next tile at `cell`. Raises `IllegalMoveError`."""
        game = Railz(self.deal, (*self.moves, cell), self.rules)
        state = self._state._replace(board=dict(self.board))
        vars(game)["_state"] = self._play(state, len(self.moves), cell)  # spares a replay
        return game

    def history(self) -> Iterator[Railz]:
        """The game as it began, then after each move."""
        game = Railz(self.deal, (), self.rules)
        yield game
        for cell in self.moves:
            game = game.place(cell)
            yield game

    @cached_property
    def _state(self) -> _State:
        opening = self.deal.opening
        stations = () if self.rules == FIRST_RULES else place_stations(opening, 0, opening)
        state = _State(dict(opening), stations)
        for turn, cell in enumerate(self.moves):
            state = self._play(state, turn, cell)
        return state

    def _play(self, state: _State, turn: int, cell: Cell) -> _State:
        """Changes the state's board in place, so the caller must own it."""
        board = state.board
        self._check(board, turn, cell)
        board[cell] = self.deal.tiles[turn]
        tiles = loop_through(board, cell)
        if tiles is None:
            return _State(board, state.stations, state.loops)
        for looped in tiles:
            del board[looped]
        stations = state.stations
        loop = Loop(tiles, tuple(station for station in stations if station in tiles), self.rules)
        loops = (*state.loops, loop)
        if loop.stations:
            moved = sum(bool(closed.stations) for closed in loops)
            stations = place_stations(self.deal.opening, moved, board)
        return _State(board, stations, loops, loop)

    def _takes(self, board: Mapping[Cell, Tile], turn: int, cell: Cell) -> bool:
        if cell not in board:
            return True
        return board[cell].kind is Kind.BROKEN and self._may_replace(turn)

    def _may_replace(self, turn: int) -> bool:
        return self.rules == FIRST_RULES or self.deal.tiles[turn].kind is not Kind.BROKEN

    def _check(self, board: Mapping[Cell, Tile], turn: int, cell: Cell) -> None:
        if turn >= len(self.deal.tiles):
            raise IllegalMoveError(tr("This game is over: every tile has been played."))
        on_board = 0 <= cell.col < SIZE and 0 <= cell.row < SIZE
        if on_board and self._takes(board, turn, cell):
            return
        if not any(self._takes(board, turn, other) for other in CELLS):
            why = tr("This game is over: no cell can take another tile.")
        elif not on_board:
            why = tr(
                "{cell} is not on the board, which runs from {first} to {last}.",
                cell=cell,
                first=CELLS[0],
                last=CELLS[-1],
            )
        elif self._may_replace(turn):
            why = tr("{cell} is taken. Choose an empty cell or a broken tile.", cell=cell)
        else:
            why = tr("{cell} is taken. A broken tile needs an empty cell.", cell=cell)
        raise IllegalMoveError(why)
