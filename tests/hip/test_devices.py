"""Which devices the runtimes offer, on the CPU and on the simulated driver."""

import sys

import pytest

from tests.hip.building import built, run
from tests.support.gpu import simulate_cuda

FIRST, SECOND = "bus 59\n", "bus 60\n"
CPU = "bus 0\n"
HIP_BUSES = """
import ctypes, sys
hip, count, text = ctypes.CDLL(sys.argv[1]), ctypes.c_int(), ctypes.create_string_buffer(16)
print(hip.hipGetDeviceCount(ctypes.byref(count)))
for device in range(count.value):
    hip.hipDeviceGetPCIBusId(text, len(text), device)
    print(text.value.decode())
"""


@pytest.fixture(scope="module")
def two_gpus(build, tmp_path_factory):
    environment = simulate_cuda(tmp_path_factory.mktemp("cuda"))
    environment["LD_LIBRARY_PATH"] += f":{build}"
    return environment | {"KEEL_DEVICES": "all", "SIMULATED_DEVICES": "2"}


@pytest.fixture
def devices(build, two_gpus, monkeypatch):
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)

    def devices(**settings):
        done = run(build, built(build, "cuda_devices"), **(two_gpus | settings))
        assert done.returncode == 0, done.stderr
        return done

    return devices


def test_a_copy_between_two_gpus_keeps_its_order_with_both(devices):
    done = devices()
    assert (done.stdout, done.stderr) == (FIRST + SECOND, "")


@pytest.mark.parametrize(
    ("settings", "listed"),
    [
        ({"CUDA_VISIBLE_DEVICES": "1"}, SECOND),
        ({"CUDA_VISIBLE_DEVICES": "1,0"}, SECOND + FIRST),
        ({"HIP_VISIBLE_DEVICES": "1"}, FIRST + SECOND),
        ({"CUDA_VISIBLE_DEVICES": "0", "SIMULATED_DEVICES": "0"}, CPU),
        ({"CUDA_VISIBLE_DEVICES": "3", "KEEL_DEVICES": "cpu"}, CPU),
    ],
)
def test_cuda_sees_the_visible_devices(devices, settings, listed):
    assert devices(**settings).stdout == listed


@pytest.mark.parametrize("chosen", ["all", "cpu"])
@pytest.mark.parametrize("hidden", ["", "-1"])
def test_with_all_devices_hidden_cuda_does_not_fall_back_on_the_cpu(devices, chosen, hidden):
    said = devices(CUDA_VISIBLE_DEVICES=hidden, KEEL_DEVICES=chosen).stdout
    assert said.startswith("100: ") and f'CUDA_VISIBLE_DEVICES is "{hidden}"' in said


@pytest.mark.parametrize(
    ("selected", "lines"),
    [("1", ["0", "0001:3c:02.0"]), ("1,0", ["0", "0001:3c:02.0", "0001:3b:02.0"]), ("2", ["100"])],
)
def test_hip_sees_the_visible_devices(build, two_gpus, monkeypatch, selected, lines):
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    done = run(build, sys.executable, "-c", HIP_BUSES, build / "libkeel.so", HIP_VISIBLE_DEVICES=selected, **two_gpus)
    assert done.stdout.split() == lines


def test_one_gpus_failed_query_hides_no_other(devices):
    done = devices(SIMULATED_BROKEN_DEVICE="0")
    assert (done.stdout, done.stderr) == (SECOND, "")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"SIMULATED_INIT_ERROR": "803"}, "cuInit returned CUDA's error 803"),
        ({"SIMULATED_VERSION": "11080"}, "CUDA 11.8"),
        ({"SIMULATED_DEVICES": "1", "SIMULATED_BROKEN_DEVICE": "0"}, "GPU 0 is left out"),
    ],
)
def test_one_line_says_that_a_gpu_does_not_start(devices, settings, cause):
    done = devices(**settings)
    assert done.stdout == CPU
    assert len(done.stderr.splitlines()) == 1 and "using the CPU" in done.stderr and cause in done.stderr
