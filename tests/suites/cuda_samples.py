"""Runs NVIDIA's cuda-samples, from a folder in which CMake has built them under `keel run --cuda`."""

import re
import sys
import time
from pathlib import Path

from tests.suites.programs import command_line, driver_environment, executable, run

# A sample says so where the device lacks what it needs.
WAIVED = re.compile(r"\bwaiv", re.IGNORECASE)
# Some exit with 0 whatever they have found.
FAILED = re.compile(r"\bFAIL(ED|URE)?\b|Test failed")


def eligible() -> list[str]:
    lines = Path(__file__).with_name("cuda-samples.txt").read_text().splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return [name for name, verdict, *_ in rows if verdict != "needs"]


def judge(verdict: str, log: Path) -> str:
    output = log.read_text(errors="replace")
    if WAIVED.search(output):
        return "waived"
    return "fail" if verdict == "pass" and FAILED.search(output) else verdict


def main() -> int:
    parser = command_line(__doc__, "cuda-samples")
    parser.add_argument("folder", type=Path, help="the one that has the built 0_Introduction")
    parser.add_argument("--only", metavar="PATTERN", default="")
    options = parser.parse_args()
    names = [name for name in eligible() if re.search(options.only, name)]

    passed = 0
    with driver_environment(options.driver) as env:
        for name in names:
            program, log = executable(options.folder / name), options.logs / f"{Path(name).name}.log"
            start = time.monotonic()
            verdict = judge(run([program], env, log, options.timeout), log) if program else "unbuilt"
            passed += verdict == "pass"
            print(f"{verdict:8}{name:64}{time.monotonic() - start:7.1f} s", flush=True)
    print(f"{passed} of {len(names)} passed. Their output is in {options.logs}")
    return passed != len(names)


if __name__ == "__main__":
    sys.exit(main())
