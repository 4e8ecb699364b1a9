"""Prints the medians of several JSON files from compare.py, as the table and the chart of docs/performance.md."""

import argparse
import json
from pathlib import Path
from statistics import median
from typing import Any


def with_unit(value: float, unit: str) -> str:
    if unit == "B":
        return f"{value / 2**20:.1f} MiB"
    return f"{value * 1e3:.2f} ms" if value >= 1e-4 else f"{value * 1e6:.2f} µs"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path, metavar="FILE")
    runs: list[dict[str, Any]] = [json.loads(path.read_text()) for path in parser.parse_args().runs]
    drivers, kernels = list(runs[0]["drivers"]), {}
    print(f"| | {' | '.join(drivers)} | Ratio |\n|---|{'---:|' * (len(drivers) + 1)}")
    for group in runs[0]["groups"]:
        for rows in zip(*(run["groups"][group]["rows"] for run in runs), strict=True):
            name, ratio = rows[0]["name"], median(row["ratio"] for row in rows)
            times = [with_unit(median(row["medians"][it] for row in rows), rows[0]["unit"]) for it in drivers]
            print(f"| `{name}` | {' | '.join(times)} | {ratio:.2f} |")
            if group == "kernels":
                kernels[name] = round(ratio, 2)
        mean = median(run["groups"][group]["geomean"] for run in runs)
        print(f"| **Mean of {group}** |{' |' * len(drivers)} **{mean:.2f}** |")
    names = sorted(kernels, key=kernels.__getitem__)
    print("\n```mermaid\nxychart-beta horizontal")
    print(f"    x-axis [{', '.join(names)}]")
    print('    y-axis "Time, as a share of the best peer\'s" 0 --> 1.2')
    print(f"    bar {[kernels[name] for name in names]}\n```")


if __name__ == "__main__":
    main()
