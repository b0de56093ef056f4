"""The workers, with real processes."""

import asyncio
import json
import os
from concurrent.futures import Future
from contextlib import closing

import psutil
import pytest
from pebble import ProcessPool

from railtracks_bot import alerts
from railtracks_bot.play.errors import BusyError, RefusedError
from railtracks_bot.play.jobs import MOST_WAITING, Jobs, Worker
from railtracks_bot.play.puzzles.maker import PuzzleMaker
from railtracks_engine.errors import PuzzleError
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.messages import Message
from railtracks_engine.puzzle import Level
from tests.bot.fakes import typed
from tests.hosting import jobs as sample
from tests.hosting.waiting import until
from tests.samples import BLANK, BLANK_SOLUTION
from tests.standin import BotProcess


@pytest.fixture
def jobs():
    with Jobs.in_processes() as jobs:
        yield jobs


async def occupy(run, gate, **owner):
    """Starts a job that runs until `gate` exists. Gives its task and its process."""
    task = asyncio.create_task(run(sample.wait_for, gate, **owner))
    file = gate.with_suffix(".pid")
    pid = await until(lambda: file.exists() and file.read_text())
    return task, psutil.Process(int(pid))


async def test_puzzles_made_at_once_differ_and_solve(jobs):
    maker = PuzzleMaker(jobs)
    (first, solution), (second, _) = await asyncio.gather(*map(maker.make, [Level.EASY] * 2))
    assert first != second and await maker.solve(first, owner=1) == solution


async def test_a_player_has_one_long_job_and_short_ones_do_not_wait_for_it(jobs, tmp_path):
    first, _ = await occupy(jobs.run_long, tmp_path / "gate", owner=1)
    with pytest.raises(BusyError, match="your last request"):
        await jobs.run_long(abs, -1, owner=1)
    assert await jobs.run(abs, -2) == 2
    (tmp_path / "gate").touch()
    assert await first == "done"


async def test_a_full_line_of_players_leaves_room_for_restocking(jobs, tmp_path):
    first, _ = await occupy(jobs.run_long, tmp_path / "gate")
    players = [jobs.run_long(abs, number, owner=number) for number in range(MOST_WAITING + 1)]
    rest = asyncio.gather(*players, jobs.run_long(abs, -99), return_exceptions=True)
    await asyncio.sleep(0)
    (tmp_path / "gate").touch()
    *served, refused, stocked = await rest
    assert served == list(range(MOST_WAITING)) and isinstance(refused, BusyError)
    assert (stocked, await first) == (99, "done")


async def test_a_refusal_is_remembered(jobs, tmp_path):
    runs = tmp_path / "runs"
    for owner in range(3):
        with pytest.raises(PuzzleError, match="It is wrong") as refusal:
            await jobs.run_long(sample.refuse, runs, owner=owner)
        assert isinstance(refusal.value.message, Message)
    assert runs.read_text() == "It\n"


async def test_one_caller_giving_up_costs_the_next_nothing(jobs, tmp_path):
    impatient, _ = await occupy(jobs.run_long, tmp_path / "never", owner=1)
    patient = asyncio.create_task(jobs.run_long(abs, -2, owner=2))
    impatient.cancel()
    assert await patient == 2


async def test_an_idle_worker_that_was_killed_is_replaced(jobs):
    process = psutil.Process(await jobs.run(os.getpid))
    process.kill()
    assert await jobs.run(len, bytes(2_000_000)) == 2_000_000
    assert await jobs.run(os.getpid) != process.pid


async def test_a_job_that_the_pool_loses_as_it_breaks_is_run_again(monkeypatch):
    def lose(pool, *_):
        monkeypatch.undo()
        process.kill()
        return Future()

    with closing(Worker("worker", deadline=20)) as worker:
        process = psutil.Process(await worker.run(os.getpid))
        monkeypatch.setattr(ProcessPool, "schedule", lose)
        assert await worker.run(len, "ab") == 2


@pytest.mark.slow
@pytest.mark.parametrize("size", [1, 2_000_000])  # The second is more than a pipe holds.
async def test_a_stopped_worker_costs_one_job(size):
    with closing(Worker("worker", deadline=5)) as worker:
        process = psutil.Process(await worker.run(os.getpid))
        process.suspend()
        with pytest.raises(RefusedError, match="too long"):
            await worker.run(len, bytes(size))
        assert await worker.run(os.getpid) != process.pid and not process.is_running()


async def test_a_worker_that_keeps_failing_is_an_alert_until_it_works(jobs):
    with pytest.raises(BusyError, match="could not work that out"):
        await jobs.run_long(os._exit, 1)
    for _ in range(2):
        assert "puzzle worker" not in alerts.current()
        with pytest.raises(ZeroDivisionError):
            await jobs.run_long(divmod, 1, 0)
    assert "keeps failing: ZeroDivisionError" in alerts.current()["puzzle worker"]
    await jobs.run_long(abs, 1)
    assert "puzzle worker" not in alerts.current()


@pytest.mark.slow
async def test_the_real_bot_can_send_each_kind_of_job_to_a_worker(discord):
    async def shown(*command, **options):
        return (await ann.command(*command, **options)).message

    def has_loaded_pillow(process):
        return any("_imaging" in mapped.path for mapped in process.memory_maps())

    async with BotProcess(discord) as bot:
        discord.answers.ack_seconds = 30
        ann = discord.player().speaking("de")
        await shown("railtracks custom", puzzle=json.dumps(puzzle_to_json(BLANK)))
        assert "💡" in (await shown("hint")).text
        assert "auf A5" in (await shown("move", steps="A6 oben;" * 40)).text
        assert "„quer“" in (await shown("move", steps="x A1;" * 50 + "quer")).text
        assert (await shown("path", steps=typed(BLANK_SOLUTION))).uploads[0].data.startswith(b"GIF")
        for command in ("railtracks stats", "railz today"):
            assert (await shown(command)).uploads[0].data.startswith(b"\x89PNG")
        assert any(map(has_loaded_pillow, psutil.Process(bot.pid).children()))
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log and discord.violations == []
