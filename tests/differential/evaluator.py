"""Finds a kernel's right results, by running it on the host one work-item at a time."""

import dataclasses
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tests.differential.guarantees import check_guarantees
from tests.differential.language.dialect import Language, Platform
from tests.differential.language.kernel import Kernel
from tests.differential.language.memory import Array, Memory
from tests.differential.language.ordering import SUB_GROUP_SIZE, Moment, Signals
from tests.differential.language.workitem import WorkItem
from tests.differential.scheduler import run_group
from tests.differential.trial import Changes, Launch, Trial, changes


@dataclass(frozen=True)
class Case:
    kernel: Kernel
    launches: tuple[Launch, ...]
    language: Language = Language.OPENCL
    platform: Platform = Platform.CPU


def evaluate(case: Case) -> Trial:
    """Finds the right results. Raises Undefined if there are none."""
    kernel = case.kernel
    check_guarantees(kernel, case.language, case.platform)
    launches = [
        dataclasses.replace(launch, arguments={each.name: launch.arguments[each.name] for each in kernel.arguments})
        for launch in case.launches
    ]
    results = [(launch, _run_launch(case, launch)) for launch in launches]
    return Trial(case.language, kernel.source(case.language), [array.buffer() for array in kernel.buffers], results)


def _run_launch(case: Case, launch: Launch) -> Changes:
    kernel, arguments = case.kernel, case.kernel.arguments

    def allocate(*spaces: str) -> dict[Array, Memory]:
        return {array: Memory(array) for array in kernel.arrays if array.space in spaces}

    buffers = allocate("global", "constant")
    for number, group in enumerate(points(launch.groups)):
        shared = buffers | allocate("local")
        flags: dict[tuple[Array, int], Signals] = {}
        items = [
            WorkItem(
                answers,
                {argument: launch.arguments[argument.name] for argument in arguments},
                shared | allocate("private"),
                Moment(number, linear),
                case.language,
                flags,
            )
            for linear, answers in enumerate(queries(launch, group))
        ]
        run_group(kernel.body, items, case.platform)
    written = {
        array.name: changes(array.buffer(), memory.data) for array, memory in buffers.items() if not array.read_only
    }
    return {name: runs for name, runs in written.items() if runs}


def _padded(values: Sequence[int], filler: int) -> list[int]:
    return [*values, filler, filler][:3]


def points(extent: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Three-dimensional points, with dimension 0 changing fastest."""
    return (point[::-1] for point in itertools.product(*map(range, reversed(_padded(extent, 1)))))


def queries(launch: Launch, group: tuple[int, ...]) -> Iterator[dict[str, int]]:
    """The values of the work-item functions, for each work-item of a group."""
    size, extent, offset = _padded(launch.local_size, 1), _padded(launch.global_size, 1), _padded(launch.offset, 0)
    count = math.prod(size)

    def calls(**functions: Sequence[int]) -> dict[str, int]:
        return {f"get_{name}({at})": value for name, values in functions.items() for at, value in enumerate(values)}

    common = calls(
        local_size=size, global_size=extent, global_offset=offset, group_id=group, num_groups=_padded(launch.groups, 1)
    )
    for linear, local in enumerate(points(size)):
        x, y, z = position = [group[at] * size[at] + local[at] for at in range(3)]
        sub_group, lane = divmod(linear, SUB_GROUP_SIZE)
        yield {
            **common,
            **calls(local_id=local, global_id=[position[at] + offset[at] for at in range(3)]),
            "get_local_linear_id()": linear,
            "get_global_linear_id()": (z * extent[1] + y) * extent[0] + x,
            "get_sub_group_id()": sub_group,
            "get_sub_group_local_id()": lane,
            "get_sub_group_size()": min(SUB_GROUP_SIZE, count - sub_group * SUB_GROUP_SIZE),
            "get_num_sub_groups()": -(-count // SUB_GROUP_SIZE),
        }
