"""A driver under test, and the subprocess that hosts it."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

TIMEOUT_S = 180
CACHE_VARIABLES = ("XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH")


class Failure(Exception):
    """A driver crashed, hung, returned an error or gave a wrong result."""


class Driver:
    def __init__(self, spec: str, device: str, scratch: str) -> None:
        """`spec` is NAME=PATH: a vendors folder with one .icd file, an .icd file, or a library."""
        self.name, _, path = spec.partition("=")
        self.device = device
        self.library = _library(path)
        self.vendors = Path(scratch, f"vendors-{self.name}")
        self.vendors.mkdir()
        (self.vendors / "driver.icd").write_text(self.library + "\n")
        self.process: subprocess.Popen[bytes] | None = None

    def environment(self, cache: str | None = None) -> dict[str, str]:
        """An environment in which the ICD loader sees only this driver. `cache` replaces the driver's cache folder."""
        env = dict(os.environ, OCL_ICD_VENDORS=f"{self.vendors}/", PYOPENCL_NO_CACHE="1", OPENBLAS_NUM_THREADS="1")
        env.pop("OCL_ICD_FILENAMES", None)
        if cache:
            env.update(dict.fromkeys(CACHE_VARIABLES, cache))
        return env

    def start(self, cache: str | None = None) -> None:
        self.stop()
        worker = Path(__file__).with_name("worker.py")
        self.process = subprocess.Popen(
            [sys.executable, "-B", "-W", "ignore", worker, self.library, self.device],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self.environment(cache),
            process_group=0,
        )

    def stop(self) -> None:
        if self.process:
            self._signal(signal.SIGKILL)
            self.process.communicate()
            self.process = None

    def call(self, method: str, *args: object) -> Any:
        """Calls a method of worker.Host. The worker is frozen between calls, so that one
        driver's spinning threads never run during another's turn."""
        if not self.process:
            self.start()
        assert self.process and self.process.stdin and self.process.stdout
        watchdog = threading.Timer(TIMEOUT_S, self._signal, [signal.SIGKILL])
        watchdog.start()
        try:
            self._signal(signal.SIGCONT)
            pickle.dump((method, args), self.process.stdin, protocol=5)
            self.process.stdin.flush()
            result, error = pickle.load(self.process.stdout)
            self._signal(signal.SIGSTOP)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            error = f"crashed or hung in {method} (status {self.process.wait()})"
            self.stop()
        finally:
            watchdog.cancel()
        if error:
            raise Failure(error)
        return result

    def _signal(self, number: int) -> None:
        if self.process:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, number)


def _library(text: str) -> str:
    path = Path(text)
    if text and path.is_dir():
        files = list(path.glob("*.icd"))
        if len(files) != 1:
            sys.exit(f"{path} holds {len(files)} .icd files: name one driver")
        path = files[0]
    if path.suffix == ".icd" and path.is_file():
        return path.read_text().strip()
    if ".so" not in path.name:
        sys.exit(f"'{text}' is not a vendors folder, an .icd file or a library")
    return str(path.resolve()) if path.exists() else text  # else a name for dlopen to find
