"""What follows from a save. It shares the save's transaction, so that a crash cannot part them."""

from dataclasses import replace
from datetime import datetime

from railtracks_bot.play.schedule.public import EDIT_AFTER, refresh_race
from railtracks_bot.play.scoring.ranking import rank, schedules_of
from railtracks_bot.store import games, players, races, shared_boards
from railtracks_bot.store import public_messages as public
from railtracks_bot.store.database import Connection
from railtracks_bot.store.games import GameRow, Mode, Outcome
from railtracks_bot.store.puzzles import PuzzleRow, Series


def has_effects(row: GameRow) -> bool:
    return row.outcome is not None or row.mode == Mode.SHARED


async def save_with_effects(
    db: Connection, row: GameRow, puzzle: PuzzleRow, mover: int | None, now: datetime
) -> GameRow | None:
    """Gives the row as it was stored, or None if another save came first."""
    day = puzzle.day if puzzle.series is Series.DAILY else None
    if day and row.owner_id:
        await players.lock(db, row.owner_id)
    if not await games.save(db, row):
        return None
    if row.mode == Mode.SHARED:
        await shared_boards.note_move(db, row.id, mover)
        await public.ask_refresh(db, public.MessageKind.BOARD, row.id, now + EDIT_AFTER)
    elif moves_standings(row) and (race := await races.by_id(db, row.race_id or 0)):
        await refresh_race(db, race, now)
    elif day and row.owner_id:
        ranked = await rank(db, row, day, puzzle.name, await schedules_of(db, row.owner_id, row))
        await public.ask_refresh(db, public.MessageKind.CARD, day.toordinal(), now, row.owner_id)
        return replace(row, ranked=ranked)
    return row


def moves_standings(row: GameRow) -> bool:
    """Entrants who run out of time are shown all together, when the race closes."""
    return row.race_id is not None and row.outcome in (Outcome.FINISHED, Outcome.GAVE_UP)
