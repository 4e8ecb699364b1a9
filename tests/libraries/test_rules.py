"""What all the libraries share."""

import importlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.libraries.binding import CLAIMED, WAYS, Library, Refused, close, header, keel_only, load, random, scalars
from tests.support.child import ROOT

FOLDER = Path(__file__).parent
LIBRARIES = "cublas", "cublasLt", "cufft", "curand", "cusparse"
# The calls that compute nothing, or only prepare for one that does.
OTHERS = (
    r"(?![GS]et(Vector|Matrix))(.*(Get|Set|[Cc]reate|[Dd]estroy).*)|.*_(bufferSize.*|preprocess|analysis)"
    r"|(XtMake)?Plan.*|Estimate.*|MatmulAlgoCheck|StatusToString|LoggerConfigure"
)
ONE = np.float32(1)


def test_each_call_that_computes_has_a_test():
    for path in FOLDER.glob("test_*.py"):
        importlib.import_module(f"tests.libraries.{path.stem}")
    calls = {(library, name.removesuffix("_64")) for library in LIBRARIES for name in header(library)[0]}
    assert sorted(it for it in calls - CLAIMED if not re.fullmatch(OTHERS, it[1])) == []


@keel_only
@pytest.mark.parametrize("library", [*LIBRARIES, *(it.replace("cu", "hip") for it in LIBRARIES)])
def test_a_lacking_call_is_not_supported(build, library):
    lacking = re.findall(r"(\w+)\(KEEL_ANY_ARGUMENTS\)", (ROOT / f"include/keel/api/{library}.h").read_text())
    constants = header(library)[1]
    status = next(
        constants[it] for it in ("STATUS_NOT_SUPPORTED", "NOT_SUPPORTED", "STATUS_NOT_IMPLEMENTED") if it in constants
    )
    assert {load(build, library)[name]() for name in lacking} == {status}


@keel_only
def test_a_status_names_the_lacking_call(build, device):
    for name, call, describe in ("blas", "RotgEx", "GetStatusString"), ("sparse", "SDDMM", "GetErrorString"):
        library = Library(device, name, WAYS["plain"])
        assert f"cu{name}{call}" in library(describe, library.code[f"cu{name}{call}"]()).decode()


def test_bad_arguments_are_refused(blas):
    a = random(np.float32, 16)
    for m, leading in (-1, 4), (4, 3):
        with pytest.raises(Refused, match="INVALID_VALUE"):
            blas("Sgemm", "OP_N", "OP_N", m, 4, 4, ONE, a, leading, a, 4, ONE, a.copy(), 4)


@keel_only
def test_a_result_with_an_increment_of_zero_is_refused(blas):
    a = random(np.float32, 16)
    with pytest.raises(Refused, match="INVALID_VALUE"):
        blas("Sgemv", "OP_N", 4, 4, ONE, a, 4, a, 1, ONE, a.copy(), 0)


def test_an_increment_of_zero_repeats_the_first_element(blas):
    a, x, y = np.asfortranarray(random(np.float32, 40, 30)), random(np.float32, 1), random(np.float32, 40)
    expected = a.sum(axis=1, dtype=float) * x[0] + y
    blas.run("Sgemv", "OP_N", 40, 30, ONE, a, 40, x, 0, ONE, y, 1)
    close(y, expected)


@pytest.mark.parametrize("way", ["plain"], indirect=True)
def test_a_capture_keeps_the_scalars_of_the_host(blas):
    x, y, alpha = *(random(np.float32, 50) for _ in range(2)), scalars(2, np.float32)
    expected, call = 2 * x + y, blas.prepare("Saxpy", (50, alpha, x, 1, y, 1))
    blas.device.replay(lambda: (call(), alpha.fill(9)))
    blas.device.download()
    close(y, expected)


@keel_only
@pytest.mark.parametrize("way", ["plain"], indirect=True)
def test_a_capture_cannot_give_the_host_a_result(blas):
    call = blas.prepare("Snrm2", (50, random(np.float32, 50), 1, scalars(0, np.float32)))
    with pytest.raises(AssertionError, match="cudaStreamEndCapture") as failure:
        blas.device.replay(call)
    assert isinstance(failure.value.__context__, Refused)


def rerun(build, *arguments, before=(), **settings):
    command = [*before, sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", f"--build={build}", *arguments]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@keel_only
def test_a_trace_has_one_row_for_a_call(build, tmp_path):
    tests = (
        "test_structured.py::test_triangular_products_and_systems[plain-Strsm]",
        "test_fft.py::test_plans_with_a_work_area[plain-MakePlan3d]",
    )
    rerun(
        build,
        *(f"{FOLDER}/{it}" for it in tests),
        before=[build / "keel", "trace", "-o", tmp_path / "trace.json", "--"],
    )
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    rows = [it["name"] for it in events if it["ph"] == "X" and it["cat"] not in ("call", "queue", "build")]
    rows = [it for it in rows if it != "copy for cudaMemcpy"]
    assert rows == ["cublasStrsm_v2"] * 24 + ["cufftExecD2Z"]


@keel_only
@pytest.mark.cpu_only("a GPU always runs them")
def test_the_kernels_for_gpus(build):
    chosen = (
        "test_fft.py or test_gemm[plain-S or test_gemm[plain-Z or gemv[plain-C or short_rows or with_types and -GemmEx"
    )
    rerun(build, FOLDER, "-k", f"plain and ({chosen} or not_read[plain-D)", KEEL_NATIVE_LIBRARIES="0")
