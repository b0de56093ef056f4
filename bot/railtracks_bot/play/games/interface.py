"""What a kind of game must provide, and the values that pass between it and the front ends."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Generic, NamedTuple, TypeVar

from railtracks_bot.play.errors import RefusedError, StaleError
from railtracks_bot.play.puzzles.maker import PuzzleMaker
from railtracks_bot.play.puzzles.pool import Made
from railtracks_bot.store.games import GameRow, Mode, Outcome
from railtracks_bot.store.players import Settings
from railtracks_bot.store.puzzles import PuzzleRow
from railtracks_engine.grid import Cell
from railtracks_engine.messages import ENGLISH, Language, Text, tr

from .titles import title_of

LONGEST_GAP = timedelta(minutes=5)
"""What a pause between two actions can add to a game's time."""

State = TypeVar("State")
Json = dict[str, Any]


class GameAction(NamedTuple):
    """What a typed command, a button or a drag asks for. `name` is a key of `GameKind.actions`."""

    name: str
    cells: tuple[Cell, ...] = ()
    text: str = ""
    turn: int | None = None
    """How far the game had come on the board that the player was looking at."""
    version: int | None = None
    """The version of the game that it was meant for, if it makes sense on no other."""
    by_admin: bool = False
    """The player may manage the server that they are in."""
    language: Language = ENGLISH
    """Whose words `text` may use, beside English."""


class Progress(NamedTuple):
    """What is saved after an action."""

    state: Json
    outcome: Outcome | None
    points: int
    hints: int = 0


class GameKind(ABC, Generic[State]):
    """The rules of one game. It sees no database, no clock and no front end."""

    name: str
    """Stored with each puzzle."""
    command: str
    """The slash command that opens today's."""
    actions: Mapping[str, Callable[[State, GameAction], State]]
    """Each gives the next state, or raises an error whose message is fit for the player."""
    owners_actions: tuple[str, ...] = ()
    """On a shared board, those that belong to whoever opened it, and to admins."""
    outcome_at_close = Outcome.TIMED_OUT
    """Of a game that is unfinished at its `closes_at`.

    If it is `FINISHED`, a daily that has been played closes when its day ends, and keeps its score.
    """

    @abstractmethod
    async def make(self, level: str, maker: PuzzleMaker) -> Made:
        """A new puzzle."""

    @abstractmethod
    def load(self, puzzle: PuzzleRow, stored: Json, player: int, settings: Settings) -> State:
        """The game as that player has it. `stored` is from `progress` or `first_state`."""

    @abstractmethod
    def progress(self, puzzle: PuzzleRow, state: State) -> Progress: ...

    @abstractmethod
    def exported(self, puzzle: PuzzleRow, state: State, *, reveal: bool) -> tuple[Json, Json]:
        """The state and the puzzle for a player's export: without `reveal`, with no spoiler."""

    @abstractmethod
    def figures(self, game: "LoadedGame[State]") -> list[Text]:
        """How a finished game went, in a few words that spoil nothing."""

    def first_state(self) -> Json:
        """What is stored for a game that has just been opened.

        A kind whose scoring has changed keeps a number under `rules`: see `Daily.scale_of`.
        """
        return {}

    async def completed(self, puzzle: PuzzleRow) -> PuzzleRow:
        """With anything worked out that an earlier release did not store."""
        return puzzle

    async def apply(self, state: State, action: GameAction) -> State:
        if action.name not in self.actions:
            raise RefusedError(tr("That is not a move in this game."))
        return self.actions[action.name](state, action)


@dataclass(frozen=True)
class LoadedGame(Generic[State]):
    """A game as one of its players has it."""

    kind: GameKind[State]
    puzzle: PuzzleRow
    row: GameRow
    settings: Settings
    state: State
    player: int = 0
    """Their number in the game."""
    sealed: bool = False
    """It is in a race that is still open, so even its end shows no solution."""
    just_ended: bool = False

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def over(self) -> bool:
        return self.row.outcome is not None

    @property
    def title(self) -> Text:
        return title_of(self.puzzle, self.row.mode)

    def played_ms(self, now: datetime) -> int:
        gap = timedelta() if self.over else max(now - self.row.acted_at, timedelta())
        if self.row.mode != Mode.RACE:  # whose clock never stops
            gap = min(gap, LONGEST_GAP)
        return self.row.played_ms + gap // timedelta(milliseconds=1)

    async def after(self, action: GameAction, now: datetime) -> "LoadedGame[State]":
        """The next version, not yet saved. If nothing stored would change, the row stays."""
        if self.over:
            raise RefusedError(tr("{title} is over.", title=self.title))
        if action.version not in (None, self.row.version):
            raise StaleError(tr("The board had changed since, so that was not done."))
        state = await self.kind.apply(self.state, action)
        progress = self.kind.progress(self.puzzle, state)
        if progress.state == self.row.state:
            return replace(self, state=state)
        ends = progress.outcome is not None
        row = replace(
            self.row,
            **progress._asdict(),
            version=self.row.version + 1,
            acted_at=now,
            played_ms=self.played_ms(now),
            finished_at=now if ends else None,
        )
        return replace(self, row=row, state=state, just_ended=ends)


AnyGame = LoadedGame[Any]


def is_sealed(mode: str, closes_at: datetime | None, now: datetime) -> bool:
    return mode == Mode.RACE and closes_at is not None and now < closes_at
