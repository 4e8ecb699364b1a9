"""Runs generated kernels in several configurations, and reports those that go wrong."""

import pprint
import re
from collections.abc import Sequence
from dataclasses import dataclass

from tests.differential.evaluator import Case, evaluate
from tests.differential.shrink import shrink
from tests.differential.trial import Trial, wrong_values
from tests.support.child import ChildFailed
from tests.support.environment import WIDTHS, Children, Configuration, on_gpu, targets


def every_configuration() -> list[Configuration]:
    return [Configuration(target, width) for target in targets() for width in (1, None, *WIDTHS)]


def configurations_for(seed: int) -> list[Configuration]:
    """Width 1, the compiler's own choice and one forced width. Consecutive seeds cover every combination."""
    if on_gpu():
        return [Configuration(targets()[-1])]
    count = len(targets())
    forced = Configuration(targets()[seed // len(WIDTHS) % count], WIDTHS[seed % len(WIDTHS)])
    return [Configuration(targets()[seed % count], 1), Configuration(targets()[(seed + seed // count) % count]), forced]


@dataclass(frozen=True)
class Failure:
    configuration: Configuration
    kind: str
    """What must stay the same while the case shrinks."""
    details: str


def check(trial: Trial, configurations: Sequence[Configuration], children: Children) -> Failure | None:
    """The first configuration whose results are not the evaluator's."""
    for configuration in configurations:
        child = children[configuration]
        try:
            if difference := child.call(wrong_values, trial):
                return Failure(configuration, "wrong values", difference)
        except ChildFailed as error:
            child.kill()  # It may have lost its device.
            cause = re.search(r"\w+ returned \w+|the process .*", str(error))
            return Failure(configuration, cause[0] if cause else "an exception", str(error))
    return None


def shrunk(case: Case, failure: Failure, children: Children, seconds: float) -> tuple[Trial, Failure]:
    latest = failure

    def fails(trial: Trial) -> bool:
        nonlocal latest
        found = check(trial, [failure.configuration], children)
        if found and found.kind == failure.kind:
            latest = found
        return latest is found

    return evaluate(shrink(case, fails, seconds)), latest


def repro(trial: Trial, failure: Failure) -> str:
    """A pytest file that needs neither the generator nor the evaluator."""
    details = "".join(f"# {line}\n" for line in failure.details.strip().splitlines()[-12:])
    return f'''# {failure.configuration}: {failure.kind}
{details}
from tests.differential.trial import Buffer, Launch, Trial, wrong_values
from tests.support.environment import Configuration

SOURCE = """
{trial.source}"""
BUFFERS = {pprint.pformat(trial.buffers, width=120)}
LAUNCHES = {trial.launches}


def test_repro(children):
    child = children[{failure.configuration!r}]
    assert child.call(wrong_values, Trial(SOURCE, BUFFERS, LAUNCHES)) is None
'''
