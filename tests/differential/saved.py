"""Kernels of the CUDA form that are built on one machine, and run on another that has a GPU and perhaps no clang.

A file holds one batch: Keel's library and the trials, which have the sources, the inputs' seeds and the right results.
"""

import contextlib
import lzma
import pickle
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.differential.checking import Failure, check, programs, programs_in
from tests.differential.cuda.building import BuildFailed, Compiler, file_of
from tests.differential.generator.cases import generate
from tests.differential.language.dialect import Language, Platform
from tests.differential.rotation import configurations_for
from tests.differential.summary import Outcome
from tests.differential.trial import Trial
from tests.support.environment import Children

ENDING = ".batch.xz"


def save(folder: Path, compiler: Compiler, batches: Sequence[range]) -> Iterator[Outcome]:
    for seeds in batches:
        trials = [generate(seed, Language.CUDA, Platform.GPU)[1] for seed in seeds]
        try:
            library = compiler.build([trial.source for trial in trials])
        except BuildFailed as error:
            yield Outcome(Language.CUDA, report=f"cuda seeds {seeds[0]} to {seeds[-1]}: no build\n{error}")
            continue
        path = folder / f"{seeds[0]}-{seeds[-1]}{ENDING}"
        path.write_bytes(lzma.compress(pickle.dumps((trials, library.read_bytes()))))
        yield from (Outcome(Language.CUDA) for _ in seeds)


def batches_in(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"*{ENDING}"), key=lambda path: seeds_of(path).start)


def seeds_of(batch: Path) -> range:
    first, last = map(int, batch.name.removesuffix(ENDING).split("-"))
    return range(first, last + 1)


@dataclass(frozen=True)
class Replay:
    nvcc: Compiler | None
    scratch: Path
    env: dict[str, str]
    timeout: float
    repros: Path

    def run(self, batches: Sequence[Path]) -> Iterator[Outcome]:
        for batch in batches:
            # The two runtimes get separate processes, so that neither's fault can spoil the other's results.
            with (
                contextlib.closing(Children(self.env, self.timeout)) as keels,
                contextlib.closing(Children(self.env, self.timeout)) as nvidias,
            ):
                yield from self._run_batch(batch, keels, nvidias)

    def _run_batch(self, batch: Path, keels: Children, nvidias: Children) -> Iterator[Outcome]:
        trials, image = pickle.loads(lzma.decompress(batch.read_bytes()))
        library = Path(tempfile.mkdtemp(dir=self.scratch), "kernels.so")
        library.write_bytes(image)
        ours, theirs = programs_in(library, trials), programs(trials, self.nvcc) if self.nvcc else []
        for at, seed in enumerate(seeds_of(batch)):
            configurations = configurations_for(seed)
            failures = {"Keel": check(ours[at], configurations, keels)}
            verdict = None
            if theirs:
                failures["nvcc"] = check(theirs[at], configurations_for(0)[:1], nvidias)
                verdict = _verdict(failures["Keel"], failures["nvcc"])
            yield Outcome(Language.CUDA, configurations, self._report(seed, trials[at], failures), verdict)

    def _report(self, seed: int, trial: Trial, failures: dict[str, Failure | None]) -> str | None:
        lines = [
            f"seed {seed}, built by {builder}, on {failure.configuration}: {failure.kind}\n{failure.details[-1000:]}"
            for builder, failure in failures.items()
            if failure
        ]
        if not lines:
            return None
        path = self.repros / f"seed_{seed}.cu"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(file_of([trial.source]))
        return "\n".join([*lines, f"Its source: {path}\n"])


def _verdict(keel: Failure | None, nvcc: Failure | None) -> str:
    if keel and nvcc:
        return "both differ from the evaluator " + ("alike" if keel.details == nvcc.details else "and from each other")
    return "only Keel differs" if keel else "only nvcc differs" if nvcc else "all three agree"
