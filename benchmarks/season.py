"""Thirteen weeks of a server of 60, played through the real service: who gets a podium?

With `--channel`, it also prints each day's post as it was left.
"""

import asyncio
import sys
import tempfile
from collections import Counter
from datetime import time, timedelta
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from yarl import URL

from railtracks_bot.play.dailies import LEVELS
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.standings import Period
from tests.bot.fakes import MovedClock, act, finish
from tests.bot.socket_server import SocketServer
from tests.standin import StandIn

WEEKS, SEED = 13, 1
NAMES = """
    Ada Bram Cleo Dev Elif Finn Gus Hana Ivo Jun Kofi Lena Mateo Nia Omar Pia Quinn Rosa Sven Tara
    Uma Vik Wren Ximena Yusuf Zoë Abel Bea Cyrus Dana Emil Faye Gita Hugo Ines Joel Kira Luc Mira
    Noor Otto Priya Rafa Sana Theo Una Vera Wim Yara Zed Anouk Boris Carys Dmitri Esme Farid Greta
    Hiro Imani Jonas
"""


class Habit(NamedTuple):
    kind: str
    levels: int
    plays: float
    """The chance of playing on a day. The next two are for each puzzle, and each day played."""
    hints: float
    sprints: float
    seconds: int
    """A usual time in the sprint."""


def habits(rng: Random) -> list[Habit]:
    cheats = [Habit("cheat", 4, 1, 0, 1, 15)] * 2
    keen = [Habit("keen", 4, 0.9, 0.1, 0.5, rng.randrange(50, 120)) for _ in range(10)]
    ordinary = [
        Habit(
            "ordinary", rng.randint(1, 3), rng.uniform(0.2, 0.8), 0.25, 0.1, rng.randrange(90, 300)
        )
        for _ in range(48)
    ]
    return cheats + keen + ordinary


async def play_a_day(play: Play, visitor: Visitor, habit: Habit, rng: Random) -> None:
    for level in LEVELS[: habit.levels]:
        game = await play.opener.daily(visitor, level)
        if rng.random() < habit.hints:
            await act(play, visitor, "hint", which=game.id)
        play.clock.advance(seconds=habit.seconds * rng.uniform(0.5, 1.5))
        await finish(play, visitor, game.id)
    if rng.random() < habit.sprints:
        race = await play.races.sprint(visitor.server_id, game.puzzle.day)
        game = await play.races.start(visitor, race.id)
        play.clock.advance(seconds=habit.seconds * rng.uniform(0.7, 1.4))
        await finish(play, visitor, game.id)


async def run_season(server: SocketServer) -> None:
    rng, play, clock = Random(SEED), server.play, server.clock
    guild, _ = await server.server()
    await play.setups.set_up(guild.id, guild.channel.id, post_time=time(0))
    visitors = [Visitor(n, guild.id, name) for n, name in enumerate(NAMES.split(), 1)]
    members = dict(zip(visitors, habits(rng), strict=True))
    start, in_division, overall, sizes = clock(), set(), set(), []
    for day in range(7 * WEEKS + 1):
        clock.now = start + timedelta(days=day)
        await server.tick()
        await server.tick(hours=3)
        if day and day % 7 == 0:
            sunday = clock().date() - timedelta(days=1)
            overall |= {
                row.user_id for row in await play.standings.podium(guild.id, Period.WEEK, sunday)
            }
            lowest = await play.league.division(guild.id, last_week=True)
            for number in range(1, lowest.out_of + 1 if lowest else 0):
                rows = (await play.league.division(guild.id, number=number, last_week=True)).rows
                in_division |= {row.user_id for row in rows if row.rank <= 3 and row.score.points}
                sizes.append(len(rows))
        for visitor in rng.sample(visitors, len(visitors)) if day < 7 * WEEKS else ():
            if rng.random() < members[visitor].plays:
                await play_a_day(play, visitor, members[visitor], rng)
    if "--channel" in sys.argv:
        print(*(message.latest.text for message in guild.channel.messages), sep="\n\n", end="\n\n")
    for title, users in (("the week's one table", overall), ("a division", in_division)):
        kinds = Counter(habit.kind for each, habit in members.items() if each.user_id in users)
        print(f"In the first three of {title}: {len(users)} of {len(members)}, {dict(kinds)}")
    print(f"Divisions by size: {dict(sorted(Counter(sizes).items()))}")


async def measure() -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(rate_limit=10_000) as discord:
            gateway = "discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY"
            with (
                patch("discord.http.Route.BASE", discord.api_url),
                patch(gateway, URL(discord.gateway_url)),
            ):
                server = SocketServer(
                    discord, f"{folder}/season.db", MovedClock("2027-01-04T00:00Z")
                )
                await server.start()
                await run_season(server)
                await server.stop()


def main() -> None:
    asyncio.run(measure())


if __name__ == "__main__":
    main()
