"""darktable develops a raw image with its default modules."""

import re
import shutil
import struct
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from apps.application import Application, Outcome
from driver import Failure

WIDTH, HEIGHT = 2400, 1600
BYTE, TEXT, SHORT, LONG, RATIO, SIGNED_RATIO = 1, 2, 3, 4, 5, 10
CODES = {BYTE: "B", TEXT: "B", SHORT: "H", LONG: "I", RATIO: "I", SIGNED_RATIO: "i"}


def write_raw(path: Path) -> None:
    """A DNG file of coloured waves with noise, behind a Bayer filter."""
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    light = 1.1 + np.sin(x / (90 + 40 * (x % 2))) * np.cos(y / (70 + 50 * (y % 2)))
    pixels = (12000 * light + np.random.default_rng(1).normal(0, 150, light.shape)).clip(0).astype("<u2").tobytes()
    tags = {
        254: (LONG, [0]),
        256: (LONG, [WIDTH]),
        257: (LONG, [HEIGHT]),
        258: (SHORT, [16]),
        259: (SHORT, [1]),
        262: (SHORT, [32803]),  # A colour filter array
        271: (TEXT, list(b"Bench\0")),
        272: (TEXT, list(b"Waves\0")),
        273: (LONG, [8]),
        277: (SHORT, [1]),
        278: (LONG, [HEIGHT]),
        279: (LONG, [len(pixels)]),
        33421: (SHORT, [2, 2]),
        33422: (BYTE, [0, 1, 1, 2]),
        50706: (BYTE, [1, 4, 0, 0]),  # DNG's version
        50717: (LONG, [65535]),
        50721: (SIGNED_RATIO, [it for n in (324, -154, -50, -97, 188, 4, 6, -20, 106) for it in (n, 100)]),
        50728: (RATIO, [1, 1] * 3),
        50778: (SHORT, [21]),  # Daylight
    }
    data, entries = pixels, b""
    for tag, (kind, values) in tags.items():
        packed = struct.pack(f"<{len(values)}{CODES[kind]}", *values)
        field = packed.ljust(4, b"\0") if len(packed) <= 4 else struct.pack("<I", 8 + len(data))
        entries += struct.pack("<HHI", tag, kind, len(values) // (2 if kind in (RATIO, SIGNED_RATIO) else 1)) + field
        data += packed if len(packed) > 4 else b""
    path.write_bytes(
        b"II*\0" + struct.pack("<I", 8 + len(data)) + data + struct.pack("<H", len(tags)) + entries + bytes(4)
    )


class Darktable(Application):
    name = "darktable"
    needs_gpu = True
    tolerance = 0.005

    def reference(self, env: Mapping[str, str]) -> Outcome:
        write_raw(self.folder / "waves.dng")
        return self._develop(env, "--disable-opencl")

    def on_opencl(self, env: Mapping[str, str]) -> Outcome:
        settings = ["opencl=TRUE", "opencl_disable_drivers_blacklist=TRUE", "opencl_scheduling_profile=very fast GPU"]
        cache = Path(env["XDG_CACHE_HOME"], "darktable")
        cache.mkdir(parents=True, exist_ok=True)
        return self._develop(env, "--cachedir", str(cache), *(word for it in settings for word in ("--conf", it)))

    def _develop(self, env: Mapping[str, str], *options: str) -> Outcome:
        output, configuration = self.folder / "waves.ppm", self.folder / "configuration"
        output.unlink(missing_ok=True)
        shutil.rmtree(configuration, ignore_errors=True)
        core = ["--core", "--configdir", str(configuration), "-d", "perf", *options]
        said = self.execute(env, "darktable-cli", "waves.dng", output.name, *core)
        took = re.search(r"pixel pipeline processing took ([\d.]+) secs", said)
        if not took or ("--disable-opencl" not in options and "on GPU" not in said):
            raise Failure(f"it has not used the device: {said[-600:]}")
        return Outcome(np.frombuffer(output.read_bytes().split(b"\n", 3)[3], ">u2"), float(took[1]))
