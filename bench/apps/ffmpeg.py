"""FFmpeg's OpenCL filters on a test pattern. Those that have an exact counterpart on the CPU are checked against it."""

from collections.abc import Mapping

import numpy as np

from apps.application import Application, Outcome

SOURCE = ["-f", "lavfi", "-i", "testsrc2=size=1280x720:rate=10:duration=1,format=yuv420p"]
CHECKED = {
    "avgblur_opencl=sizeX=3:sizeY=3": "avgblur=sizeX=3:sizeY=3",
    "dilation_opencl": "dilation",
    "erosion_opencl": "erosion",
    "transpose_opencl": "transpose",
    "unsharp_opencl": "unsharp",
    "convolution_opencl=0m='1 2 1 2 4 2 1 2 1':0rdiv=1/16": "convolution=0m='1 2 1 2 4 2 1 2 1':0rdiv=1/16",
    "sobel_opencl": "sobel",
    "nlmeans_opencl=p=3:r=5": "nlmeans=p=3:r=5",
}


class FFmpeg(Application):
    name = "ffmpeg"
    tolerance = 0.01

    def reference(self, env: Mapping[str, str]) -> Outcome:
        return self._filter(env, [], list(CHECKED.values()))

    def on_opencl(self, env: Mapping[str, str]) -> Outcome:
        device = ["-init_hw_device", "opencl=device:0.0", "-filter_hw_device", "device"]
        return self._filter(env, device, [f"hwupload,{each},hwdownload,format=yuv420p" for each in CHECKED])

    def _filter(self, env: Mapping[str, str], options: list[str], filters: list[str]) -> Outcome:
        outputs = [["-vf", each, "-f", "rawvideo", f"{n}.yuv"] for n, each in enumerate(filters)]
        self.execute(env, "ffmpeg", "-v", "error", "-y", *options, *SOURCE, *(word for it in outputs for word in it))
        return Outcome(np.stack([np.fromfile(self.folder / f"{n}.yuv", np.uint8)[::7] for n in range(len(filters))]))
