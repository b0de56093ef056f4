"""Challenges: races on a puzzle that a member has entered or finished, set for the others."""

from dataclasses import dataclass, replace

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.games.opener import Opener
from railtracks_bot.play.games.service import Games
from railtracks_bot.play.games.tracks import TRACKS
from railtracks_bot.play.players import Players, Visitor
from railtracks_bot.play.puzzles.bodies import made_of, puzzle_of
from railtracks_bot.play.schedule.days import OUTSIDE, Clock
from railtracks_bot.store import public_messages, puzzles, races
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.games import Mode, Outcome
from railtracks_bot.store.members import listed_names
from railtracks_bot.store.outbox import Item
from railtracks_bot.store.public_messages import MessageKind
from railtracks_bot.store.puzzles import Series
from railtracks_bot.store.races import CHALLENGE, Race
from railtracks_engine.messages import tr

from .races import LONGEST, check_room, members_races


def offers_challenge(visitor: Visitor, game: AnyGame) -> bool:
    """Whether the game's result has a Challenge button."""
    is_own_choice = game.puzzle.series in (Series.CUSTOM, Series.PRACTICE)
    return visitor.server_id != OUTSIDE and game.over and is_own_choice and _can_be_set(game)


@dataclass(frozen=True)
class Challenges:
    database: Database
    clock: Clock
    players: Players
    games: Games
    opener: Opener

    async def open(self, visitor: Visitor, game_id: int, announce_in: int | None = None) -> Race:
        """Sets the puzzle of one of the visitor's games. The outbox posts it to `announce_in`."""
        game, user_id = await self.games.load(visitor, game_id), visitor.user_id
        if not _can_be_set(game):
            raise RefusedError(tr("A challenge needs a puzzle that you have entered or finished."))
        puzzle = puzzle_of(game.puzzle)[0]
        # The close shows the solution to everyone, so this refuses a puzzle that can still score.
        body, mark = made_of(puzzle, await self.opener.checked_solution(puzzle, user_id))
        now = self.clock()
        async with self.database.write() as db:
            others = await members_races(db, visitor.server_id, now)
            if body in await _puzzles_set(db, others):
                raise RefusedError(tr("That challenge is open here already."))
            await check_room(db, others, user_id)
            # It gets a copy, because a player has one game of each stored puzzle.
            copy = await puzzles.add(
                db, TRACKS.name, Series.RACE, CHALLENGE, body, fingerprint=mark
            )
            race = Race(
                0, visitor.server_id, CHALLENGE, now, now + LONGEST, user_id, puzzle_id=copy
            )
            race = replace(race, id=await races.add(db, race))
            if announce_in:
                item = Item(MessageKind.RACE, race.id, race.server_id)
                await public_messages.announce(db, item, announce_in, now)
        return race

    async def setter_name(self, race: Race) -> str | None:
        """None if they are hidden, removed or forgotten."""
        if race.setter_id is None:
            return None
        async with self.database.read() as db:
            return (await listed_names(db, race.server_id, [race.setter_id])).get(race.setter_id)


def _can_be_set(game: AnyGame) -> bool:
    is_known = game.puzzle.series is Series.CUSTOM or game.row.outcome == Outcome.FINISHED
    return game.kind is TRACKS and game.row.mode in (Mode.SOLO, Mode.REPLAY) and is_known


async def _puzzles_set(db: Connection, open_races: list[Race]) -> list[object]:
    stored = [await puzzles.by_id(db, r.puzzle_id or 0) for r in open_races if r.is_challenge]
    return [puzzle.body for puzzle in stored if puzzle]
