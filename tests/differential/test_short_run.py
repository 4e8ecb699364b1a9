"""A short run of the differential tester. `python -m tests.differential --seed N --count 1` shrinks a failure."""

import pytest

from tests.differential.campaign import check, configurations_for
from tests.differential.generator.cases import generate
from tests.support.environment import on_gpu


@pytest.mark.parametrize("seed", range(54))
def test_generated_kernel(seed, children):
    _, trial = generate(seed, standard=on_gpu())
    failure = check(trial, configurations_for(seed), children)
    assert not failure, f"{failure.configuration}: {failure.details}"
