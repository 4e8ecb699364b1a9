"""Stores the benchmarks' results, with one file for each machine, and writes docs/performance.md from them."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

HERE = Path(__file__).parent
PAGE = HERE.parent / "docs/performance.md"
INTRODUCTION = """# Performance

A ratio is Keel's time over that of the best peer, so lower is better, and means are geometric. Ratios are taken
within each run, so on a shared machine they can differ from those of the times beside them.
[Benchmarks](benchmarks.md) has the method, and [Optimisation](optimisation.md) says how to write fast kernels.

All figures are of commit `{commit}`. `bench/results.py` writes this page from the files in `bench/results`.
"""
CAPTIONS = {
    "kernels": "`bench/kernels`, by `bench/compare.py`",
    "unseen": "`bench/unseen`, a dozen kernels that have not been profiled",
    "latencies": "Latencies",
    "clblast": "CLBlast",
    "runs": "Applications: the time of all launches, by `make bench-apps`",
    "builds": "Applications: builds with an empty cache",
    "own paths": "Applications by their own measure, beside their own CPU paths",
    "application kernels": "The kernels that take 2% of an application's time",
    "sort": "CUB's radix sort on one thread beside `std::sort`, by `bench/sort.cu`",
    "sycl": "SYCL, by `make bench-sycl`",
    "level zero": "Keel's Level Zero beside its OpenCL, by `make bench-level-zero`",
    "hecbench": "The kernel times that HeCBench's programs report, by `bench/hecbench.py`",
    "scaling": "Keel's threads and as many processes, as shares of one thread's time, by `bench/scaling.py`",
}
NAMES = {"pocl": "PoCL", "nvidia": "NVIDIA", "opencl": "OpenCL", "level_zero": "Level Zero", "own": "Own path"}

StoredRow = dict[str, Any]
"""A name, a unit, each driver's value in each run, and the drivers that were wrong."""


def store(machine: Path, commit: str, runs: list[Path], renamed: dict[str, str]) -> None:
    """Replaces the tables that the runs have, and drops those of another commit."""
    stored, tables = json.loads(machine.read_text()), defaultdict[str, dict[str, StoredRow]](dict)
    for run in runs:
        for group, found in json.loads(run.read_text())["groups"].items():
            for row in found["rows"]:
                empty = {"unit": row["unit"], "runs": [], "wrong": []}
                own = tables[renamed.get(group, group)].setdefault(row["name"], empty)
                own["runs"].append({name: float(f"{value:.4g}") for name, value in row["medians"].items()})
                own["wrong"] = sorted({*own["wrong"], *row.get("wrong", [])})
    kept = stored["tables"] if stored["commit"] == commit else {}
    machine.write_text(json.dumps(stored | {"commit": commit, "tables": kept | tables}, separators=(",", ":")) + "\n")


def ratio(row: StoredRow, first: str) -> float | None:
    ratios = [
        run[first] / min(value for name, value in run.items() if name != first) for run in row["runs"] if len(run) > 1
    ]
    return median(ratios) if ratios else None


def cell(row: StoredRow, driver: str) -> str:
    values = [run[driver] for run in row["runs"] if driver in run]
    if not values:
        return ""
    value, mark = median(values), " (wrong)" * (driver in row["wrong"])
    if row["unit"] == "B":
        return f"{value / 2**20:.1f} MiB"
    if row["unit"] != "s":
        return f"{value:.3f}"
    scale, unit = (1, "s") if value >= 1 else (1e3, "ms") if value >= 1e-4 else (1e6, "µs")
    return f"{value * scale:.2f} {unit}{mark}"


def table(name: str, rows: dict[str, StoredRow]) -> list[str]:
    drivers = list(dict.fromkeys(driver for row in rows.values() for run in row["runs"] for driver in run))
    ratios = {name: ratio(row, drivers[0]) for name, row in rows.items()}
    runs = max(len(row["runs"]) for row in rows.values())
    lines = [f"**{CAPTIONS[name]}.**" + (f" The median of {runs} runs." if runs > 1 else " One run."), ""]
    lines.append(f"| | {' | '.join(NAMES.get(it, it.title()) for it in drivers)} | Ratio |")
    lines.append("|---|" + "---:|" * (len(drivers) + 1))
    for name, row in rows.items():
        last = f"{value:.2f}" if (value := ratios[name]) else ""
        lines.append(f"| `{name}` | {' | '.join(cell(row, it) for it in drivers)} | {last} |")
    mean = geometric_mean(value for value in ratios.values() if value)
    return [*lines, f"| **Mean** |{' |' * len(drivers)} **{mean:.2f}** |", ""]


def page() -> str:
    machines = [json.loads(path.read_text()) for path in sorted(HERE.glob("results/*.json"))]
    commits = {machine["commit"] for machine in machines}
    if len(commits) > 1:
        raise SystemExit(f"the results are of different commits: {', '.join(sorted(commits))}")
    lines = [INTRODUCTION.format(commit=commits.pop())]
    for machine in machines:
        lines += [f"## {machine['title']}", "", machine["description"], ""]
        lines += [
            line for name in CAPTIONS if name in machine["tables"] for line in table(name, machine["tables"][name])
        ]
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("page", help="write the page")
    commands.add_parser("check", help="fail if the page is not what the results give")
    add = commands.add_parser("store", help="take the files that the benchmarks write with --json").add_argument
    add("machine", type=Path, help="its file in results/, which has a title and a description")
    add("commit")
    add("runs", nargs="+", type=Path, metavar="FILE")
    add("--rename", nargs=2, action="append", default=[], metavar=("GROUP", "TABLE"))
    options = parser.parse_args()
    if options.command == "store":
        store(options.machine, options.commit, options.runs, dict(options.rename))
    elif options.command == "page":
        PAGE.write_text(page())
    elif PAGE.read_text() != page():
        raise SystemExit(f"{PAGE} is out of date: run bench/results.py page")


if __name__ == "__main__":
    main()
