"""What the page may send."""

from datetime import date
from typing import Annotated, Any

from aiohttp import web
from pydantic import BaseModel, Field, field_validator

from railtracks_bot.locales import language_for
from railtracks_bot.play.costs import extra_cost
from railtracks_bot.play.games.service import KINDS
from railtracks_engine.messages import ENGLISH, Language

MAX_CELLS = 400
MAX_MARKS = 600
_LANGUAGES_READ = 8

Id = Annotated[int, Field(ge=0, lt=2**31)]
Name = Annotated[str, Field(max_length=20)]
Marks = Annotated[frozenset[Annotated[str, Field(max_length=8)]], Field(max_length=MAX_MARKS)]
"""See marks.py."""


class Change(BaseModel):
    adds: Marks
    removes: Marks


class ActionRequest(BaseModel):
    do: Name
    cells: list[Annotated[str, Field(max_length=3)]] = Field([], max_length=MAX_CELLS)
    turn: int = 0
    """In Railz!, how many tiles were down on the board that the player saw."""
    change: Change | None = None
    """What the player saw it do. It is refused if it would now do anything else."""
    board: Marks | None = None
    """The board that it was meant for. It is refused on any other."""
    clock: Id | None = None
    """The game's clock on the player's device when they acted, in milliseconds."""

    @field_validator("do")
    @classmethod
    def _known(cls, name: str) -> str:
        if not any(name in kind.actions for kind in KINDS.values()):
            raise ValueError("there is no such action")
        return name

    @property
    def extra_cost(self) -> int:
        return extra_cost(self.do, cells=len(self.cells))


class PlayerRequest(BaseModel):
    action: ActionRequest
    tab: str = Field(pattern=r"^[A-Za-z0-9]{1,32}$")
    number: int = Field(ge=0, lt=2**31)
    """With `tab`, names the request, so that one sent twice applies once."""


class WhichGame(BaseModel):
    game: Id | None = None
    """Without it, the game that the link was made for."""


class MonthRequest(BaseModel):
    month: str = Field(pattern=r"^2[0-9]{3}-(0[1-9]|1[0-2])$")


class Choice(BaseModel):
    """A puzzle: a lesson, one that was entered, practice, or else a day's."""

    lesson: Name | None = None
    puzzle: dict[str, Any] | None = None
    practice: Name | None = None
    size: Id | None = None
    level: Name = ""
    day: date | None = None


class PlayerChoice(Choice):
    race: Id | None = None
    shared: Id | None = None


class GuestRequest(Choice):
    saved: str = ""
    action: ActionRequest | None = None
    auto_cross: bool = Field(False, alias="autoCross")


class PuzzleRequest(BaseModel):
    puzzle: dict[str, Any]


class SettingsRequest(BaseModel):
    auto_cross: bool | None = Field(None, alias="autoCross")
    language: Name | None = None
    """A code, or empty to follow the player's Discord."""


def language_of(request: web.Request) -> Language:
    """The first of the request's languages that the bot speaks."""
    for entry in request.headers.get("Accept-Language", "").split(",")[:_LANGUAGES_READ]:
        tag = entry.partition(";")[0].strip()
        if (language := language_for(tag)) is not ENGLISH or tag.partition("-")[0] == "en":
            return language
    return ENGLISH
