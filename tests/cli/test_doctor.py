"""`keel doctor` on set-ups that are broken in one way each."""

import json
import re
import shutil
import subprocess

import pytest

from tests.support.gpu import simulate_cuda

INTEL_ONLY = r"BackendName:opencl,DeviceVendorId:0x8086,DriverVersion:{{(19\.4)|(2.*)}}|BackendName:cuda"


def troubles(done):
    """The status, and each verdict that is not ok as one line."""
    verdicts = [it for it in json.loads(done.stdout) if it["level"] != "ok"]
    return done.returncode, ["{level} {topic}: {finding} => {remedy}".format(**it) for it in verdicts]


@pytest.fixture
def doctor(keel, build, tmp_path):
    """By itself, it sees a set-up in which all is well."""
    (tmp_path / "keel.icd").write_text(f"{build / 'libkeel.so'}\n")
    return lambda **settings: troubles(keel("doctor", "--json", **{"SYCL_CONFIG_FILE_NAME": ""} | settings))


def assert_one(outcome, status, pattern):
    assert outcome[0] == status and len(outcome[1]) == 1 and re.match(pattern, outcome[1][0]), outcome


def test_a_correct_set_up_runs_a_kernel_and_reports_no_problem(doctor, keel):
    assert doctor() == (0, [])
    assert re.search(r"^ok +kernel +.* builds and runs a kernel$", keel("doctor").stdout, re.MULTILINE)


def test_a_missing_loader(doctor, tmp_path):
    (tmp_path / "libOpenCL.so.1").write_text("")
    assert_one(doctor(LD_LIBRARY_PATH=str(tmp_path)), 0, "warning loader: the OpenCL loader is missing.*ocl-icd")


@pytest.mark.parametrize("line", ["/gone/libkeel.so\n", "{}\r\n", "\ufeff{}\n"])
def test_a_stale_icd_file(doctor, build, tmp_path, line):
    (tmp_path / "old-keel.icd").write_text(line.format(build / "libkeel.so"), newline="")
    assert_one(doctor(), 1, r"error drivers: .*old-keel\.icd is stale.*Make it name /.*libkeel\.so")


def test_keel_is_not_listed_or_another_installation_is(doctor, build, tmp_path):
    (tmp_path / "other.icd").write_text(shutil.copy(build / "libkeel.so", tmp_path))
    assert_one(doctor(), 0, "warning drivers: .*other.icd names another installation")
    (tmp_path / "other.icd").unlink(), (tmp_path / "keel.icd").unlink()
    assert_one(doctor(), 0, "warning drivers: .* does not list Keel.*keel info --library")


def test_another_driver_is_named(doctor):
    assert_one(doctor(OCL_ICD_FILENAMES="libm.so.6"), 0, 'warning drivers: .* offers another driver, "libm.so.6"')


def test_the_allow_list_of_dpcpp(doctor, keel, tmp_path, monkeypatch):
    assert_one(doctor(SYCL_DEVICE_ALLOWLIST=INTEL_ONLY), 0, "warning sycl: .*allow-list in SYCL_DEVICE_ALLOWLIST hides")
    assert doctor(SYCL_DEVICE_ALLOWLIST=INTEL_ONLY + "|BackendName:opencl") == (0, [])
    (tmp_path / "sycl.conf").write_text(f"# Only these:\nSYCL_DEVICE_ALLOWLIST={INTEL_ONLY}\n")
    monkeypatch.delenv("SYCL_CONFIG_FILE_NAME", raising=False)
    found = troubles(keel("doctor", "--json", LD_LIBRARY_PATH=str(tmp_path)))
    assert_one(found, 0, r"warning sycl: .*sycl\.conf hides Keel.*keel run")


def test_an_old_or_absent_cuda_driver(doctor, tmp_path):
    old = doctor(KEEL_DEVICES="all", SIMULATED_VERSION="11040", **simulate_cuda(tmp_path))
    assert_one(old, 0, "warning gpu: .*driver is for CUDA 11.4, and Keel needs")
    (tmp_path / "libcuda.so.1").write_text("")
    status, lines = doctor(KEEL_DEVICES="gpu", LD_LIBRARY_PATH=str(tmp_path))
    assert status == 1 and lines[0].startswith("error gpu: NVIDIA's CUDA driver is absent")


def test_a_cache_that_cannot_be_written(doctor, tmp_path):
    assert_one(doctor(XDG_CACHE_HOME=str(tmp_path / "keel.icd")), 0, "warning cache: .* cannot be written.*XDG_CACHE")


def test_a_mistyped_setting(doctor):
    assert_one(doctor(KEEL_TARGET="avx-2"), 0, r"warning settings: .*Did you mean avx2\?")


def test_parts_from_different_builds_or_missing(build, tmp_path):
    own = int(subprocess.check_output([build / "keel-compiler", "--build-id"]))
    library = (build / "libkeel.so").read_bytes()
    (tmp_path / "libkeel.so").write_bytes(library.replace(own.to_bytes(8, "little"), (own ^ 1).to_bytes(8, "little")))
    command = [shutil.copy(build / "keel", tmp_path), "doctor", "--json"]
    status, lines = troubles(subprocess.run(command, capture_output=True))
    assert status == 1 and re.match(r"error installation: .*libkeel\.so and this command come from different", lines[0])
    assert re.match("error installation: .*keel-compiler cannot be used: No such file", lines[1])
    (tmp_path / "keel-compiler").symlink_to(build / "keel-compiler")
    _, lines = troubles(subprocess.run(command, capture_output=True))
    assert re.match("error kernel: .*compiler and the driver come from different builds", lines[-1])
