"""A staged dish before a table's own lookout. Frames come as the test moves the table's clock."""

import threading

from coinbowl_vision import VisionError

PERIOD = 1 / 20  # seconds


class Filmed:
    """Attach it before the table starts. The stage's time is 0 at the first frame."""

    live = False

    def __init__(self, table, stage):
        self.table, self.stage, self.time = table, stage, -PERIOD
        self._due, self._done = threading.Semaphore(0), threading.Semaphore(0)
        self._over = False
        table.service.attach_camera(lambda: self)
        table.start()
        assert self._done.acquire(timeout=60)

    def run(self, seconds):
        for _ in range(round(seconds / PERIOD)):
            self.time += PERIOD
            self.table.now += PERIOD
            self._due.release()
            assert self._done.acquire(timeout=60)
            self.table.settle()

    def stop(self):
        self._over = True
        self._due.release(1000)

    def read(self):
        self._done.release()
        self._due.acquire()
        if self._over:
            raise VisionError("The film is over.")
        return self.stage.frame(self.time)

    def close(self):
        pass
