"""Builds trials of either form, and runs them in child processes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tests.differential import opencl
from tests.differential.cuda import running
from tests.differential.cuda.building import BuildFailed, Compiler
from tests.differential.language.dialect import Language
from tests.differential.trial import Trial
from tests.support.child import ChildFailed
from tests.support.environment import Children, Configuration

Program = Callable[[], str | None] | BuildFailed
"""The function that a child calls to run a trial and find its wrong values, or the reason why there is none."""


@dataclass(frozen=True)
class Failure:
    configuration: Configuration
    kind: str
    """What must stay the same while the case shrinks."""
    details: str


def programs_in(library: Path, trials: Sequence[Trial]) -> list[Program]:
    """The programs in a library that was built from these trials of the CUDA form."""
    wrong_values = running.wrong_values if library.suffix == ".so" else running.wrong_values_of_module
    return [partial(wrong_values, library, number, trial) for number, trial in enumerate(trials)]


def programs(trials: Sequence[Trial], compiler: Compiler) -> list[Program]:
    """Builds the CUDA form now. A driver builds the OpenCL form when it runs."""
    built = iter(_built([trial for trial in trials if trial.language is Language.CUDA], compiler))
    return [next(built) if each.language is Language.CUDA else partial(opencl.wrong_values, each) for each in trials]


def _built(trials: Sequence[Trial], compiler: Compiler) -> list[Program]:
    try:
        return programs_in(compiler.build([trial.source for trial in trials]), trials) if trials else []
    except BuildFailed as error:
        # One kernel that fails to build must not hide the others.
        return [error] if len(trials) == 1 else [_built([trial], compiler)[0] for trial in trials]


def check(program: Program, configurations: Sequence[Configuration], children: Children) -> Failure | None:
    """Finds the first configuration whose results differ from the evaluator's."""
    if isinstance(program, BuildFailed):
        first_error = re.search(r"error\b.*", str(program))
        return Failure(configurations[0], f"no build ({first_error[0] if first_error else 'no message'})", str(program))
    for configuration in configurations:
        child = children[configuration]
        try:
            if difference := child.call(program):
                return Failure(configuration, "wrong values", difference)
        except ChildFailed as error:
            child.kill()  # The child may have lost its device.
            cause = re.search(r"\w+ returned \w+|CudaError: [\w ]+|the process .*", str(error))
            return Failure(configuration, cause[0] if cause else "an exception", str(error))
    return None
