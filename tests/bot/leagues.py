"""Short ways to a server that has a league."""

from datetime import timedelta

from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.standings import OVERALL, Period
from railtracks_bot.store import members, players, scores
from railtracks_bot.store.games import GameRow, Mode
from railtracks_bot.store.scores import Table


async def credit(play, server_id, day, points):
    """Gives each `Visitor` so many points on that day, as solves would, but without the games."""
    now = play.clock()
    tables = [Table(server_id, period.key(day), OVERALL) for period in Period]
    async with play.database.write() as db:
        for visitor, count in points.items():
            await players.lock(db, visitor.user_id)
            await members.save_member(db, server_id, visitor.user_id, visitor.name)
            game = GameRow(
                0, 0, Mode.SOLO, visitor.user_id, server_id, now, now, finished_at=now, points=count
            )
            await scores.add(db, tables, game)


async def start_league(play, server_id, count=16, *first, name="Rider"):
    """Last week's points put the members, whom it returns, in order. `first` are the best."""
    others = [Visitor(n, server_id, f"{name} {n:02}") for n in range(len(first) + 1, count + 1)]
    everyone = [*(Visitor(each.id, server_id, each.user.name) for each in first), *others]
    today = await play.days.today(server_id)
    sunday = today - timedelta(today.isoweekday())
    await credit(play, server_id, sunday, {v: 10 * (count - n) for n, v in enumerate(everyone)})
    await play.league.settle_due()
    return everyone
