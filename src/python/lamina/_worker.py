"""Python's end of the pipes to one Java process. lamina.workbench.worker.WorkerLoop is the other end."""

import atexit
import contextlib
import io
import json
import os
import signal
import subprocess
import sys
import threading
from collections import deque
from pathlib import Path
from typing import Any, cast

from lamina import _program
from lamina._errors import InputError, LaminaError

_PROTOCOL = 1
_MARK = 'lamina: {"'
_KEPT_LINES = 20
# How long a job that is cancelled may take to stop by itself, which keeps the process warm.
_GRACE_SECONDS = 2.0
# On Windows, Ctrl-C does not end a wait that has no limit.
_POLL_SECONDS = 0.1


class _Process:
    """A running worker. It ends when its standard input does, and so whenever Python does."""

    def __init__(self) -> None:
        self.settings = _program.settings()
        command = [*_program.command(), "worker"]
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        try:
            # Apart from the terminal's group, so that Ctrl-C reaches only Python.
            self.child = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                # It holds no folder of the user's, and a model names each rule file without its path.
                cwd=Path(__file__).parent,
                env=_program.environment(),
                start_new_session=True,
                creationflags=flags,
            )
        except OSError as error:
            raise LaminaError(f"cannot start {command[0]}: {error}") from error
        self._pipes = cast(io.FileIO, self.child.stdin), cast(io.FileIO, self.child.stdout)
        self._lines = io.BufferedReader(self._pipes[1])
        self._printed: deque[str] = deque(maxlen=_KEPT_LINES)

    def exchange(self, job: dict[str, Any], *, echo: bool) -> dict[str, Any]:
        """The answer to a job, which is empty if the process has ended."""
        answer: dict[str, Any] = {}
        done = threading.Event()
        self._printed.clear()
        try:
            threading.Thread(target=self._listen, args=(answer, done, echo), daemon=True).start()
            self._send(job)
            while not done.wait(_POLL_SECONDS):
                pass
        except BaseException:
            try:
                self._send({"cancel": True})
                done.wait(_GRACE_SECONDS)
            finally:
                if not answer or answer.get("spent"):
                    self.kill()
            raise
        if answer.get("spent"):
            self.kill()
        return answer

    def _send(self, message: dict[str, Any]) -> None:
        line = json.dumps(message).encode() + b"\n"
        # The listener finds out that the process has ended.
        with contextlib.suppress(OSError, ValueError):
            while line:
                line = line[self._pipes[0].write(line) :]

    def _listen(self, answer: dict[str, Any], done: threading.Event, echo: bool) -> None:
        """Lives only while a job runs, so that an idle Python has no thread to trouble a fork."""
        try:
            with contextlib.suppress(OSError, ValueError):
                for line in self._lines:
                    printed, mark, message = line.decode(errors="replace").partition(_MARK)
                    self._printed.append(printed)
                    if echo and sys.stderr:
                        with contextlib.suppress(OSError, ValueError):
                            sys.stderr.write(printed)
                    if mark:
                        answer.update(json.loads('{"' + message))
                        return
        finally:
            done.set()

    def failure(self, what: str) -> LaminaError:
        """Why the process gave no answer."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.child.wait(_GRACE_SECONDS)
        self.kill()
        printed = "".join(self._printed).strip()
        return LaminaError(
            f"lamina {what}, with status {self.child.returncode}. "
            + (printed or "A rule may have called System.exit, or the system may have run out of memory.")
        )

    def kill(self) -> None:
        self._pipes[0].close()
        if self.child.poll() is None:
            with contextlib.suppress(OSError):
                if sys.platform == "win32":
                    self.child.kill()
                else:
                    # A start script may still be building.
                    os.killpg(self.child.pid, signal.SIGKILL)
        self.child.wait()
        self.disown()

    def disown(self) -> None:
        """Close this process's copies of the pipes. It takes no lock that another thread may have held at a fork."""
        for pipe in self._pipes:
            pipe.close()
        self.child.poll()


class _Worker:
    """Does one job at a time, in a process that is started again whenever it must be."""

    def __init__(self) -> None:
        self.turn = threading.Lock()
        self.process: _Process | None = None

    def ask(self, kind: str, **fields: object) -> Any:
        """The result of one of the jobs in lamina.workbench.worker.Job."""
        turn = self.turn
        while not turn.acquire(timeout=_POLL_SECONDS):
            pass
        try:
            process = self._running()
            answer = process.exchange({"@type": kind, **fields}, echo=True)
            if not answer:
                raise process.failure("ended abruptly")
        finally:
            turn.release()
        if "error" in answer:
            raise (InputError if answer.get("refused") else LaminaError)(answer["error"])
        return answer["result"]

    def _running(self) -> _Process:
        hello = {"@type": "Hello"}
        if self.process and self.process.settings == _program.settings() and self.process.exchange(hello, echo=False):
            return self.process
        self.stop()
        process = self.process = _Process()
        answer = process.exchange(hello, echo=False)
        if not answer:
            raise process.failure("did not start")
        if answer.get("result") != _PROTOCOL:
            self.stop()
            raise LaminaError("the program that LAMINA names is of another release than this package. Unset LAMINA.")
        return process

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            process.kill()

    def leave_to_parent(self) -> None:
        """After a fork, the child starts a process of its own."""
        if self.process:
            self.process.disown()
        self.turn = threading.Lock()
        self.process = None


WORKER = _Worker()
atexit.register(WORKER.stop)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=WORKER.leave_to_parent)


def shutdown() -> None:
    """End the Java process, to free its memory. Fitted estimators stay valid: the next call starts another."""
    with WORKER.turn:
        WORKER.stop()
