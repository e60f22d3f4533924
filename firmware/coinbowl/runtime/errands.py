"""The thread for long work, so that nothing that grows with a campaign holds up a shot."""

import queue
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class Errands:
    """Runs one errand at a time: its `work` here, and then its `finish` on the writer."""

    def __init__(self, on_writer: Callable[[Callable[[], Any]], "Future[Any]"]) -> None:
        self._on_writer = on_writer
        self._waiting: queue.SimpleQueue[Callable[[], Future[Any] | None]] = queue.SimpleQueue()
        self._stopping = threading.Event()

    def run(self, work: Callable[[], T], finish: Callable[["Future[T]"], object]) -> "Future[None]":
        """`finish` is given the work's result or its exception. The future has `finish`'s own."""
        done: Future[None] = Future()

        def pass_on(finished: "Future[Any]") -> None:
            error = finished.exception()
            done.set_exception(error) if error else done.set_result(None)

        def errand() -> "Future[Any]":
            outcome: Future[T] = Future()
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)
            self._on_writer(lambda: finish(outcome)).add_done_callback(pass_on)
            return done

        self._waiting.put(errand)
        return done

    def start(self) -> None:
        # After each of a shot's calls to SQLite, the writer waits this long for an errand to give way.
        sys.setswitchinterval(0.001)
        threading.Thread(target=self._run, name="errands", daemon=True).start()

    def stop(self) -> None:
        """An errand under way is left behind: nothing counts until it is finished."""
        self._stopping.set()
        self._waiting.put(lambda: None)

    def turn(self) -> bool:
        """With no thread, do the next errand's work. Says whether there was one."""
        return not self._waiting.empty() and self._waiting.get()() is not None

    def _run(self) -> None:
        while not self._stopping.is_set():
            if done := self._waiting.get()():
                done.exception()  # waits, so that each errand sees what the last one did
