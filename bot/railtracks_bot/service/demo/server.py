"""The demo's server: who is in it, and what a newcomer is told."""

import asyncio
import logging
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import discord
import simcord

from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.daily.poster import Poster
from railtracks_bot.config import Config, HostError
from railtracks_bot.play.installation import Play
from railtracks_bot.service.background import background
from railtracks_bot.service.browser_board import activity_of, browser_board
from railtracks_bot.service.signals import stop_requested
from railtracks_bot.web.activity.routes import Activity, sdk_is_bundled

from .activity import HOST_PATH, SimulatedDiscord, host_routes
from .clock import DemoClock
from .sample import Habits, Regular, SampleWeek, week_before
from .simulator.internals import showing, simulating
from .simulator.narrator import Narrator, dismiss_private_messages

_YOU, _FRIEND = "You", "A friend"
_CASUAL = "Dara Emil Fen Gita Hugo Ines Joel Kira Luc Mira Noor Otto Priya"
_MEMBERS = {
    _YOU: Habits(hour=8, keenness=1, slowness=1.1),
    _FRIEND: Habits(hour=19, keenness=0.7, slowness=1),
    "Ada (sample)": Habits(hour=6, keenness=1, slowness=0.7),
    "Bruno (sample)": Habits(hour=12, keenness=0.6, slowness=1.6),
    "Chiyo (sample)": Habits(hour=21, keenness=0.9, slowness=0.6),
    **{
        f"{name} (sample)": Habits(hour=7 + at, keenness=0.2 + at % 4 / 10, slowness=1.3)
        for at, name in enumerate(_CASUAL.split())
    },
}
_TOPIC = "A simulated Discord, with sample data"
_BEGINNING = "**Sample data begins here.** A script played this week, for every member."
_WELCOME = (
    "**Everything above is sample data**, played by a script. From here on, it is you.\n"
    "Start the race or the challenge, join the shared board, or type `/railtracks today hard`, "
    "`/leaderboard` or `/railtracks-admin report`. "
    "To be the other member, change **Viewing as**."
)

_ACTIVITY = "To drag as you would inside Discord, [open the Activity]({})."
_NO_ACTIVITY = "To see the Activity too, run `make activity` and start again."


@asynccontextmanager
async def demo_page(port: int | None = None) -> AsyncIterator[simcord.Preview]:
    """Nothing is kept: the database is a temporary file."""
    clock = DemoClock()
    now = clock()
    clock.held_at = week_before(now)
    with tempfile.TemporaryDirectory(prefix="railtracks-demo-") as folder:
        async with Play.open(str(Path(folder) / "railtracks.db"), clock) as play:
            bot = Bot(play, shard_count=1)
            async with simulating(bot, clock) as env:
                server = env.create_guild("Puzzle Club")
                channel = server.create_text_channel("puzzles", topic=_TOPIC)
                members = _members(env, server)
                regulars = [Regular(members[name], habits) for name, habits in _MEMBERS.items()]
                await env.settle()
                narrator, poster = Narrator(env, channel), Poster(bot)
                narrator.say(_BEGINNING)
                await SampleWeek(bot, poster, clock, channel, regulars).play(now)
                clock.held_at = None
                dismiss_private_messages(env, channel)
                viewers = [members[_YOU], members[_FRIEND]]
                config = Config(web_port=0)
                activity = _activity(bot, viewers, server.id, channel.id)
                async with browser_board(bot, config, activity) as site, background(bot, poster):
                    offer = _ACTIVITY.format(site.url + HOST_PATH) if activity else _NO_ACTIVITY
                    narrator.say(f"{_WELCOME}\n{offer}")
                    async with showing(env, channel, viewers, narrator, port) as page:
                        yield page


def _activity(
    bot: Bot, viewers: list[simcord.MemberActor], server_id: int, channel_id: int
) -> Activity | None:
    if not sdk_is_bundled():
        return None
    members = {member.name: member.id for member in viewers}
    discord = SimulatedDiscord(members, server_id, channel_id)
    return activity_of(bot, discord, host_routes(members, discord.authorize))


def _members(env: simcord.Env, server: simcord.GuildHandle) -> dict[str, simcord.MemberActor]:
    admins = server.create_role("Admin", permissions=discord.Permissions.all())
    server.create_role("Puzzlers", mentionable=True)
    return {
        name: server.add_member(env.create_user(name), roles=[admins] if name == _YOU else [])
        for name in _MEMBERS
    }


async def demo(port: int | None, *, open_browser: bool) -> None:
    stop = stop_requested()
    # The usual notes of a start would offer a second address, which is not the demo's.
    logging.getLogger("railtracks_bot").setLevel(logging.WARNING)
    print("Playing a sample week, and making today's puzzles ...", flush=True)
    try:
        async with demo_page(port) as page:
            print(f"Play at {page.url}\nTry /railtracks today hard. Ctrl+C stops.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            await stop.wait()
    except (OSError, simcord.SetupError) as fault:
        raise HostError(f"The demo cannot start: {fault}") from None
