"""One measured quantity for several drivers, and the file in which the benchmarks save such rows."""

import json
import statistics
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from driver import Driver


@dataclass
class Row:
    name: str
    unit: str = "s"
    samples: dict[str, list[float]] = field(default_factory=dict)  # driver name -> values; lower is better
    failures: dict[str, str] = field(default_factory=dict)  # driver name -> reason
    wrong: list[str] = field(default_factory=list)  # the drivers that count for time although their results are wrong
    note: str = ""

    @classmethod
    def of(cls, name: str, values: Mapping[str, float | None], unit: str = "s") -> Self:
        return cls(name, unit, {driver: [value] for driver, value in values.items() if value})

    def add(self, driver: Driver, value: float) -> None:
        self.samples.setdefault(driver.name, []).append(value)

    def medians(self) -> dict[str, float]:
        return {name: statistics.median(values) for name, values in self.samples.items() if name not in self.failures}


def save(path: Path | None, groups: Mapping[str, list[Row]]) -> None:
    """Writes what results.py reads."""
    if path:
        saved = {name: {"rows": [vars(it) | {"medians": it.medians()} for it in rows]} for name, rows in groups.items()}
        path.write_text(json.dumps({"groups": saved}, indent=1) + "\n")
