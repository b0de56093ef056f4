"""One person's share of the process, and the jobs that are kept off its event loop."""

import asyncio
import json
from types import SimpleNamespace

import psutil
import pytest

from railtracks_bot.play import fairness as module
from railtracks_bot.play import privacy
from railtracks_bot.play.fairness import Fairness
from railtracks_bot.play.games.locks import PlayerLocks
from railtracks_bot.play.players import Visitor
from railtracks_engine.formats import puzzle_to_json
from tests.bot.fakes import typed
from tests.samples import BLANK, BLANK_SOLUTION
from tests.standin import BotProcess, StandIn


class Processor:
    """Time passes only when someone works or sleeps."""

    def __init__(self, monkeypatch, share):
        self.now, self.worked = 1000.0, 0.0
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: self.now))
        monkeypatch.setattr(module, "asyncio", SimpleNamespace(sleep=self.sleep))
        self.fairness = Fairness(share, lambda: self.worked)
        self.locks = PlayerLocks(self.fairness)

    async def sleep(self, seconds):
        self.now += seconds + 1e-9

    def work(self, seconds):
        self.now, self.worked = self.now + seconds, self.worked + seconds

    async def serve(self, person, cost):
        """How long they were kept waiting."""

        async def request(asked_at):
            async with self.locks.of(person):
                waited = self.now - asked_at
                self.work(cost)
                return waited

        return await self.fairness.metered(person, request(self.now))


@pytest.fixture
def processor(monkeypatch):
    return Processor(monkeypatch, share=0.1)


@pytest.mark.parametrize("cost", [0.002, 0.01, 0.05])
async def test_someone_who_never_stops_gets_their_share_and_others_do_not_wait(processor, cost):
    began, served, last_seen = processor.now, 0, 0
    while processor.now - began < 60:
        if processor.now - last_seen > 0.2:
            assert await processor.serve("Bo", 0.008) == 0
            last_seen = processor.now
        await processor.serve("Ann", cost)
        served += 1
    assert served * cost / 60 == pytest.approx(0.1, abs=0.005)


async def test_someone_who_is_alone_never_waits(processor):
    await processor.serve("Bo", 0)
    await processor.sleep(module.LATELY)
    assert [await processor.serve("Ann", 0.5) for _ in range(5)] == [0] * 5


async def test_one_very_slow_request_costs_only_the_longest_pause(processor):
    await processor.serve("Ann", 30)
    await processor.serve("Bo", 0)
    assert await processor.serve("Ann", 0) == pytest.approx(module.LONGEST_PAUSE)


async def test_nobody_pays_for_what_is_done_while_they_wait(processor):
    uploaded = asyncio.Event()
    waiting = asyncio.ensure_future(processor.fairness.metered("Bo", uploaded.wait()))
    await asyncio.sleep(0)
    await processor.serve("Ann", 1)
    uploaded.set()
    assert await waiting is True
    assert await processor.serve("Bo", 0) == 0 < await processor.serve("Ann", 0)


async def test_a_job_done_elsewhere_is_charged_to_whoever_asked_for_it(processor):
    async def job():
        processor.fairness.charge_served(0.1)

    async def request():
        await asyncio.create_task(job())

    await processor.fairness.metered("Ann", request())
    await processor.serve("Bo", 0)
    await job()  # such as a race's picture, which nobody asked for
    assert await processor.serve("Bo", 0) == 0
    assert await processor.serve("Ann", 0) == pytest.approx(0.8)


async def test_metered_work_can_fail_and_time_out():
    async def fails():
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0):
                await asyncio.Event().wait()
        raise KeyError("its own")

    with pytest.raises(KeyError, match="its own"):
        await Fairness().metered("Ann", fails())


async def test_an_export_read_in_pages_has_each_game_once(play, monkeypatch):
    monkeypatch.setattr(privacy, "_GAMES_AT_ONCE", 2)
    ann, opened = Visitor(1), []
    for level in ("easy", "medium", "hard", "railz"):
        opened.append((await play.opener.daily(ann, level)).id)
        assert [game["game_id"] for game in (await play.privacy.export(1))["games"]] == opened


async def test_someone_past_their_share_is_suggested_nothing(socket_server, monkeypatch):
    ann, bo = socket_server.discord.player(), socket_server.discord.player()
    monkeypatch.setattr(socket_server.play.fairness, "pause", lambda person: person == ann.id)
    assert (await ann.autocomplete("railtracks archive", date="yes")).choices == []
    (choice, *_) = (await bo.autocomplete("railtracks archive", date="yes")).choices
    assert choice["value"] == "2026-12-24"


@pytest.mark.slow
async def test_with_others_playing_every_short_job_is_done_by_a_worker():
    async with StandIn() as discord, BotProcess(discord) as bot:
        discord.answers.ack_seconds = 30
        ann, bo = discord.player().speaking("de"), discord.player()

        async def crowded(ask, *what, **options):
            await bo.command("railtracks help")
            return (await ask(*what, **options)).message

        def has_loaded_pillow(process):
            return any("_imaging" in mapped.path for mapped in process.memory_maps())

        await crowded(ann.command, "railtracks custom", puzzle=json.dumps(puzzle_to_json(BLANK)))
        assert "💡" in (await crowded(ann.command, "hint")).text
        assert "auf A5" in (await crowded(ann.command, "move", steps="A6 oben;" * 40)).text
        assert "„quer“" in (await crowded(ann.command, "move", steps="x A1;" * 50 + "quer")).text
        won = await crowded(ann.command, "path", steps=typed(BLANK_SOLUTION))
        assert won.uploads[0].data.startswith(b"GIF")
        walk = next(name for name in won.custom_ids if name.startswith("walk"))
        for shown in [
            await crowded(ann.press, won, walk),
            await crowded(ann.command, "railtracks stats"),
            await crowded(ann.command, "railz today"),
        ]:
            assert shown.uploads[0].data.startswith(b"\x89PNG")
        assert any(map(has_loaded_pillow, psutil.Process(bot.pid).children()))
        assert await bot.stop() == 0
        assert "Traceback" not in bot.log and discord.violations == []
