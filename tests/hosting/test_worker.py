"""The worker, with real processes."""

import asyncio
import os
from contextlib import closing

import psutil
import pytest

from railtracks_bot import alerts
from railtracks_bot.play.errors import BusyError, RefusedError
from railtracks_bot.play.puzzles.maker import MAX_WAITING, PuzzleMaker
from railtracks_engine.errors import PuzzleError
from railtracks_engine.messages import Message
from railtracks_engine.puzzle import Level
from tests.hosting import jobs
from tests.hosting.waiting import until


@pytest.fixture
def worker():
    with closing(PuzzleMaker()) as worker:
        yield worker


async def occupy(worker, gate, owner=None):
    """Starts a job that runs until `gate` exists. Gives its task and its process."""
    task = asyncio.create_task(worker.run(jobs.wait_for, gate, owner=owner))
    file = gate.with_suffix(".pid")
    pid = await until(lambda: file.exists() and file.read_text())
    return task, psutil.Process(int(pid))


async def test_puzzles_made_at_once_differ_and_solve(worker):
    (first, solution), (second, _) = await asyncio.gather(*map(worker.make, [Level.EASY] * 2))
    assert first != second and await worker.solve(first, owner=1) == solution


async def test_players_and_restocking_take_turns(worker, tmp_path):
    gate, order = tmp_path / "gate", tmp_path / "order"
    first, _ = await occupy(worker, gate, owner=1)
    wanted = [("stock1", None), ("stock2", None), ("stock3", None), ("bo", 2), ("cy", 3)]
    rest = asyncio.gather(*(worker.run(jobs.note, order, word, owner=who) for word, who in wanted))
    with pytest.raises(BusyError, match="your last request") as refusal:
        await worker.run(jobs.note, order, "more", owner=1)
    assert isinstance(refusal.value.message, Message)
    gate.touch()
    await asyncio.gather(first, rest)
    assert order.read_text().split() == ["stock1", "bo", "stock2", "cy", "stock3"]


async def test_a_full_line_of_players_leaves_room_for_restocking(worker, tmp_path):
    first, _ = await occupy(worker, tmp_path / "gate")
    players = [worker.run(abs, number, owner=number) for number in range(MAX_WAITING + 1)]
    rest = asyncio.gather(*players, worker.run(abs, -99), return_exceptions=True)
    await asyncio.sleep(0)
    (tmp_path / "gate").touch()
    *served, refused, stocked = await rest
    assert served == list(range(MAX_WAITING)) and isinstance(refused, BusyError)
    assert (stocked, await first) == (99, "done")


async def test_equal_jobs_share_a_run_and_a_refusal_is_remembered(worker, tmp_path):
    runs = tmp_path / "runs"
    pastes = [worker.run(jobs.refuse, runs, owner=number % 2) for number in range(8)]
    refusals = await asyncio.gather(*pastes, return_exceptions=True)
    assert {(type(each), str(each)) for each in refusals} == {(PuzzleError, "It is wrong.")}
    with pytest.raises(PuzzleError) as again:
        await worker.run(jobs.refuse, runs, owner=5)
    assert isinstance(again.value.message, Message) and runs.read_text() == "It\n"


async def test_one_caller_giving_up_costs_the_other_nothing(worker, tmp_path):
    gate = tmp_path / "gate"
    impatient, _ = await occupy(worker, gate, owner=1)
    patient = asyncio.create_task(worker.run(jobs.wait_for, gate, owner=2))
    impatient.cancel()
    await asyncio.wait([impatient])
    gate.touch()
    assert await patient == "done"


@pytest.mark.parametrize("mishap", ["kill", pytest.param("suspend", marks=pytest.mark.slow)])
async def test_an_idle_worker_that_was_killed_or_stopped_is_replaced(mishap):
    with closing(PuzzleMaker(pick_up=3 if mishap == "suspend" else 30)) as worker:
        process = psutil.Process(await worker.run(os.getpid))
        getattr(process, mishap)()
        # More than a pipe holds, so that even sending it waits on the stopped process.
        assert await worker.run(len, bytes(2_000_000)) == 2_000_000
        assert not process.is_running()


async def test_a_job_past_its_deadline_is_refused_and_the_next_one_runs(tmp_path):
    with closing(PuzzleMaker(deadline=1)) as worker:
        await worker.run(jobs.note, tmp_path / "warm", "up")
        task, process = await occupy(worker, tmp_path / "never")
        process.suspend()
        with pytest.raises(RefusedError, match="too long"):
            await task
        assert await worker.run(os.getpid) != process.pid and not process.is_running()


async def test_closing_ends_even_a_stopped_worker(worker, tmp_path):
    task, process = await occupy(worker, tmp_path / "never")
    process.suspend()
    worker.close()
    with pytest.raises(BusyError, match="restarting"):
        await task
    await until(lambda: not process.is_running())


async def test_a_worker_that_keeps_failing_is_a_trouble_until_it_works(worker):
    with pytest.raises(BusyError, match="could not work that out"):
        await worker.run(os._exit, 1)
    for _ in range(2):
        assert "puzzle worker" not in alerts.current()
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            await worker.run(divmod, 1, 0)
    assert "keeps failing: ZeroDivisionError" in alerts.current()["puzzle worker"]
    await worker.run(abs, 1)
    assert "puzzle worker" not in alerts.current()
