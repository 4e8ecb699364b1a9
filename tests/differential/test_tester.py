"""The tester's own parts: what the evaluator refuses, what the shrinker finds, and which configurations run."""

import numpy as np
import pytest

from tests.differential.campaign import configurations_for, every_configuration
from tests.differential.evaluator import Case, evaluate
from tests.differential.generator.cases import generate
from tests.differential.language.collectives import Barrier, Collective
from tests.differential.language.datatypes import INT, UINT, ULONG
from tests.differential.language.expressions import Constant, Query, apply, compare, convert
from tests.differential.language.kernel import Kernel
from tests.differential.language.memory import Array, Record
from tests.differential.language.places import Variable, field
from tests.differential.language.statements import Assign, If, Return
from tests.differential.language.tree import Undefined
from tests.differential.shrink import shrink
from tests.differential.trial import Launch
from tests.support.child import in_child

ID = convert(INT, Query(ULONG, "get_local_id(0)"))
OUT = Array("out", "global", Record((INT,)), 0, 3, zeroed=True)
TILE = Array("tile", "local", Record((INT,)), 0, 3)
WRITE = Assign(field(TILE, ID), apply("+", ID, 10))
READ = Assign(field(OUT, ID), field(TILE, apply("^", ID, 1)).read())


def results(*body, groups=1, standard=False):
    trial = evaluate(Case(Kernel(body), (Launch((4,), (groups,), (0,), {}),), standard))
    return np.frombuffer(bytes.fromhex(trial.launches[0][1]["out"][0]), np.int32).tolist()


def test_a_barrier_orders_an_exchange():
    assert results(WRITE, Barrier(), READ) == [11, 10, 13, 12]


def test_a_returned_work_item_no_longer_counts():
    body = WRITE, If(compare("==", ID, 3), (Return(),)), Barrier(), READ
    assert results(*body) == [11, 10, 13]
    with pytest.raises(Undefined, match="divergent"):
        results(*body, standard=True)


def test_groups_cannot_share_an_element():
    with pytest.raises(Undefined, match="race on out"):
        results(WRITE, Barrier(), READ, Assign(field(OUT, ID), field(OUT, ID).read()), groups=2)


@pytest.mark.parametrize(
    "body, reason",
    [
        ((WRITE, Barrier(), READ, Assign(field(TILE, ID), ID)), "race on tile"),
        ((Assign(field(OUT, Constant(INT, 0)), ID),), "race on out"),
        ((READ,), "before it is written"),
        ((Assign(field(OUT, apply("+", ID, 1)), ID),), "out of range"),
        ((Assign(field(OUT, ID), apply("+", ID, INT.high)),), "overflow"),
        ((Assign(field(OUT, ID), apply("/", ID, ID)),), "division by zero"),
        ((If(ID, (Collective(Variable(UINT, "v"), "reduce_add", (Constant(UINT, 1),)),)),), "divergent"),
    ],
)
def test_undefined_behaviour_is_refused(body, reason):
    with pytest.raises(Undefined, match=reason):
        results(*body)


def test_shrinking_keeps_only_what_fails():
    def fails(trial):
        return "switch" in trial.source

    case = next(case for case, trial in map(generate, range(100)) if fails(trial))
    trial = evaluate(shrink(case, fails, 120))
    assert fails(trial) and len(trial.source.splitlines()) < 20 and trial.launches[0][0].items == 1


def first_trials():
    return [generate(seed)[1] for seed in range(3)]


def test_a_seed_gives_the_same_kernel_in_any_process():
    assert in_child(first_trials) == first_trials()


@pytest.mark.cpu_only("it is about the CPU's targets")
def test_eighteen_seeds_cover_every_configuration():
    assert {each for seed in range(18) for each in configurations_for(seed)} == set(every_configuration())
