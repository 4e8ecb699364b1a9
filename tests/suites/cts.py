"""Runs the Khronos conformance tests, each in a process of its own, and keeps a line for each in a file.

A test that already has a line is not run again unless --again says so, so an interrupted run resumes.
"""

import argparse
import fnmatch
import json
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from tests.suites.programs import command_line, driver_environment, run
from tests.support.environment import on_gpu

GOOD = "pass", "skip"
IMAGE_MODES = {"": [], "pitches": ["use_pitches"], "largest": ["max_images"]}
MODES: dict[str, dict[str, list[str]]] = {
    "allocations": {"single": ["single"], "multiple": ["multiple"]},
    "cl_copy_images": {"": [], "small": ["small_images"], "largest": ["max_images"]},
    "cl_fill_images": IMAGE_MODES,
    "cl_read_write_images": IMAGE_MODES,
    "image_streams": IMAGE_MODES,
    "samplerless_reads": IMAGE_MODES,
}
"""The suites that conformance runs more than once, with each run's arguments."""
REDUCIBLE = "bruteforce", "conversions", "half"
"""The suites that take days at full size."""
FLOATS = "half", "float", "double"
TYPES = "uchar", "char", "ushort", "short", "uint", "int", "ulong", "long", *FLOATS


@dataclass(frozen=True)
class Test:
    name: str
    """SUITE/TEST, or SUITE:MODE/TEST."""
    command: list[str]


def parse_options() -> argparse.Namespace:
    parser = command_line(__doc__, "cts")
    add = parser.add_argument
    add("folder", type=Path, help="a build of OpenCL-CTS, with its test_* programs at any depth")
    add("--only", default="*", metavar="A,B", help="suites, or patterns such as 'basic/async_*'")
    add("--again", choices=["failed", "all"], help="also run tests that have a result")
    add("--reduce", type=int, default=1024, metavar="FACTOR", help=f"for {', '.join(REDUCIBLE)}: 1 is full size")
    add("--memory", default="1024", metavar="MIB", help="what Keel reports, by which tests size their data, or auto")
    add("--jobs", type=int, default=1)
    results = Path(__file__).with_name("cts-results-gpu.txt" if on_gpu() else "cts-results.txt")
    add("--results", type=Path, default=results, metavar="FILE")
    return parser.parse_args()


def find_tests(options: argparse.Namespace, env: Mapping[str, str]) -> Iterator[Test]:
    patterns = [(*pattern.split("/", 1), "*")[:2] for pattern in options.only.split(",")]
    for program in sorted(options.folder.resolve().rglob("test_*")):
        suite = program.name.removeprefix("test_")
        if program.suffix or not (program.is_file() and os.access(program, os.X_OK)):
            continue
        reduced = ["--wimpy", f"-[{options.reduce}]"] * (suite in REDUCIBLE and options.reduce > 1)
        for mode, arguments in MODES.get(suite, {"": []}).items():
            label = f"{suite}:{mode}" if mode else suite
            wanted = [test for name, test in patterns if fnmatch.fnmatch(label, name) or name == suite]
            for test, words in list_tests(program, env).items() if wanted else []:
                if any(fnmatch.fnmatch(test, pattern) for pattern in wanted):
                    yield Test(f"{label}/{test}", [str(program), *reduced, *arguments, *words])


def conversions(target: str, source: str) -> list[str]:
    saturations = [""] if target in FLOATS else ["", "_sat"]
    roundings = "", "_rte", "_rtp", "_rtn", "_rtz"
    return [f"{target}{saturation}{rounding}_{source}" for saturation in saturations for rounding in roundings]


def list_tests(program: Path, env: Mapping[str, str]) -> dict[str, list[str]]:
    """With the words that select each."""
    if program.name == "test_conversions":  # The one name that it lists selects nothing, and passes.
        return {f"{target}_from_{source}": conversions(target, source) for target in TYPES for source in TYPES}
    output = subprocess.run([program, "--list"], env=env, capture_output=True, text=True, timeout=60).stdout
    names = [line.strip() for line in output.splitlines() if line.startswith("\t") and len(line.split()) == 1]
    if not names:
        sys.exit(f"{program} --list names no test")
    return {name: [name] for name in names}


def run_test(test: Test, options: argparse.Namespace, env: Mapping[str, str]) -> tuple[str, float]:
    """The verdict, and the seconds that it took."""
    start, log = time.monotonic(), options.logs.resolve() / f"{test.name}.log"
    report = log.with_suffix(".json")
    report.unlink(missing_ok=True)
    verdict = run(test.command, {**env, "CL_CONFORMANCE_RESULTS_FILENAME": str(report)}, log, options.timeout)
    if verdict == "pass":  # The exit status does not tell a pass from a skip, or from a call of exit(0).
        found = set(json.loads(report.read_text(), strict=False)["results"].values()) if report.exists() else set()
        verdict = "skip" if found == {"skip"} else "pass" if found and "fail" not in found else "fail"
    return verdict, time.monotonic() - start


def read_results(path: Path) -> dict[str, str]:
    lines = path.read_text().splitlines() if path.exists() else []
    return {name: verdict for verdict, name in map(str.split, lines)}


def write_results(path: Path, results: Mapping[str, str]) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text("".join(f"{results[name]:8}{name}\n" for name in sorted(results)))
    partial.replace(path)


def main() -> int:
    options = parse_options()
    results = read_results(options.results)
    done = {"all": set(), "failed": {name for name in results if results[name] in GOOD}, None: set(results)}
    with driver_environment(options.driver) as env, ThreadPoolExecutor(options.jobs) as pool:
        env["KEEL_MEMORY_MIB"] = options.memory
        tests = list(find_tests(options, env))
        if not tests:
            sys.exit(f"{options.folder} has no test that matches {options.only}")
        runs = {
            pool.submit(run_test, test, options, env): test for test in tests if test.name not in done[options.again]
        }
        try:
            for finished in as_completed(runs):
                name, (verdict, seconds) = runs[finished].name, finished.result()
                # Read again, since a run of other suites may be writing the same file.
                write_results(options.results, results := read_results(options.results) | {name: verdict})
                print(f"{verdict:8}{name} ({seconds:.1f} s)", flush=True)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    counts = Counter(results[test.name] for test in tests)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()), f"(logs in {options.logs})")
    return int(any(verdict not in GOOD for verdict in counts))


if __name__ == "__main__":
    sys.exit(main())
