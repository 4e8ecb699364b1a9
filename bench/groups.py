"""The groups of measurements. Each is a generator of Rows."""

import argparse
import contextlib
import runpy
import statistics
import subprocess
import tempfile
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from case import Array, Expect, Out, sample, side, uniform
from driver import TIMEOUT_S, Driver, Failure
from rows import Row

SAMPLE_S = 0.03  # a short kernel is repeated until one sample takes this long


class Options(argparse.Namespace):
    """The command line, and the folder `scratch`."""

    def wants(self, group: str, *rows: str) -> bool:
        return not self.only or bool(self.only & {group, *rows})


@contextlib.contextmanager
def attempt(driver: Driver, *rows: Row) -> Iterator[None]:
    """Records a Failure against the driver in all these rows."""
    try:
        yield
    except Failure as failure:
        for row in rows:
            row.failures[driver.name] = str(failure)


def in_rotation(drivers: list[Driver], rounds: int, row: Row) -> Iterator[Driver]:
    """Yields each driver once in each round, in rotating order, until it fails."""
    for turn in range(rounds):
        shift = turn % len(drivers)
        for driver in drivers[shift:] + drivers[:shift]:
            if driver.name not in row.failures:
                yield driver


def checked_run(driver: Driver, expects: list[Expect]) -> float:
    """Runs the loaded work once on overwritten outputs, checks them and returns the time."""
    driver.call("spoil")
    seconds: float = driver.call("time", 1)
    for expect, got in zip(expects, driver.call("read"), strict=True):
        if problem := expect.mismatch(got):
            raise Failure(problem)
    return seconds


def time_interleaved(drivers: list[Driver], rounds: int, row: Row, expects: list[Expect]) -> None:
    """Times the loaded, already checked work in interleaved rounds, then checks it again."""
    repeats = {}
    for driver in in_rotation(drivers, 1, row):
        with attempt(driver, row):
            repeats[driver] = min(1 + int(SAMPLE_S / driver.call("time", 1)), 1000)
    for driver in in_rotation(drivers, rounds, row):
        with attempt(driver, row):
            row.add(driver, driver.call("time", repeats[driver]))
    for driver in in_rotation(drivers, 1, row):
        with attempt(driver, row):
            checked_run(driver, expects)


def kernels(drivers: list[Driver], options: Options) -> Iterator[Row]:
    cases = runpy.run_path(str(options.kernels / "cases.py"))
    for path in sorted(options.kernels.glob("*.cl")):
        if not options.wants("kernels", path.stem):
            continue
        rng = np.random.default_rng([options.seed, zlib.crc32(path.stem.encode())])
        case = cases[path.stem](rng, options.size)
        outs = [expect.out for expect in case.expects]
        row = Row(path.stem)
        for driver in drivers:
            with attempt(driver, row):
                driver.call("load_kernels", path.read_text(), case.options, case.launches, outs)
                checked_run(driver, case.expects)
                driver.call("warm_up", options.warm_up)
        time_interleaved(drivers, options.rounds, row, case.expects)
        yield row


def figures(command: list[str | Path], env: dict[str, str]) -> dict[str, float]:
    """Runs a program that prints a name and a number on each line."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, env=env, timeout=TIMEOUT_S)
    except subprocess.TimeoutExpired:
        raise Failure("hung") from None
    if done.returncode:
        raise Failure(f"status {done.returncode}: {done.stderr.strip()[-300:]}")
    return {name: float(value) for name, value in map(str.split, done.stdout.splitlines())}


def latencies(drivers: list[Driver], options: Options) -> Iterator[Row]:
    rows = [
        Row("startup"),
        Row("build_cold"),
        Row("build_cached"),
        Row("round_trip"),
        Row("launch_burst"),
        Row("peak_rss", "B"),
    ]
    if not options.wants("latencies", *(row.name for row in rows)):
        return
    program = options.scratch / "latency"
    subprocess.run(
        ["cc", "-O2", Path(__file__).with_name("latency.c"), "-o", program, "-l:libOpenCL.so.1", "-lm"], check=True
    )

    def run(driver: Driver, cache: str, salt: int, mode: str) -> dict[str, float]:
        return figures([program, driver.device, str(salt), mode], driver.environment(cache))

    for driver in drivers:
        driver.stop()
    for driver in in_rotation(drivers, options.rounds, rows[0]):
        cache = tempfile.mkdtemp(dir=options.scratch)
        salt = int(np.random.default_rng().integers(2, 1 << 24))
        with attempt(driver, *rows):
            cold = run(driver, cache, salt, "first")
            values = run(driver, cache, salt, "all")
            values.update(build_cold=cold["build"], build_cached=values["build"])
            for row in rows:
                row.add(driver, values[row.name])
    yield from (row for row in rows if options.wants("latencies", row.name))


def clblast(drivers: list[Driver], options: Options) -> Iterator[Row]:
    rows = cold, cached, steady = Row("sgemm_first_cold"), Row("sgemm_first_cached"), Row("sgemm")
    if not options.wants("clblast", *(row.name for row in rows)):
        return
    rng = np.random.default_rng(options.seed)
    n = side(1024, options.size, 2)
    a, b, out = uniform(rng, (n, n), -1, 1), uniform(rng, (n, n), -1, 1), Out((n, n))
    at = sample(rng, n, 1024)
    expects = [Expect(out, a[at].astype(float) @ b.astype(float), at, atol=1e-6 * n)]
    for driver in drivers:
        cache = tempfile.mkdtemp(dir=options.scratch)
        with attempt(driver, *rows):
            for row in cold, cached:
                driver.start(cache)
                driver.call("load_sgemm", a, b, out)
                row.add(driver, checked_run(driver, expects))
    time_interleaved(drivers, options.rounds, steady, expects)

    times = steady.medians() | {"host numpy": statistics.median(_host_sgemm(a, b) for _ in range(9))}
    steady.note = f"n={n}, GFLOP/s: " + ", ".join(
        f"{name} {2e-9 * n**3 / seconds:.1f}" for name, seconds in times.items()
    )
    yield from (row for row in rows if options.wants("clblast", row.name))


def _host_sgemm(a: Array, b: Array) -> float:
    start = time.perf_counter()
    np.matmul(a, b)
    return time.perf_counter() - start


def sycl(drivers: list[Driver], options: Options) -> Iterator[Row]:
    names = "stream", "reduction", "stencil", "heap_stencil", "product", "sub_group", "sort"
    rows = [Row(f"sycl_{name}") for name in names]
    if not options.sycl or not options.wants("sycl", *(row.name for row in rows)):
        return
    for driver in drivers:
        driver.stop()
    for driver in in_rotation(drivers, options.rounds, rows[0]):
        with attempt(driver, *rows):
            values = figures([options.sycl.resolve()], driver.environment() | {"SYCL_CONFIG_FILE_NAME": ""})
            for row in rows:
                row.add(driver, values[row.name])
    yield from (row for row in rows if options.wants("sycl", row.name))


GROUPS = {"kernels": kernels, "latencies": latencies, "clblast": clblast, "sycl": sycl}
