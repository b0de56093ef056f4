"""The same bot, scheduler and database, in a simulated Discord that runs in the browser."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from datetime import time
from pathlib import Path
from typing import Any

import discord
import simcord

from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.daily.poster import Poster
from railtracks_bot.config import Config, HostError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.puzzles.worker import PuzzleWorker

from .background import background
from .chores import Chore, doing
from .demo_typing import TypedCommands
from .signals import stop_requested


class _DemoWorker(PuzzleWorker):
    """simcord knows how to wait for a handler's thread, but not for another process."""

    async def _await(self, job: Future[Any]) -> Any:
        return await asyncio.to_thread(job.result)


@asynccontextmanager
async def demo_page(port: int | None = None) -> AsyncIterator[simcord.Preview]:
    """Nothing is kept: the database is a temporary file."""
    config = Config.model_construct(web_port=0)
    with tempfile.TemporaryDirectory(prefix="railtracks-demo-") as folder:
        place = str(Path(folder) / "railtracks.db")
        async with Play.open(place, worker=_DemoWorker()) as play:
            bot = Bot(play, shard_count=1)
            async with simcord.run(bot, settle_timeout=60) as env:
                env.backend.bot_user.name = "Rail Tracks"
                server = env.create_guild("Puzzle Club")
                channel = server.create_text_channel("puzzles")
                admins = server.create_role("Admin", permissions=discord.Permissions.all())
                you = server.add_member(env.create_user("You"), roles=[admins])
                friend = server.add_member(env.create_user("A friend"))
                await play.setups.set_up(
                    server.id, channel.id, post_time=time(0), extras={"railz": True}
                )
                poster = Poster(bot)
                await poster.tick()
                await poster.settle()
                viewers = [you, friend]
                async with (
                    background(bot, poster, config, web=True),
                    env.preview(channel, viewers=viewers, layout="channel", port=port) as page,
                    doing(_keeping_up(env, page, TypedCommands(bot, channel, viewers))),
                ):
                    yield page


def _keeping_up(env: simcord.Env, page: simcord.Preview, typed: TypedCommands) -> Chore:
    """The page shows what happens in the background only when told to."""

    async def show() -> None:
        with suppress(simcord.SetupError):  # it overlapped a tap: try at the next tick
            ran, requests = await typed.run_new(), env.http_requests
            seen = len(requests)
            if ran or any(each.method == "PATCH" or "/channels/" in each.path for each in requests):
                await page.refresh()
            del requests[:seen]

    return Chore("Refreshing the page", show, 0.25)


async def demo(port: int | None, *, open_browser: bool) -> None:
    stop = stop_requested()
    print("Making today's puzzles ...", flush=True)
    try:
        async with demo_page(port) as page:
            print(f"Play at {page.url}\nTry /railtracks today hard. Ctrl+C stops.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            await stop.wait()
    except (OSError, simcord.SetupError) as fault:
        raise HostError(f"The demo cannot start: {fault}") from None
