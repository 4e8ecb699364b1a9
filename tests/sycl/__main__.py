"""Builds the self-checking SYCL programs of this folder with DPC++, and runs them through `keel run`."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.environment import RELEASE

HERE = Path(__file__).parent
BUILDS = {
    "aspects": "-O2 aspects.cpp",
    "bindless_images": "-O2 bindless_images.cpp",
    "fat-assert": "-O2 -fsycl-targets=spir64_x86_64,spir64 assert_main.cpp assert_other.cpp assert_ndebug.cpp",
    "fat-group_algorithms": "-O2 -fsycl-targets=spir64_x86_64,spir64 group_algorithms.cpp",
    "fat-spec_constants": "-O2 -fsycl-targets=spir64_x86_64,spir64 spec_constants.cpp",
    "graph_update": "-O2 graph_update.cpp",
    "root_group": "-O2 root_group.cpp",
    "assert": "-O2 assert_main.cpp assert_other.cpp assert_ndebug.cpp",
    "bfloat16-O0": "-O0 bfloat16.cpp",
    "bfloat16": "-O2 bfloat16.cpp",
    "device_global": "-O2 device_global.cpp",
    "devicelib-no-builtin": "-O2 -fno-builtin devicelib.cpp",
    "devicelib": "-O2 devicelib.cpp",
    "esimd_invoke": "-O2 -fno-sycl-device-code-split-esimd -Xclang -fsycl-allow-func-ptr esimd_invoke.cpp",
    "esimd_math": "-O2 esimd_math.cpp",
    "esimd_memory": "-O2 esimd_memory.cpp",
    "esimd_vectors": "-O2 esimd_vectors.cpp",
    "extensions-O0": "-O0 extensions.cpp",
    "extensions": "-O2 extensions.cpp",
    "graph_chain": "-O2 graph_chain.cpp",
    "group_algorithms-O0": "-O0 group_algorithms.cpp",
    "group_algorithms": "-O2 group_algorithms.cpp",
    "half": "-O2 half.cpp",
    "host_buffers": "-O2 host_buffers.cpp",
    "local_align-O0": "-O0 local_align.cpp",
    "local_align": "-O2 local_align.cpp",
    "local_args-dead-args": "-O2 -fno-sycl-dead-args-optimization local_args.cpp",
    "local_args-O0": "-O0 local_args.cpp",
    "local_args": "-O2 local_args.cpp",
    "printf_formats": "-O2 printf_formats.cpp",
    "spec_constants": "-O2 spec_constants.cpp",
    "usm_indirect": "-O2 usm_indirect.cpp",
    "usm_reduction": "-O2 usm_reduction.cpp",
}

# DPC++ offers what these need through no OpenCL driver.
LEVEL_ZERO_ONLY = {"bindless_images", "graph_update"}

# What Keel's log must say of a build.
LOGGED = {"graph_chain": r"fused \S*Chain\S*\+\S+\+\S+,"}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tests.sycl", description=__doc__)
    add = parser.add_argument
    add("dpcpp", type=Path, help="the prefix that holds bin/icpx")
    add("--only", nargs="+", choices=BUILDS, default=list(BUILDS), metavar="BUILD")
    add("--level-zero", type=Path, metavar="PREFIX", help="run through Level Zero, with the loader of this prefix")
    add("--repeat", type=int, default=1, help="how many times each program runs")
    add("--build", type=Path, default=RELEASE, metavar="DIR", help="the folder that holds keel")
    add("--programs", type=Path, default=RELEASE.parent / "sycl", metavar="DIR", help="where the programs are kept")
    options = parser.parse_args()
    options.only = [name for name in options.only if options.level_zero or name not in LEVEL_ZERO_ONLY]
    if not options.only:
        parser.error("these builds need --level-zero")
    return options


def compiled(name: str, options: argparse.Namespace) -> Path:
    program: Path = options.programs.resolve() / name
    words = BUILDS[name].split()
    sources = [*HERE.glob("*.hpp"), *(HERE / word for word in words if word.endswith(".cpp"))]
    if not program.exists() or any(source.stat().st_mtime > program.stat().st_mtime for source in sources):
        program.parent.mkdir(parents=True, exist_ok=True)
        icpx = options.dpcpp.resolve() / "bin/icpx"
        subprocess.run([icpx, "-fsycl", "-fp-model=precise", *words, "-o", program], cwd=HERE, check=True)
    return program


def passes(name: str, options: argparse.Namespace, env: Mapping[str, str]) -> bool:
    disguise = ["--as-intel-gpu"] if name.startswith("esimd") else ["--cpu-as-gpu"] if options.level_zero else []
    command = [options.build / "keel", "run", *disguise, "--", compiled(name, options)]
    env = {**env, "KEEL_LOG": "1", "KEEL_FUSE": "always"} if name in LOGGED else env
    for done in range(options.repeat):
        run = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
        if run.returncode or not re.search(LOGGED.get(name, ""), run.stderr):
            print(f"FAIL {name}, with status {run.returncode} after {done} good runs\n{run.stdout}{run.stderr}")
            return False
    print(f"ok   {name}", flush=True)
    return True


def passes_as_gpu(name: str, options: argparse.Namespace, env: Mapping[str, str]) -> bool:
    """With no selector DPC++ tries every back end, and so the system's Level Zero loader, however old that is."""
    env = {key: value for key, value in env.items() if key != "ONEAPI_DEVICE_SELECTOR"}
    command = [options.build / "keel", "run", "--cpu-as-gpu", "--", compiled(name, options)]
    run = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    if run.returncode:
        print(f"FAIL {name} with --cpu-as-gpu and no selector, with status {run.returncode}\n{run.stdout}{run.stderr}")
    return run.returncode == 0


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory(prefix="keel-sycl-") as cache, ThreadPoolExecutor(os.cpu_count()) as pool:
        libraries = os.pathsep.join(str(it.resolve() / "lib") for it in (options.dpcpp, options.level_zero) if it)
        selector = "level_zero:*" if options.level_zero else "opencl:*"
        env = os.environ | {"LD_LIBRARY_PATH": libraries, "XDG_CACHE_HOME": cache, "ONEAPI_DEVICE_SELECTOR": selector}
        good = sum(pool.map(lambda name: passes(name, options, env), options.only))
        is_found = passes_as_gpu(options.only[-1], options, env)
    print(f"{good} of {len(options.only)} builds pass, {options.repeat} times each")
    return int(good != len(options.only) or not is_found)


if __name__ == "__main__":
    sys.exit(main())
