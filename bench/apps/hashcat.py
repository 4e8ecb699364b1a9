"""hashcat's own benchmark of MD5, SHA-512 and bcrypt. It tests each kernel on a known hash first."""

import math
from collections.abc import Mapping

import numpy as np

from apps.application import Application, Outcome

MODES = "0", "1700", "3200"


class Hashcat(Application):
    name = "hashcat"
    runs_for_a_fixed_time = True

    def reference(self, env: Mapping[str, str]) -> Outcome:
        """It has no CPU path of its own. The values say that each mode has passed its test."""
        return Outcome(np.ones(len(MODES)))

    def on_opencl(self, env: Mapping[str, str]) -> Outcome:
        env = {**env, "XDG_DATA_HOME": env["XDG_CACHE_HOME"], "HOME": env["XDG_CACHE_HOME"]}
        # Outside /usr/bin, it looks for its kernels and modules beside itself.
        home = self.folder / "program"
        if not home.exists():
            home.mkdir()
            (home / "hashcat").write_bytes((self.prefix / "hashcat/usr/bin/hashcat").read_bytes())
            (home / "hashcat").chmod(0o755)
            for path in (self.prefix / "hashcat/usr/share/hashcat").iterdir():
                (home / path.name).symlink_to(path.resolve())
        # Its own cache of binaries would hide a driver's.
        options = ["-b", "--machine-readable", "--quiet", "--force", "-D", "1"]
        for cached in (home / "kernels").glob("*"):
            cached.unlink()
        rates, passed = [], []
        for mode in MODES:
            said = self.execute(env, home / "hashcat", *options, "-m", mode)
            rates.append(
                float([line for line in said.splitlines() if line.startswith(f"1:{mode}:")][-1].split(":")[-1])
            )
            passed.append("self-test failed" not in said)
        return Outcome(np.array(passed), 1e6 / math.prod(rates) ** (1 / len(rates)))
