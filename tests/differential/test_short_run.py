"""A short run of the tester. `python -m tests.differential --form F --seed N --count 1` shrinks a failure."""

import contextlib

import pytest

from tests.differential.checking import check, programs
from tests.differential.cuda.building import hipcc, through_ptx
from tests.differential.generator.cases import generate
from tests.differential.language.dialect import Language, Platform
from tests.differential.rotation import configurations_for, with_candidates
from tests.hip.building import need_compiler
from tests.support.environment import Children, Configuration, on_gpu, targets

# Among these are kernels that go wrong with type-based alias analysis, with x86's casts or shifts, with masked
# calls that do not meet, and with a wait that is taken for a retry loop. Check that again when the generator changes.
OPENCL_SEEDS = *range(13), 24
CUDA_SEEDS = 0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11  # Seed 4 alone takes as long to compile as all of these.
PTX_SEEDS = 0, 1, 2, 3, 5, 188  # The last has an atomic sum under a mask that is partly constant.


@pytest.fixture(scope="module")
def failure_of(build, tmp_path_factory):
    """Builds a form's kernels together, when the first is asked for."""
    compiler, built = hipcc(build, tmp_path_factory.mktemp("differential")), {}

    def run(language, seeds, seed):
        if (language, seed) not in built:
            trials = [generate(each, language, Platform.GPU if on_gpu() else Platform.CPU)[1] for each in seeds]
            built.update(zip([(language, each) for each in seeds], programs(trials, compiler), strict=True))
        chosen = configurations_for(seed)
        return check(built[language, seed], with_candidates(chosen) if seed % 4 == 1 else chosen, children)

    with contextlib.closing(Children({"KEEL_LIBRARY": str(build / "libkeel.so")}, timeout=60)) as children:
        yield run


@pytest.mark.parametrize("seed", OPENCL_SEEDS)
def test_opencl_form(seed, failure_of):
    failure = failure_of(Language.OPENCL, [seed], seed)
    assert not failure, f"{failure.configuration}: {failure.details}"


@pytest.mark.parametrize("seed", CUDA_SEEDS)
def test_cuda_form(seed, failure_of):
    need_compiler()
    failure = failure_of(Language.CUDA, CUDA_SEEDS, seed)
    assert not failure, f"{failure.configuration}: {failure.details}"


def test_ptx_that_is_read_back(build, tmp_path):
    need_compiler()
    trials = [generate(seed, Language.CUDA, Platform.GPU)[1] for seed in PTX_SEEDS]
    with contextlib.closing(Children({"KEEL_LIBRARY": str(build / "libkeel.so")}, timeout=60)) as children:
        for seed, program in zip(PTX_SEEDS, programs(trials, through_ptx(build, tmp_path)), strict=True):
            failure = check(program, [Configuration(targets()[-1])], children)
            assert not failure, f"seed {seed}: {failure.details}"


@pytest.mark.cpu_only("only the CPU suspends a work-group")
def test_a_suspended_work_group_resumes_in_the_code_that_it_started_in(build, children, tmp_path):
    need_compiler()
    # Its lanes meet in the shuffles of two branches, and an argument that a candidate makes constant decides another.
    [program] = programs([generate(71051, Language.CUDA, Platform.CPU)[1]], hipcc(build, tmp_path))
    assert check(program, with_candidates(configurations_for(71051)), children) is None


@pytest.mark.cpu_only("it is about the CPU's masks")
def test_a_mask_with_constant_lanes_compiles_in_finite_time(build, children, tmp_path):
    need_compiler()
    # Its groups of 33 fill a part of a vector, and in a candidate an atomic's scan adds up that mask.
    [program] = programs([generate(104541, Language.CUDA, Platform.CPU)[1]], hipcc(build, tmp_path))
    configuration = Configuration(targets()[-1], tuning="earlierintel", forces_candidates=True)
    assert check(program, [configuration], children) is None
