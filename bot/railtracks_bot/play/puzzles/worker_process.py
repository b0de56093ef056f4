"""The process in which heavy jobs run, and the means to kill it whatever state it is in."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from railtracks_engine.errors import RailTracksError


class Outcome(NamedTuple):
    """What came of a job. It stays pickled, so that callers who share it share no object."""

    pickled: bytes
    refused: bool = False
    """Whether it holds a `RailTracksError`, in place of a result."""
    bug: str = ""
    """The traceback of any other exception."""
    seconds: float = 0
    """The processor time that it took."""


class WorkerLostError(Exception):
    """The process could not start, did not take the job, or died with it in hand."""


class OverrunError(Exception):
    """The job passed its deadline, and the process has been killed."""


class WorkerProcess:
    """Starts at the first job, and again after a fault. One thread runs jobs; any may `close`."""

    def __init__(self) -> None:
        self._child: tuple[BaseProcess, Connection] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def run(self, job: bytes, *, to_begin: float, to_finish: float) -> Outcome:
        """`job` is a pickled function and its arguments. The limits are in seconds."""
        overran = threading.Event()
        try:
            process, pipe = self._started()
            with _killed_after(to_begin, process, threading.Event()):
                pipe.send_bytes(job)
                pipe.recv_bytes()
            with _killed_after(to_finish, process, overran):
                outcome: Outcome = pipe.recv()
        except (EOFError, OSError) as fault:
            self.reap()
            if overran.is_set():
                raise OverrunError from None
            raise WorkerLostError(str(fault) or "it died or stopped answering") from None
        return outcome

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._child:
                self._child[0].kill()

    def reap(self) -> None:
        """Ends the process and frees its pipe. Only for the thread that runs jobs."""
        with self._lock:
            child, self._child = self._child, None
            if child:
                child[0].kill()
        if child:
            child[0].join()
            child[1].close()

    def _started(self) -> tuple[BaseProcess, Connection]:
        with self._lock:
            if self._closed:
                raise WorkerLostError("it has been closed")
            if self._child is None:
                spawn = multiprocessing.get_context("spawn")
                ours, theirs = spawn.Pipe()
                with theirs:
                    process = spawn.Process(target=_serve, args=(theirs,), daemon=True)
                    process.start()
                self._child = process, ours
            return self._child


@contextmanager
def _killed_after(seconds: float, process: BaseProcess, killed: threading.Event) -> Iterator[None]:
    """Killing breaks the pipe, and so ends a half-done send or receive, as no timeout would."""

    def kill() -> None:
        killed.set()
        process.kill()

    timer = threading.Timer(seconds, kill)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole group; the bot decides
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            job = pipe.recv_bytes()
            pipe.send_bytes(b"begun")
            pipe.send(_carry_out(job))


def _carry_out(job: bytes) -> Outcome:
    try:
        function, arguments = pickle.loads(job)
        began = time.process_time()  # after any imports, which are nobody's fault
        try:
            result, refused = function(*arguments), False
        except RailTracksError as refusal:
            result, refused = refusal, True
        return Outcome(pickle.dumps(result), refused, seconds=time.process_time() - began)
    except Exception:
        return Outcome(b"", bug=traceback.format_exc())


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
