"""Prints each failure as it comes, and counts the rest."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tests.differential.language.dialect import Language
from tests.support.environment import TUNINGS, Configuration


@dataclass(frozen=True)
class Outcome:
    """The outcome for one kernel."""

    language: Language
    configurations: Sequence[Configuration] = ()
    """The configurations in which it ran, if it agreed in all."""
    report: str | None = None
    verdict: str | None = None
    """Which of the results agree, if nvcc took part."""


def summarise(outcomes: Iterable[Outcome], count: int, verb: str) -> bool:
    """Returns whether all `count` kernels were reported, and none failed."""
    start, good, failed = time.monotonic(), [], 0
    verdicts: Counter[str] = Counter()
    for done, outcome in enumerate(outcomes, 1):
        if outcome.report:
            failed += 1
            print(outcome.report, flush=True)
        else:
            good.append(outcome)
        if outcome.verdict:
            verdicts[outcome.verdict] += 1
        if done % 100 == 0:
            print(f"{done} done, {failed} failed, {time.monotonic() - start:.0f} s", flush=True)
    runs = sorted(
        (each for outcome in good for each in outcome.configurations), key=lambda it: (it.target, it.width or 0)
    )
    tunings = sorted((each.tuning for each in runs if each.tuning), key=TUNINGS.index)
    _print_counts("Runs", Counter(str(Configuration(each.target, each.width)) for each in runs))
    _print_counts("Runs by tuning", Counter(tunings))
    _print_counts("Kernels by form", Counter(sorted(outcome.language.value for outcome in good)))
    _print_counts("Beside nvcc", verdicts)
    print(f"{len(good)} of {count} kernels {verb}, in {time.monotonic() - start:.0f} s")
    return len(good) == count


def _print_counts(title: str, counts: Counter[str]) -> None:
    if counts:
        print(f"{title}: {', '.join(f'{name} {count}' for name, count in counts.items())}")
