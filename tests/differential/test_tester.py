"""The tester's own parts: what the evaluator refuses, what the shrinker finds, and which configurations run."""

import math

import numpy as np
import pytest

from tests.differential.evaluator import Case, evaluate
from tests.differential.generator.cases import generate
from tests.differential.language.collectives import Barrier, Collective
from tests.differential.language.datatypes import DOUBLE, FLOAT, INT, LONG, UCHAR, UINT, ULONG, USHORT
from tests.differential.language.dialect import Language, Platform
from tests.differential.language.expressions import Constant, Query, apply, compare, convert
from tests.differential.language.flags import WAITS, Await, Signal
from tests.differential.language.kernel import Kernel
from tests.differential.language.locks import Lock, LockedUpdate, Protocol
from tests.differential.language.lvalues import Variable, View, field
from tests.differential.language.memory import Array, Record
from tests.differential.language.saturating import SaturatingCast, WideShift
from tests.differential.language.statements import Assign, If, Loop, Return
from tests.differential.language.tree import Undefined
from tests.differential.language.warps import SyncWarp, WarpCall
from tests.differential.rotation import SEEDS_PER_TURN, configurations_for, language_for
from tests.differential.shrink import shrink
from tests.differential.trial import Launch
from tests.support.child import in_child
from tests.support.environment import TUNINGS, WIDTHS, Configuration, targets

ID = convert(INT, Query(ULONG, "get_local_id(0)"))
OUT = Array("out", "global", Record((INT,)), 0, 3, fill="zeros")
TILE = Array("tile", "local", Record((INT,)), 0, 3)
WRITE = Assign(field(TILE, ID), apply("+", ID, 10))
READ = Assign(field(OUT, ID), field(TILE, apply("^", ID, 1)).read())
WORDS = Array("words", "local", Record((UINT,)), 0, 3, punned=True)
FLAGS = Array("flags", "global", Record((UINT,)), 0, 3, fill="zeros")
VALUE, ONE, ALL = Variable(INT, "v"), Constant(UINT, 1), Constant(UINT, UINT.high)
KEEP = Assign(field(OUT, ID), VALUE.read())
IS_ODD = apply("&", ID, 1)


def results(*body, groups=1, language=Language.OPENCL, platform=Platform.CPU):
    trial = evaluate(Case(Kernel(body), (Launch((4,), (groups,), (0,), {}),), language, platform))
    return np.frombuffer(bytes.fromhex(trial.launches[0][1]["out"][0]), np.int32).tolist()


def test_a_barrier_orders_an_exchange():
    assert results(WRITE, Barrier(), READ) == [11, 10, 13, 12]


def test_a_returned_work_item_no_longer_counts():
    body = WRITE, If(compare("==", ID, 3), (Return(),)), Barrier(), READ
    assert results(*body) == [11, 10, 13]
    with pytest.raises(Undefined, match="divergent"):
        results(*body, platform=Platform.GPU)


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


def test_a_pun_sees_the_bytes_of_another_type():
    write = Assign(field(WORDS, ID), apply("<<", convert(UINT, apply("+", ID, 1)), 16))
    read = Assign(
        field(OUT, ID), convert(INT, View(USHORT, WORDS, apply("-", Constant(INT, 7), apply("*", ID, 2))).read())
    )
    assert results(write, Barrier(), read) == [4, 3, 2, 1]
    with pytest.raises(Undefined, match="type puns"):
        results(write, Barrier(), read, platform=Platform.PEER)


def test_a_race_is_seen_across_types():
    with pytest.raises(Undefined, match="race on words"):
        results(Assign(field(WORDS, ID), ALL), Assign(View(UCHAR, WORDS, Constant(INT, 5)), Constant(UCHAR, 0)))


def test_a_flag_orders_an_exchange():
    signal, wait = Signal(field(FLAGS, ID)), Await(field(FLAGS, apply("^", ID, 1)), ONE, WAITS[0])
    assert results(WRITE, signal, wait, READ) == [11, 10, 13, 12]
    with pytest.raises(Undefined, match="nobody sets a flag"):
        results(WRITE, wait, signal, READ)
    with pytest.raises(Undefined, match="race on tile"):
        results(signal, WRITE, wait, READ)


def test_a_wait_for_whichever_signal_comes_first_is_refused():
    flag = field(FLAGS, Constant(INT, 0))
    with pytest.raises(Undefined, match="depends on the schedule"):
        results(Signal(flag), Await(flag, ONE, WAITS[0]))


def test_a_local_lock_cannot_guard_global_memory():
    def update(words):
        return LockedUpdate(field(OUT, Constant(INT, 0)), "add", ID, Lock(words, Protocol.TICKET), False)

    assert results(update(FLAGS), groups=2) == [12]
    with pytest.raises(Undefined, match="other groups"):
        results(update(WORDS))


def test_a_loop_may_reach_its_types_limit_but_not_pass_it():
    def up_to(limit):
        advance = Assign(VALUE, apply("+", VALUE.read(), 1))
        loop = Loop("loop", compare("<=", VALUE.read(), limit), (), (advance,))
        return results(Assign(VALUE, Constant(INT, INT.high - 2)), loop, KEEP)

    assert up_to(INT.high - 1) == [INT.high] * 4
    with pytest.raises(Undefined, match="overflow"):
        up_to(INT.high)


def swap(offset, mask=ALL):
    return WarpCall(mask, VALUE, "shfl_xor", (apply("+", ID, offset), ONE))


def test_masked_calls_meet_across_branches():
    assert results(If(IS_ODD, (swap(10),), (swap(20),)), KEEP, language=Language.CUDA) == [11, 20, 13, 22]


def test_a_masked_call_does_not_wait_for_lanes_that_have_exited():
    body = If(compare("==", ID, 3), (Return(),)), WarpCall(ALL, VALUE, "reduce_add", (ID,)), KEEP
    assert results(*body, language=Language.CUDA) == [3, 3, 3]


@pytest.mark.parametrize(
    "body, reason",
    [
        ((swap(0, Constant(UINT, 3)),), "not in its own mask"),
        ((If(IS_ODD, (swap(0),), (SyncWarp(ALL),)),), "divergent"),
        ((If(IS_ODD, (swap(0),), (swap(0, Constant(UINT, 15)),)),), "divergent"),
        ((If(IS_ODD, (swap(0),)), Barrier()), "divergent"),
        ((If(IS_ODD, (Return(),)), swap(0), KEEP), "before it is written"),
        ((WRITE, swap(0), READ), "before it is written|race on tile"),
        ((Assign(VALUE, apply(">>", ID, 32)),), "modulo the width"),
        ((Assign(VALUE, WideShift(INT, ">>", ID, Constant(UINT, 32))),), "known value"),
        ((Assign(VALUE, SaturatingCast(INT, Constant(FLOAT, 1e10))),), "known value"),
    ],
)
def test_what_a_gpu_leaves_undefined_is_refused(body, reason):
    with pytest.raises(Undefined, match=reason):
        results(*body, language=Language.CUDA, platform=Platform.GPU)


@pytest.mark.parametrize(
    "given, wanted",
    [
        (SaturatingCast(INT, Constant(FLOAT, 1e10)), INT.high),
        (SaturatingCast(UINT, Constant(FLOAT, -3.0)), 0),
        (SaturatingCast(INT, Constant(FLOAT, math.nan)), 0),
        (SaturatingCast(INT, Constant(DOUBLE, math.nan)), INT.low),
        (SaturatingCast(UCHAR, Constant(FLOAT, 300.5)), 44),
        (SaturatingCast(LONG, Constant(FLOAT, -math.inf)), LONG.low),
        (WideShift(UINT, "<<", ONE, Constant(UINT, 32)), 0),
        (WideShift(INT, ">>", Constant(INT, -8), Constant(UINT, 40)), -1),
    ],
)
def test_casts_and_shifts_give_what_nvidias_gpus_do(given, wanted):
    check = Assign(field(OUT, ID), compare("==", given, wanted))
    assert results(check, language=Language.CUDA) == [1] * 4


def test_shrinking_keeps_only_what_fails():
    def fails(trial):
        return "switch" in trial.source

    case = next(
        case for case, trial in (generate(seed, Language.OPENCL, Platform.CPU) for seed in range(100)) if fails(trial)
    )
    trial = evaluate(shrink(case, fails, 120))
    assert fails(trial) and len(trial.source.splitlines()) < 20 and trial.launches[0][0].items == 1


def first_trials():
    return [generate(seed, language_for(seed), Platform.CPU)[1] for seed in range(3)]


def test_a_seed_gives_the_same_kernel_in_any_process():
    assert in_child(first_trials) == first_trials()


@pytest.mark.cpu_only("it is about the CPU's targets")
@pytest.mark.parametrize("language", Language)
def test_five_turns_cover_every_configuration_in_each_form(language):
    seeds = [seed for seed in range(len(TUNINGS) * SEEDS_PER_TURN) if language_for(seed) is language]
    assert {each for seed in seeds for each in configurations_for(seed)} == {
        Configuration(target, width, tuning)
        for target in targets()
        for width in (1, None, *WIDTHS)
        for tuning in TUNINGS
    }
