"""The browser game alone."""

from railtracks_bot.config import Config
from railtracks_bot.play.installation import Play
from railtracks_bot.play.jobs import Jobs
from railtracks_bot.scheduler import scheduled
from railtracks_bot.store.puzzles import Series
from railtracks_bot.web.server import serving

from . import health
from .backups.starting import prepare_database
from .signals import stop_requested
from .stocking import stocking


async def serve_guests(config: Config) -> None:
    stop = stop_requested()
    await prepare_database(config)
    with Jobs.in_processes() as jobs:
        async with (
            Play.open(config.database, jobs=jobs) as play,
            serving(
                play, config, guests=True, routes=[health.route(health.faults_of_process)]
            ) as site,
            scheduled(stocking(play, Series.GUEST)),
        ):
            print(f"Play at {site.url}/\nCtrl+C stops.", flush=True)
            await stop.wait()
