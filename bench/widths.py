"""Compares the code that the measured choice ends with to the first code, and to each forced width."""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

from compare import print_line, print_row, ratio
from driver import Driver
from groups import Options, kernels

HERE = Path(__file__).parent
WIDTHS = 1, 4, 8, 16, 32, 64
MOST_OVER_FORCED, MOST_OVER_FIRST = 1.15, 1.05


class Configured(Driver):
    def __init__(self, name: str, options: Options, **settings: str) -> None:
        self.settings = settings
        super().__init__(f"{name}={options.library}", "cpu", str(options.scratch))

    def environment(self, cache: str | None = None) -> dict[str, str]:
        return super().environment(cache) | self.settings

    def call(self, method: str, *args: Any) -> Any:
        """Without a search, a warm-up would change nothing."""
        return None if method == "warm_up" and self.settings else super().call(method, *args)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", type=Path, metavar="DIR", help="a kernel set, such as bench/fields/science")
    parser.add_argument("--library", type=Path, default=HERE.parent / "target/release/libkeel.so")
    parser.add_argument("--only", type=lambda text: set(text.split(",")), default=set(), metavar="A,B")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--warm-up", type=float, default=10, metavar="SECONDS")
    options, losses = parser.parse_args(namespace=Options(seed=1, size=1)), []
    with tempfile.TemporaryDirectory(prefix="keel-widths-") as scratch:
        options.scratch = Path(scratch)
        drivers: list[Driver] = [Configured("chosen", options), Configured("first", options, KEEL_SEARCH="0")]
        drivers += [Configured(str(width), options, KEEL_SEARCH="0", KEEL_WIDTH=str(width)) for width in WIDTHS]
        names = [driver.name for driver in drivers]
        print_line("", names, "ratio")
        try:
            for row in kernels(drivers, options):
                print_row(row, names)
                over_best, times = ratio(row, "chosen"), row.medians()
                if row.failures or not over_best:
                    losses.append(f"{row.name} has failed")
                elif over_best > MOST_OVER_FORCED or times["chosen"] > MOST_OVER_FIRST * times["first"]:
                    over_first = times["chosen"] / times["first"]
                    losses.append(
                        f"{row.name} takes {over_best:.2f} of the best, and {over_first:.2f} of its first code"
                    )
        finally:
            for driver in drivers:
                driver.stop()
    print(*losses or ["No kernel loses."], sep="\n")
    return bool(losses)


if __name__ == "__main__":
    sys.exit(main())
