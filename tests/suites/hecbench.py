"""Runs a list of HeCBench's programs, from a copy in which Keel has built them."""

import re
import sys
import time
from pathlib import Path

from tests.suites.programs import command_line, driver_environment, executable, run


def listed(name: str) -> dict[str, list[str]]:
    """Each program's arguments."""
    lines = Path(__file__).with_name(name).read_text().splitlines()
    return {name: arguments for name, *arguments in (line.split() for line in lines if not line.startswith("#"))}


def judge(verdict: str, log: Path) -> str:
    """Most programs exit with 0 whatever they have found."""
    output = log.read_text(errors="replace")
    if verdict != "pass" or re.search(r"\bFAIL", output):
        return "fail" if verdict == "pass" else verdict
    return "pass" if re.search(r"\bPASS", output) else "silent"


def main() -> int:
    parser = command_line(__doc__, "hecbench")
    parser.add_argument("folder", type=Path, help="HeCBench's src")
    parser.add_argument("--form", choices=["hip", "cuda"], default="hip")
    parser.add_argument("--cccl", action="store_true", help="run the CUDA programs that use Thrust, CUB or libcu++")
    parser.add_argument("--only", metavar="A,B")
    options = parser.parse_args()
    programs = listed("hecbench-cccl.txt" if options.cccl else "hecbench.txt")
    form = "cuda" if options.cccl else options.form
    names = options.only.split(",") if options.only else list(programs)
    if unknown := [name for name in names if name not in programs]:
        parser.error(f"{unknown[0]} is not listed")

    passed = 0
    with driver_environment(options.driver) as env:
        for name in names:
            program = executable(options.folder / f"{name}-{form}")
            log, start = options.logs / f"{name}-{form}.log", time.monotonic()
            verdict = judge(run([program, *programs[name]], env, log, options.timeout), log) if program else "unbuilt"
            passed += verdict == "pass"
            print(f"{verdict:8}{name:24}{time.monotonic() - start:7.1f} s", flush=True)
    print(f"{passed} of {len(names)} passed. Their output is in {options.logs}")
    return passed != len(names)


if __name__ == "__main__":
    sys.exit(main())
