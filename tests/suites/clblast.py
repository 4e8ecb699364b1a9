"""Runs CLBlast's test programs, clblast_test_*, from the folders that hold them."""

import re
import sys
import time
from pathlib import Path

from tests.suites.programs import command_line, driver_environment, run

PREFIX = "clblast_test_"
# CLBlast shows a kernel that did not compile as a backslash among a row's results, and only counts it as skipped.
NOT_COMPILED = re.compile(r"^ +[:.X/\\o-]*\\[:.X/\\o-]*$", re.MULTILINE)


def judge(verdict: str, log: Path) -> tuple[str, str]:
    """The verdict once the output has been read too, and the numbers of cases."""
    output = re.sub(r"\x1b\[[0-9;]*m", "", log.read_text(errors="replace"))
    counts = {
        kind: sum(map(int, re.findall(rf"(\d+) test\(s\) {kind}", output))) for kind in ("passed", "skipped", "failed")
    }
    if verdict == "pass" and (counts["failed"] or not counts["passed"] or NOT_COMPILED.search(output)):
        verdict = "fail"
    return verdict, ", ".join(f"{count} {kind}" for kind, count in counts.items())


def main() -> int:
    parser = command_line(__doc__, "clblast")
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER", help="Debian's are in /usr/bin")
    parser.add_argument("--only", metavar="A,B", help="names such as xgemm,preprocessor")
    options = parser.parse_args()
    found = {
        path.name.removeprefix(PREFIX): path.resolve()
        for folder in options.folders
        for path in sorted(folder.glob(f"{PREFIX}*"))
    }
    names = options.only.split(",") if options.only else list(found)
    if missing := [name for name in names or ["*"] if name not in found]:
        parser.error(f"these folders hold no {PREFIX}{missing[0]}")

    passed = 0
    with driver_environment(options.driver) as env:
        for name in names:
            log, start = options.logs / f"{name}.log", time.monotonic()
            verdict, counts = judge(run([found[name]], env, log, options.timeout), log)
            passed += verdict == "pass"
            print(f"{verdict:8}{name:22}{time.monotonic() - start:7.1f} s  {counts}", flush=True)
    print(f"{passed} of {len(names)} passed. Their output is in {options.logs}")
    return passed != len(names)


if __name__ == "__main__":
    sys.exit(main())
