"""What the page may send."""

from datetime import date
from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from railtracks_engine.grid import Cell
from railtracks_engine.moves import Action, Edit

from ..play.errors import RefusedError
from ..play.sitting import Sitting
from ..play.tracks import Act

MAX_CELLS = 400

_PLAIN: dict[str, Act] = {
    "undo": Sitting.undo,
    "redo": Sitting.redo,
    "hint": Sitting.hint,
    "restart": Sitting.restart,
    "give-up": Sitting.give_up,
    "cross-finished": Sitting.cross_finished,
}


class Deed(BaseModel):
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
        return partial(Sitting.play, move=(Edit(Action(self.do), cells),), cursor=cells[-1])

    def cell(self) -> Cell:
        if self.do != "place" or len(self.cells) != 1:
            raise RefusedError("That is not a Railz! move.")
        return Cell.named(self.cells[0])


class PlayerAsk(BaseModel):
    deed: Deed
    tab: str = Field(pattern=r"^[A-Za-z0-9]{1,32}$")
    number: int = Field(ge=0, lt=2**31)
    """With `tab`, names the request, so that one sent twice applies once."""


class GuestAsk(BaseModel):
    day: date | None = None
    level: str = Field(max_length=10)
    saved: str = ""
    deed: Deed | None = None
