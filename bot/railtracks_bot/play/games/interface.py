"""What a kind of game must provide, and the values that pass between it and the front ends."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Generic, NamedTuple, TypeVar

from railtracks_bot.play.errors import RefusedError, StaleError
from railtracks_bot.play.jobs import Jobs
from railtracks_bot.store.games import GameRow, Mode, Outcome
from railtracks_bot.store.puzzles import PuzzleRow
from railtracks_bot.store.settings import Settings
from railtracks_engine.errors import MoveError
from railtracks_engine.grid import Cell
from railtracks_engine.messages import ENGLISH, Language, Text, tr

from .titles import title_of

LONGEST_GAP = timedelta(minutes=5)
"""What a pause between two actions can add to a game's time."""
_MILLISECOND = timedelta(milliseconds=1)

State = TypeVar("State")
Json = dict[str, Any]


class Seen(NamedTuple):
    """The board that a player was looking at."""

    game_id: int
    version: int


class GameAction(NamedTuple):
    """What a typed command, a button or a drag asks for. `name` is a key of `GameKind.actions`."""

    name: str
    cells: tuple[Cell, ...] = ()
    text: str = ""
    turn: int | None = None
    """In Railz!, how many tiles were down on the board that the player was looking at."""
    seen: Seen | None = None
    """On a shared board, an action cannot undo what partners have done since this."""
    fits: Callable[[Any, Any], bool] | None = None
    """Given the states before and after, says whether it did what its player saw it do."""
    clock_ms: int | None = None
    """The game's clock on the player's device when they acted, for a move that may arrive late."""
    by_admin: bool = False
    """The player may manage the server that they are in."""
    language: Language = ENGLISH
    """Whose words `text` may use, beside English."""


class Occasion(NamedTuple):
    """When an action is applied."""

    version: int
    """The version that it will be saved as."""
    seen: int
    """The latest version that its player is known to have seen."""
    clock_ms: int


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

    @abstractmethod
    def summary(self, state: State) -> Text:
        """How far an unfinished game has come, to tell it from others with the same title."""

    def first_state(self) -> Json:
        """What is stored for a game that has just been opened.

        A kind whose scoring has changed keeps a number under `rules`: see `Daily.scale_of`.
        """
        return {}

    async def apply(
        self, state: State, action: GameAction, occasion: Occasion, jobs: Jobs
    ) -> State:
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
    in_front: bool = True
    """It is the game that the player touched last."""
    has_won: bool = True
    """The player has won a game of this kind, and so needs no reminder of the rules."""

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def over(self) -> bool:
        return self.row.outcome is not None

    @property
    def title(self) -> Text:
        return title_of(self.puzzle, self.row.mode)

    @property
    def clock_runs(self) -> bool:
        return not self.over and (self.in_front or not pauses(self.row))

    def played_ms(self, now: datetime) -> int:
        return clock_of(self.row, now) if self.clock_runs else self.row.played_ms

    async def after(self, action: GameAction, now: datetime, jobs: Jobs) -> "LoadedGame[State]":
        """The next version, not yet saved. If nothing stored would change, the row stays."""
        if self.over:
            raise RefusedError(tr("{title} is over.", title=self.title))
        played_ms = moved_at = self.played_ms(now)
        if action.clock_ms is not None and self.row.mode == Mode.RACE:
            moved_at = min(action.clock_ms, played_ms)
        elif action.clock_ms is not None:
            latest = self.row.played_ms + LONGEST_GAP // _MILLISECOND
            played_ms = moved_at = max(self.row.played_ms, min(action.clock_ms, latest))
        state = await self._applied(action, moved_at, jobs)
        progress = self.kind.progress(self.puzzle, state)
        if progress.state == self.row.state:
            return replace(self, state=state)
        ends = progress.outcome is not None
        row = replace(
            self.row,
            **progress._asdict(),
            version=self.row.version + 1,
            acted_at=now,
            played_ms=played_ms,
            finished_at=now if ends else None,
        )
        return replace(self, row=row, state=state, just_ended=ends)

    async def _applied(self, action: GameAction, clock_ms: int, jobs: Jobs) -> State:
        version, seen = self.row.version, 0
        if action.fits:  # It names each mark that it changes, so its player has seen them.
            seen = version
        elif action.seen and action.seen.game_id == self.id:
            seen = action.seen.version
        occasion = Occasion(version + 1, seen, clock_ms)
        try:
            state = await self.kind.apply(self.state, action, occasion, jobs)
        except MoveError as refusal:
            if action.fits:  # It worked on the board that its player saw.
                raise StaleError(refusal.message) from None
            raise
        if action.fits and not action.fits(self.state, state):
            raise StaleError(tr("The board had changed since, so that was not done."))
        return state


AnyGame = LoadedGame[Any]


def pauses(row: GameRow) -> bool:
    """Whether its clock stops while its player is in another game."""
    return row.mode in (Mode.SOLO, Mode.REPLAY)


def clock_of(row: GameRow, now: datetime) -> int:
    """Milliseconds played, if the clock has been running. A race counts a pause in full."""
    gap = max(now - row.acted_at, timedelta())
    return row.played_ms + (gap if row.mode == Mode.RACE else min(gap, LONGEST_GAP)) // _MILLISECOND
