"""A program that plays a board on a pseudo-terminal."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self

from linalg32_host.build.system import ELSEWHERE
from linalg32_host.errors import UserError

SECONDS_BETWEEN_CRASHES = 0.2
# Linux then ends the program with the thread that started it, even if this process is killed.
DIE_WITH_PARENT = ("setpriv", "--pdeathsig", "KILL")


class PtyBoard:
    """Use it in a `with` block. `port` is its serial device and `folder` holds its files.

    Like a chip, it starts again whenever it stops.
    """

    def command(self) -> list[str]:
        raise NotImplementedError

    def environment(self) -> dict[str, str]:
        return {}

    def __enter__(self) -> Self:
        if sys.platform != "linux":
            raise UserError(ELSEWHERE)
        import tty

        self.private = Path(tempfile.mkdtemp(prefix="linalg32-"))
        self.folder = self.private / "flash"
        self.folder.mkdir()
        # Our end stays open, so that the board keeps running between connections.
        self._board_end, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        self.port = os.ttyname(self._host_end)
        self._unplugged = threading.Event()
        self._lock = threading.Lock()
        self._parent = ThreadPoolExecutor(1)  # a thread that lasts as long as the board
        try:
            self._command = [*DIE_WITH_PARENT, *self.command()]
            self._start()
        except BaseException:
            self._switch_off()
            shutil.rmtree(self.private)
            raise
        self._supervisor = threading.Thread(target=self._keep_running, daemon=True)
        self._supervisor.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.unplug()
        shutil.rmtree(self.private)

    def unplug(self) -> None:
        """Cut the power and the serial port at once. The files stay until the block ends."""
        with self._lock:
            if self._unplugged.is_set():
                return
            self._unplugged.set()
            self._process.kill()
        self._supervisor.join()
        self._switch_off()

    def restart(self, while_off: Callable[[], None] = lambda: None) -> None:
        """Press the reset button."""
        with self._lock:
            self._process.kill()
            self._process.wait()
            while_off()
            self._start()

    def send_signal(self, number: int) -> None:
        self._process.send_signal(number)

    def _switch_off(self) -> None:
        self._parent.shutdown()
        os.close(self._board_end)
        os.close(self._host_end)

    def _start(self) -> None:
        self._process = self._parent.submit(
            subprocess.Popen,
            self._command,
            stdin=self._board_end,
            stdout=self._board_end,
            stderr=self._board_end,
            cwd=self.folder,
            env=self.environment(),
            start_new_session=True,  # the user's Ctrl-C is for us to pass on
        ).result()

    def _keep_running(self) -> None:
        while not self._unplugged.is_set():
            process = self._process
            process.wait()
            self._unplugged.wait(SECONDS_BETWEEN_CRASHES)
            with self._lock:
                if self._process is process and not self._unplugged.is_set():
                    self._start()
        self._process.wait()
