"""Functions that run in another process, since Keel reads its settings once and a fault may end the host.

    in_child(body, 3, env={"KEEL_WIDTH": "1"})     # one call in a new process, which must exit cleanly
    with Child(env={"KEEL_THREADS": "1"}) as child:
        child.call(body, 3)                        # as many calls as you like

The function must be defined at the top of a module. Arguments and results are pickled.
"""

import os
import signal
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Mapping
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, Self, TypeVar

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT_SECONDS = 120.0
Result = TypeVar("Result")


class ChildFailed(AssertionError):
    """The function raised an exception, or the process crashed or hung."""


class Child:
    """A Python process with this environment added to ours. A None in `env` unsets that variable."""

    def __init__(
        self, env: Mapping[str, str | None] | None = None, cwd: Path | None = None, timeout: float = TIMEOUT_SECONDS
    ) -> None:
        self.timeout = timeout
        self._connection, theirs = Pipe()
        self._log = tempfile.TemporaryFile("a+b")
        merged = {**os.environ, "PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1", **(env or {})}
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", f"from {__name__} import serve; serve({theirs.fileno()})"],
                env={name: value for name, value in merged.items() if value is not None},
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=self._log,
                stderr=self._log,
                pass_fds=[theirs.fileno()],
                process_group=0,
            )
        self.pid = self._process.pid

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is None and self.alive():
            self.close()
        self.kill()

    def alive(self) -> bool:
        return self._process.returncode is None

    def call(self, function: Callable[..., Result], *args: Any, **keywords: Any) -> Result:
        self.start(function, *args, **keywords)
        result: Result = self.result()
        return result

    def start(self, function: Callable[..., object], *args: Any, **keywords: Any) -> None:
        """Begins a call, which `result` waits for."""
        self._connection.send((function, args, keywords))

    def finished(self, seconds: float) -> bool:
        """Whether the call that was begun ends within this time."""
        return self._connection.poll(seconds)

    def result(self) -> Any:
        if not self.finished(self.timeout):
            raise self._lost(f"hung for {self.timeout:g} s")
        try:
            value, trace = self._connection.recv()
        except (EOFError, ConnectionError):
            raise self._lost(_ending(self._process.wait(self.timeout))) from None
        if trace:
            raise ChildFailed(trace + self.output()[-2000:])
        return value

    def close(self) -> None:
        """Lets the process exit as a program does, and checks that it does so cleanly."""
        self._connection.send(None)
        try:
            code = self._process.wait(self.timeout)
        except subprocess.TimeoutExpired:
            raise self._lost("hung at exit") from None
        if code:
            raise self._lost(f"{_ending(code)} at exit")

    def kill(self) -> None:
        """Ends the process and all that it started."""
        if self.alive():
            os.killpg(self.pid, signal.SIGKILL)
            self._process.wait()

    def output(self) -> str:
        """What the process has written to stdout and stderr."""
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def _lost(self, how: str) -> ChildFailed:
        self.kill()
        return ChildFailed(f"the process {how}\n{self.output()[-2000:]}")


def in_child(
    function: Callable[..., Result], *args: Any, env: Mapping[str, str | None] | None = None, cwd: Path | None = None
) -> Result:
    """The result of one call in a new process."""
    with Child(env, cwd) as child:
        return child.call(function, *args)


def _ending(code: int) -> str:
    return f"died of {signal.Signals(-code).name}" if code < 0 else f"exited with status {code}"


def serve(descriptor: int) -> None:
    """The child's side: answers each call with its result and, if it raised, the traceback."""
    os.set_inheritable(descriptor, False)
    connection = Connection(descriptor)
    while request := connection.recv():
        function, args, keywords = request
        reply: tuple[object, str | None]
        try:
            reply = function(*args, **keywords), None
        except Exception:
            reply = None, traceback.format_exc()
        sys.stdout.flush()
        connection.send(reply)
