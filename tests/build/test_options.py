"""OpenCL's build options, and the macros that describe the device."""

import numpy as np
import pytest

from tests.build.building import STORE, log_of_failure, value_of
from tests.support.calls import info, text
from tests.support.constants import CL
from tests.support.opencl import CL3, same


def test_macros_in_every_spelling(cl):
    source = """kernel void k(global long *o) {
        o[0] = ONE; o[1] = SUM * 2; o[2] = sizeof(TYPE); o[3] = LETTER; o[4] = sizeof(TEXT); o[5] = TWICE(4);
        o[6] = __FAST_RELAXED_MATH__; o[7] = sizeof(1.0);
        #ifdef GONE
        #error -U was ignored
        #endif
    }"""
    options = r"""-D ONE -DSUM=1+2 -D "TYPE=unsigned short" -DLETTER='a' -DTEXT=\"a\ b\" -DTWICE(x)="(2 * x)"
        -DGONE -U GONE -cl-fast-relaxed-math -cl-single-precision-constant -cl-mad-enable -cl-no-signed-zeros
        -cl-denorms-are-zero -cl-finite-math-only -cl-unsafe-math-optimizations -cl-strict-aliasing -g
        -cl-fp32-correctly-rounded-divide-sqrt -cl-kernel-arg-info -cl-opt-disable -cl-no-subgroup-ifp"""
    same(cl.run(source, 1, 1, np.zeros(8, np.int64), options=options), [1, 5, 2, 97, 4, 8, 1, 4])


@pytest.mark.parametrize(
    "options, line",
    [
        ("-cl-no-such-thing", "unknown build option '-cl-no-such-thing'"),
        ("-load plugin.so", "unknown build option '-load'"),
        ("-create-library", "unknown build option '-create-library'"),
        ("-w -D", "the option '-D' needs a value"),
        ('-I "open', "a quotation mark is not closed"),
        ("-cl-std=CL9.9", "-cl-std is 'CL9.9', but must be one of CL1.0"),
    ],
)
def test_an_invalid_option_is_named(options, line):
    assert line in log_of_failure("kernel void k(void) {}", options, CL.INVALID_BUILD_OPTIONS)


@pytest.mark.parametrize("standard", ["1.0", "1.1", "1.2", "2.0", "3.0", "3.1"])
def test_each_version_of_the_language(standard):
    assert value_of(STORE, f"-Werror -cl-std=CL{standard} -DVALUE=__OPENCL_C_VERSION__") == round(float(standard) * 100)


def test_the_default_language_and_the_device_version(cl):
    device = round(float(text("clGetDeviceInfo", cl.device, CL.DEVICE_VERSION).split()[1]) * 100)
    assert value_of(STORE, "-DVALUE=__OPENCL_VERSION__*1000+__OPENCL_C_VERSION__") == device * 1000 + 120


def test_the_macros_are_what_the_device_reports(cl):
    entries = info("clGetDeviceInfo", cl.device, 0x106F)  # CL_DEVICE_OPENCL_C_FEATURES
    features = [entries[at + 4 : at + 68].rstrip(b"\0").decode() for at in range(0, len(entries), 68)]
    assert "__opencl_c_fp64" in features
    present = [*features, "cl_khr_fp64", "cl_khr_int64_base_atomics", "__IMAGE_SUPPORT__", "__ENDIAN_LITTLE__"]
    absent = ["__opencl_c_pipes", "__opencl_c_device_enqueue", "cl_khr_mipmap_image", "cl_amd_media_ops"]
    source = "".join(f"#if {name} != 1\n#error {name} is missing\n#endif\n" for name in present)
    source += "".join(f"#ifdef {name}\n#error {name} is defined\n#endif\n" for name in absent)
    assert cl.log(cl.build(source, CL3)) == ""


def test_named_folders_come_before_the_working_directory(tmp_path, monkeypatch):
    for folder, value in (".", 1), ("o'brien (größe)", 2), ("later", 3):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "value.h").write_text(f"#pragma once\nenum {{ VALUE = {value} }};")
    source = '#include "value.h"\n#include <./value.h>\n' + STORE
    monkeypatch.chdir(tmp_path)
    assert value_of(source) == 1
    assert value_of(source, """-I "o'brien (größe)" -I later""") == 2
    monkeypatch.chdir(tmp_path / "later")
    assert value_of(source) == 3, "the directory is the one of the call, not of the compiler's start"
