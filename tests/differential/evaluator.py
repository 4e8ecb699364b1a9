"""Runs a kernel on the host, one work-item at a time.

A group runs in rounds: each work-item goes on until it reaches a barrier or returns. OpenCL defines the result only
if all of them then stand at the same barrier. Keel defines it always: any barrier will do, and a work-item that has
returned no longer counts.
"""

import dataclasses
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tests.differential.language.collectives import Barrier, Collective
from tests.differential.language.kernel import Kernel
from tests.differential.language.memory import Array, Memory, Moment
from tests.differential.language.statements import Statement, execute
from tests.differential.language.tree import Undefined
from tests.differential.language.workitem import SUB_GROUP_SIZE, WorkItem
from tests.differential.trial import Changes, Launch, Trial, changes


@dataclass(frozen=True)
class Case:
    kernel: Kernel
    launches: tuple[Launch, ...]
    standard: bool = False
    """It must keep to what OpenCL defines, so that any driver can run it."""


def evaluate(case: Case) -> Trial:
    """Finds the right results. Raises Undefined if there are none."""
    kernel = case.kernel
    launches = [
        dataclasses.replace(launch, arguments={each.name: launch.arguments[each.name] for each in kernel.arguments})
        for launch in case.launches
    ]
    results = [(launch, _run_launch(kernel, launch, case.standard)) for launch in launches]
    return Trial(kernel.source(), [array.buffer() for array in kernel.buffers], results)


def _run_launch(kernel: Kernel, launch: Launch, standard: bool) -> Changes:
    def allocate(*spaces: str) -> dict[Array, Memory]:
        return {array: Memory(array) for array in kernel.arrays if array.space in spaces}

    buffers = allocate("global", "constant")
    for number, group in enumerate(points(launch.groups)):
        shared = buffers | allocate("local")
        items = [
            WorkItem(
                answers,
                {argument: launch.arguments[argument.name] for argument in kernel.arguments},
                shared | allocate("private"),
                Moment(number, 0, linear // SUB_GROUP_SIZE, 0, linear),
            )
            for linear, answers in enumerate(queries(launch, group))
        ]
        _run_group(kernel, items, standard)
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


def _run_group(kernel: Kernel, items: list[WorkItem], standard: bool) -> None:
    runs = [execute(kernel.body, item) for item in items]
    while True:
        stops: list[Statement | None] = []
        for first in range(0, len(items), SUB_GROUP_SIZE):
            members = slice(first, first + SUB_GROUP_SIZE)
            stops += _run_sub_group(items[members], runs[members])
        if not any(stops):
            return
        if standard and len(set(stops)) > 1:
            raise Undefined("a barrier is divergent", next(filter(None, stops)))
        for item in items:
            item.moment = item.moment._replace(barriers=item.moment.barriers + 1)


def _run_sub_group(items: list[WorkItem], runs: Sequence[Iterator[Statement]]) -> list[Statement | None]:
    """Runs each work-item to its next group barrier, which is returned, or to its end."""
    while True:
        stops = [next(run, None) for run in runs]
        meeting = next(
            (stop for stop in stops if stop and not (isinstance(stop, Barrier) and not stop.of_sub_group)), None
        )
        if not meeting:
            return stops
        if any(stop is not meeting for stop in stops):
            raise Undefined("a sub-group function is divergent", meeting)
        if isinstance(meeting, Collective):
            for item, result in zip(items, meeting.results([item.passed for item in items]), strict=True):
                item.passed = result
        else:
            for item in items:
                item.moment = item.moment._replace(sub_group_barriers=item.moment.sub_group_barriers + 1)
