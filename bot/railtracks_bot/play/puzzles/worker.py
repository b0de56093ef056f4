"""Heavy work, such as making and solving puzzles, done fairly and away from the event loop.

Jobs run one at a time, in another process. Players wait in one line, with one job each. Jobs that
have no owner, such as restocking, wait in a second, and the two lines take turns, so neither can
starve the other. A thread serves the lines, and keeps the deadlines.

The worker process imports this module, so it must not import the store or a front end.
"""

import asyncio
import pickle
import random
import secrets
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple, cast

from cachetools import TTLCache

from railtracks_bot import troubles
from railtracks_bot.play.errors import BusyError, RefusedError
from railtracks_engine.generator import generate, generate_for, generate_sized
from railtracks_engine.hints import Pattern, Technique
from railtracks_engine.messages import tr
from railtracks_engine.puzzle import Level, Puzzle
from railtracks_engine.solver import Solution, only_solution

from .worker_process import Outcome, OverrunError, WorkerLostError, WorkerProcess

MAX_WAITING = 16
"""Jobs in each line."""
DEADLINE = 60
"""Seconds that a job may run."""
PICK_UP = 15
"""Seconds in which a process must take a job, or be replaced."""
IDLE = 20
"""Seconds without a job after which the process ends, and gives its memory back."""
REMEMBER = 600
"""Seconds for which a refused job is refused again without being run."""
FAILURES_TO_REPORT = 3

_Given = TypeVarTuple("_Given")
_Made = TypeVar("_Made")


@dataclass(frozen=True)
class _Job:
    call: bytes
    """The function and its arguments, pickled. Jobs with equal calls are the same job."""
    owner: int | None
    outcome: Future[Outcome] = field(default_factory=Future)


class PuzzleWorker:
    def __init__(
        self,
        deadline: float = DEADLINE,
        pick_up: float = PICK_UP,
        *,
        name: str = "puzzle worker",
        most_waiting: int = MAX_WAITING,
        idle: float = IDLE,
    ) -> None:
        self._deadline, self._pick_up = deadline, pick_up
        self._name, self._most_waiting, self._idle = name, most_waiting, idle
        self._failures = 0
        self._changed = threading.Condition()  # guards all that follows
        self._process: WorkerProcess | None = None
        self._in_hand: dict[bytes, _Job] = {}
        self._owned: deque[_Job] = deque()
        self._unowned: deque[_Job] = deque()
        self._turns = [self._owned, self._unowned]
        self._refused: TTLCache[bytes, Future[Outcome]] = TTLCache(256, REMEMBER)

    async def make(self, level: Level, owner: int | None = None) -> tuple[Puzzle, Solution]:
        return await self.run(_make, level, secrets.randbits(256), owner=owner)

    async def make_sized(self, size: int, owner: int | None = None) -> tuple[Puzzle, Solution]:
        return await self.run(_make_sized, size, secrets.randbits(256), owner=owner)

    async def make_for(
        self, topic: Technique | Pattern, owner: int | None = None
    ) -> tuple[Puzzle, Solution]:
        return await self.run(_make_for, topic, secrets.randbits(256), owner=owner)

    async def solve(self, puzzle: Puzzle, owner: int | None = None) -> Solution:
        return await self.run(only_solution, puzzle, owner=owner)

    async def run(
        self,
        function: Callable[[*_Given], _Made],
        *args: *_Given,
        owner: int | None = None,
        charge: Callable[[float], None] | None = None,
    ) -> _Made:
        """Gives `function(*args)`, or raises the `RailTracksError` that it raised.

        The function stands at the top level of a module, and depends only on its arguments, since
        equal calls share one run: give a generator its seed.
        `owner` is the player who waits, and `charge` is told the processor time that it took.
        Raises `BusyError` if the job cannot be taken now, and `RefusedError` if it overran.
        """
        outcome = await asyncio.wrap_future(self._submit(pickle.dumps((function, args)), owner))
        if charge:
            charge(outcome.seconds)
        if outcome.bug:
            raise RuntimeError(f"A job failed in the worker:\n{outcome.bug}")
        if outcome.refused:
            raise pickle.loads(outcome.pickled)
        return cast(_Made, pickle.loads(outcome.pickled))

    def close(self) -> None:
        """Kills the process and refuses the jobs in hand. A later job starts another."""
        with self._changed:
            if self._process:
                self._process.close()
            for job in self._in_hand.values():
                job.outcome.set_exception(BusyError(tr("I am restarting. Try again in a minute.")))
            self._process = None
            for jobs in (self._in_hand, self._owned, self._unowned):
                jobs.clear()
            self._changed.notify_all()

    def _submit(self, call: bytes, owner: int | None) -> Future[Outcome]:
        with self._changed:
            if refusal := self._refused.get(call):
                return refusal
            if same := self._in_hand.get(call):
                return same.outcome
            if owner is not None and any(job.owner == owner for job in self._in_hand.values()):
                raise BusyError(tr("I am still working on your last request. Try again after it."))
            line = self._unowned if owner is None else self._owned
            if len(line) >= self._most_waiting:
                raise BusyError(
                    tr("I am making a lot of puzzles just now. Try again in a few seconds.")
                )
            job = self._in_hand[call] = _Job(call, owner)
            job.outcome.set_running_or_notify_cancel()  # so that no caller cancels it for the rest
            line.append(job)
            if self._process is None:
                self._process = WorkerProcess()
                threading.Thread(target=self._serve, args=(self._process,), daemon=True).start()
            self._changed.notify_all()
            return job.outcome

    def _serve(self, process: WorkerProcess) -> None:
        while job := self._next(process):
            outcome, failure = self._attempt(process, job)
            with self._changed:
                if self._process is process:  # or else `close` has answered for it
                    self._count(failure)
                    self._finish(job, outcome)
        process.reap()

    def _next(self, process: WorkerProcess) -> _Job | None:
        """None when this process is no longer wanted."""
        with self._changed:
            self._changed.wait_for(
                lambda: any(self._turns) or self._process is not process, self._idle
            )
            if self._process is not process:
                return None
            if not any(self._turns):
                self._process = None
                return None
            line, other = self._turns if self._turns[0] else reversed(self._turns)
            self._turns = [other, line]
            return line.popleft()

    def _attempt(self, process: WorkerProcess, job: _Job) -> tuple[Outcome | None, str]:
        """The outcome, if there is one, and how the worker failed, if it did."""
        # Twice, since a process that was killed or stopped is no fault of the job's.
        for _ in range(2):
            try:
                outcome = process.run(job.call, to_begin=self._pick_up, to_finish=self._deadline)
                return outcome, outcome.bug.strip().rpartition("\n")[2]
            except OverrunError:
                refusal = RefusedError(tr("That took me too long to work out, so I gave up."))
                overran = f"a job ran for over {self._deadline:g} s"
                return Outcome(pickle.dumps(refusal), refused=True), overran
            except WorkerLostError as loss:
                failure = str(loss)
        return None, failure

    def _finish(self, job: _Job, outcome: Outcome | None) -> None:
        del self._in_hand[job.call]
        if outcome is None:
            lost = tr("I could not work that out just now. Try again in a minute.")
            job.outcome.set_exception(BusyError(lost))
            return
        if outcome.refused:
            self._refused[job.call] = job.outcome
        job.outcome.set_result(outcome)

    def _count(self, failure: str) -> None:
        self._failures = self._failures + 1 if failure else 0
        if self._failures >= FAILURES_TO_REPORT:
            troubles.report(self._name, f"The {self._name} keeps failing: {failure}.")
        elif not failure:
            troubles.clear(self._name)


def _make(level: Level, seed: int) -> tuple[Puzzle, Solution]:
    return generate(level, random.Random(seed))


def _make_sized(size: int, seed: int) -> tuple[Puzzle, Solution]:
    return generate_sized(size, random.Random(seed))


def _make_for(topic: Technique | Pattern, seed: int) -> tuple[Puzzle, Solution]:
    return generate_for(topic, random.Random(seed))
