"""What the page may send."""

from datetime import date
from typing import Annotated

from pydantic import BaseModel, Field, field_validator

from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.games.service import KINDS
from railtracks_engine.grid import Cell

MAX_CELLS = 400


class ActionRequest(BaseModel):
    do: str = Field(max_length=20)
    cells: list[Annotated[str, Field(max_length=3)]] = Field([], max_length=MAX_CELLS)
    turn: int = 0
    """In Railz!, how many tiles were down on the board that the player saw."""

    @field_validator("do")
    @classmethod
    def _known(cls, name: str) -> str:
        if not any(name in kind.actions for kind in KINDS.values()):
            raise ValueError("there is no such action")
        return name

    def action(self) -> GameAction:
        return GameAction(self.do, tuple(map(Cell.named, self.cells)), turn=self.turn)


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
