"""The one thread that changes anything. The camera, the buttons and the web hand it jobs."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

log = logging.getLogger(__name__)

TICK = 0.04
MOST_MISSED = 25  # ticks: enough for a release or a hold to be noticed at its own time

T = TypeVar("T")


class Writable(Protocol):
    """What the writer keeps up to date."""

    def tick(self, now: float) -> None:
        """Time has reached `now`."""

    def publish(self) -> None:
        """A job is over, for better or worse."""

    def failed(self, error: Exception) -> None:
        """A job that nobody waits for has raised."""


class Writer:
    """Runs jobs in the order given, each at the time when it was given.

    Time moves with the queue rather than with the clock, so a slow disk delays a press and never
    turns it into a hold, or parts it from its coin.
    """

    def __init__(self, device: Writable, clock: Callable[[], float]) -> None:
        self._device = device
        self._clock = clock
        self._jobs: queue.SimpleQueue[tuple[float, Callable[[], Any]]] = queue.SimpleQueue()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._time = clock()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Finish the jobs already given, then end."""
        self.post(lambda: setattr(self, "_stopping", True))
        self._thread.join()

    def post(self, job: Callable[[], object]) -> None:
        """Hand over a job, and do not wait for it."""
        self._jobs.put((self._clock(), job))

    def ask(self, job: Callable[[], T]) -> "Future[T]":
        """Hand over a job whose result or exception the caller wants, once the listeners have it too."""
        future: Future[T] = Future()

        def answer() -> None:
            try:
                try:
                    result = job()
                finally:
                    self._device.publish()
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(result)

        self.post(answer)
        return future

    def turn(self, patience: float = 0) -> bool:
        """Run the next job, or just let time pass. Says whether there was a job."""
        try:
            at, job = self._jobs.get(timeout=patience)
        except queue.Empty:
            at, job = self._clock(), None
        for part in (lambda: self._reach(at), job, self._device.publish):
            try:
                if part:
                    part()
            except Exception as error:
                self._report(error)
        return job is not None

    def _report(self, error: Exception) -> None:
        try:
            self._device.failed(error)
        except Exception:  # nothing may end this thread, or every caller would wait for ever
            log.exception("The table carries on after an error in dealing with another.")

    def _reach(self, at: float) -> None:
        """A backlog leaves no idle turns, so their ticks are made up for."""
        since, self._time = self._time, at
        for missed in range(1, min(int((at - since) / TICK), MOST_MISSED)):
            self._device.tick(since + missed * TICK)
        self._device.tick(at)

    def _run(self) -> None:
        while not self._stopping:
            self.turn(TICK)
