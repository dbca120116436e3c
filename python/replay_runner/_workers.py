"""Letting a tournament's functions answer from several processes.

The games are still played by the runner's threads, each of which sends a position to an idle process
and waits for the move. So the results cannot depend on how many processes there are.

The processes are new interpreters. A fork would hang in libraries that have threads, such as PyTorch,
and `multiprocessing` would run the user's script again.
"""

import contextlib
import io
import marshal
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from types import CodeType
from typing import Any

import cloudpickle

from ._fingerprint import fingerprint
from ._native import Game
from ._players import Answer, Breakdown, Player, Settings
from ._worker import send

PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from replay_runner._worker import main; main()"


class CannotSend(OSError):
    """Another process cannot be given the functions as they are here."""


class _Pickler(cloudpickle.Pickler):
    """Keeps the file names of code, which cloudpickle drops and a forfeit's traceback needs."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)  # type: ignore[no-untyped-call]


def _pickled(functions: list[Player]) -> bytes:
    file = io.BytesIO()
    _Pickler(file).dump(functions)  # type: ignore[no-untyped-call]
    return file.getvalue()


class Worker:
    """One process."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl-C is for the caller, which then ends its workers.
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._requests = self._process.stdin
        self._replies = self._process.stdout

    def tell(self, message: object) -> None:
        # If it has ended, listening finds that out.
        with contextlib.suppress(BrokenPipeError):
            send(message, self._requests)

    def listen(self) -> Any:
        """Its next message. Raises ChildProcessError if it has ended."""
        try:
            return pickle.load(self._replies)
        except (EOFError, pickle.UnpicklingError):
            self.kill()
            status = self._process.wait()
            raise ChildProcessError(f"its process ended with status {status}") from None

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        self._replies.close()
        with contextlib.suppress(BrokenPipeError):
            self._requests.close()


class Workers:
    """Processes that each hold a copy of `functions`. More are started as threads ask for them."""

    def __init__(self, functions: Sequence[Player]) -> None:
        self._functions = functions
        self._pickled = b""
        self._fingerprints: list[str] = []
        self._lock = threading.Lock()
        self._all: list[Worker] = []
        self._idle: list[Worker] = []
        self._is_stopped = False

    def start(self, jobs: int) -> None:
        """Start the first processes, side by side. Raises CannotSend."""
        self._fingerprints = [fingerprint(function) for function in self._functions]
        try:
            self._pickled = _pickled(list(self._functions))
        except Exception as error:
            raise CannotSend(f"{type(error).__name__}: {error}") from error
        self._idle = self._started(min(jobs, os.cpu_count() or 1))

    def _started(self, count: int) -> list[Worker]:
        with self._lock:
            if self._is_stopped:
                raise CannotSend("the run has ended")
            for _ in range(count):
                self._all.append(Worker())
            workers = self._all[-count:]
        for worker in workers:
            worker.tell(self._pickled)
        for worker in workers:
            self._check_arrival(worker)
        return workers

    def _check_arrival(self, worker: Worker) -> None:
        try:
            arrived = worker.listen()
        except ChildProcessError as error:
            raise CannotSend(str(error)) from error
        if isinstance(arrived, str):
            raise CannotSend(arrived)
        # A module's function is sent by name, so it arrives without what was set since the import.
        if arrived != self._fingerprints:
            raise CannotSend("the values that it uses are not the same there")

    def answer(self, place: int, game: Game, seed: int, settings: Settings) -> Answer:
        """The answer of the function at `place`. Any thread may ask."""
        try:
            worker = self._idle.pop()
        except IndexError:
            [worker] = self._started(1)
        worker.tell((place, game, seed, settings))
        try:
            reply: Answer | BaseException = worker.listen()
        except ChildProcessError as error:
            self._discard(worker)
            return Breakdown(str(error), "")
        self._idle.append(worker)
        if isinstance(reply, BaseException):
            raise reply
        return reply

    def _discard(self, worker: Worker) -> None:
        with self._lock:
            self._all.remove(worker)
        worker.close()

    def stop(self) -> None:
        """End every process, which wakes the threads that wait for a move."""
        with self._lock:
            self._is_stopped = True
            for worker in self._all:
                worker.kill()

    def close(self) -> None:
        for worker in self._all:
            worker.close()
