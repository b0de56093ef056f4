"""What the page may send."""

from datetime import date
from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.tracks import Act
from railtracks_bot.play.games.tracks_state import TracksState
from railtracks_engine.grid import Cell
from railtracks_engine.moves import Action, Edit

MAX_CELLS = 400

_PLAIN: dict[str, Act] = {
    "undo": TracksState.undo,
    "redo": TracksState.redo,
    "hint": TracksState.hint,
    "restart": TracksState.restart,
    "give-up": TracksState.give_up,
    "cross-finished": TracksState.cross_finished,
}


class ActionRequest(BaseModel):
    do: Literal[
        "lay", "lift", "clear", "cross", "dot", "place",
        "undo", "redo", "hint", "restart", "give-up", "cross-finished",
    ]  # fmt: skip
    cells: list[Annotated[str, Field(max_length=3)]] = Field([], max_length=MAX_CELLS)
    turn: int = 0
    """In Railz!, how many tiles were down on the board that the player saw."""

    def act(self) -> Act:
        if self.do in _PLAIN:
            return _PLAIN[self.do]
        if self.do == "place" or not self.cells:
            raise RefusedError("That is not a Rail Tracks move.")
        cells = tuple(map(Cell.named, self.cells))
        return partial(TracksState.play, move=(Edit(Action(self.do), cells),), cursor=cells[-1])

    def cell(self) -> Cell:
        if self.do != "place" or len(self.cells) != 1:
            raise RefusedError("That is not a Railz! move.")
        return Cell.named(self.cells[0])


class PlayerRequest(BaseModel):
    deed: ActionRequest
    tab: str = Field(pattern=r"^[A-Za-z0-9]{1,32}$")
    number: int = Field(ge=0, lt=2**31)
    """With `tab`, names the request, so that one sent twice applies once."""


class GuestRequest(BaseModel):
    day: date | None = None
    level: str = Field(max_length=10)
    saved: str = ""
    deed: ActionRequest | None = None
