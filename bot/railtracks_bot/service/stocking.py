"""Keeps puzzles in stock, so that nobody waits for the generator."""

from railtracks_bot.play.installation import Play
from railtracks_bot.scheduler import RecurringJob
from railtracks_bot.store.puzzles import Series


def stocking(play: Play, *series: Series) -> RecurringJob:
    async def restock() -> None:
        for each in series:
            await play.pool.restock(each)

    return RecurringJob("Making puzzles", restock, 600, play.pool.drawn_on)
