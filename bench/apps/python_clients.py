"""The applications that are Python libraries. Their scripts in clients/ run in an environment of their own."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from apps.application import Application, Outcome


class Client(Application):
    def reference(self, env: Mapping[str, str]) -> Outcome:
        return self._run(env, "cpu")

    def on_opencl(self, env: Mapping[str, str]) -> Outcome:
        return self._run(env, "opencl")

    def _run(self, env: Mapping[str, str], path: str) -> Outcome:
        script = Path(__file__).with_name("clients") / f"run_{self.name}.py"
        # The loader in PyOpenCL's wheel takes no layers.
        env = {**env, "PYOPENCL_CTX": "0", "LD_PRELOAD": f"{env.get('LD_PRELOAD', '')} libOpenCL.so.1"}
        self.execute(env, self.prefix / "python/bin/python", script, path, "outcome.npz")
        with np.load(self.folder / "outcome.npz") as saved:
            return Outcome(saved["values"], float(saved["seconds"]))


class PyFai(Client):
    name = "pyfai"
    tolerance = 1e-3


class VkFft(Client):
    name = "vkfft"
    tolerance = 1e-5


class Xsuite(Client):
    name = "xsuite"
    tolerance = 1e-8
