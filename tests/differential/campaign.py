"""Runs generated kernels in several configurations, and reports those that go wrong."""

import contextlib
import pprint
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.differential.checking import Failure, check, programs
from tests.differential.cuda.building import Compiler, ThroughPtx
from tests.differential.evaluator import Case, evaluate
from tests.differential.generator.cases import generate
from tests.differential.language.dialect import Language, Platform
from tests.differential.rotation import SEEDS_PER_TURN, configurations_for, every_width, language_for, with_candidates
from tests.differential.shrink import shrink
from tests.differential.summary import Outcome
from tests.differential.trial import Trial
from tests.support.environment import Children, Configuration, targets


@dataclass(frozen=True)
class Campaign:
    language: Language | None
    """None means a mixture of both forms."""
    platform: Platform
    is_full: bool
    forces_candidates: bool
    compiler: Compiler
    env: dict[str, str]
    timeout: float
    shrink_seconds: float
    repros: Path

    def run(self, batches: Sequence[range]) -> Iterator[Outcome]:
        with contextlib.closing(Children(self.env, self.timeout)) as children:
            turn = None
            for seeds in batches:
                generated = [generate(seed, self.language or language_for(seed), self.platform) for seed in seeds]
                built = programs([trial for _, trial in generated], self.compiler)
                for seed, (case, _), program in zip(seeds, generated, built, strict=True):
                    if turn != seed // SEEDS_PER_TURN:
                        turn = seed // SEEDS_PER_TURN
                        children.close()  # Most of their configurations are not used again.
                    configurations = self._configurations(seed)
                    if failure := check(program, configurations, children):
                        yield Outcome(case.language, report=self._report(seed, case, failure, children))
                    else:
                        yield Outcome(case.language, configurations)

    def _configurations(self, seed: int) -> list[Configuration]:
        if self.platform is not Platform.CPU:
            return [Configuration(targets()[-1])]
        chosen = every_width(seed) if self.is_full else configurations_for(seed)
        return with_candidates(chosen) if self.forces_candidates else chosen

    def _report(self, seed: int, case: Case, failure: Failure, children: Children) -> str:
        trial, failure = self._shrunk(case, failure, children)
        path = self.repros / f"test_{case.language.value}_seed_{seed}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(repro(trial, failure, "through_ptx" if isinstance(self.compiler, ThroughPtx) else "hipcc"))
        head = f"{case.language.value} seed {seed} on {failure.configuration}: {failure.kind}"
        tail = f"To repeat it: pytest -p tests.conftest {path}\n"
        return "\n".join([head, trial.source, failure.details.strip()[-1000:], tail])

    def _shrunk(self, case: Case, failure: Failure, children: Children) -> tuple[Trial, Failure]:
        latest = failure

        def fails(trial: Trial) -> bool:
            nonlocal latest
            found = check(programs([trial], self.compiler)[0], [failure.configuration], children)
            if found and found.kind == failure.kind:
                latest = found
            return latest is found

        return evaluate(shrink(case, fails, self.shrink_seconds)), latest


def repro(trial: Trial, failure: Failure, compiler: str = "hipcc") -> str:
    """Writes a pytest file that needs neither the generator nor the evaluator."""
    details = "".join(f"# {line}\n" for line in failure.details.strip().splitlines()[-12:])
    return f'''# {failure.configuration}: {failure.kind}
{details}
from tests.differential.checking import check, programs
from tests.differential.cuda.building import {compiler}
from tests.differential.language.dialect import Language
from tests.differential.trial import Buffer, Launch, Trial
from tests.support.environment import Configuration

SOURCE = """
{trial.source}"""
BUFFERS = {pprint.pformat(trial.buffers, width=120)}
LAUNCHES = {trial.launches}


def test_repro(build, children, tmp_path):
    [program] = programs([Trial({trial.language}, SOURCE, BUFFERS, LAUNCHES)], {compiler}(build, tmp_path))
    assert check(program, [{failure.configuration!r}], children) is None
'''
