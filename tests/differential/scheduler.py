"""Runs the work-items of one group, each until it must wait for others.

Every wait ends as soon as its condition holds, and no condition ever ceases to hold. So if this schedule ends, every
fair one does.

OpenCL defines a barrier only if all work-items stand at the same one. Keel's CPU device defines it always: any barrier
will do, and a work-item that has returned no longer counts.
"""

from dataclasses import dataclass, replace

from tests.differential.language.collectives import Barrier, Collective
from tests.differential.language.dialect import Platform
from tests.differential.language.flags import Await
from tests.differential.language.ordering import SUB_GROUP_SIZE
from tests.differential.language.statements import Block, Execution, Statement, execute
from tests.differential.language.tree import Undefined
from tests.differential.language.warps import Masked
from tests.differential.language.workitem import WorkItem, synchronise


@dataclass(eq=False)
class _Thread:
    item: WorkItem
    execution: Execution
    stop: Statement | None = None
    """Where it waits. None once it has returned."""


def run_group(body: Block, items: list[WorkItem], platform: Platform) -> None:
    threads = [_Thread(item, execute(body, item)) for item in items]
    sub_groups = [threads[first : first + SUB_GROUP_SIZE] for first in range(0, len(threads), SUB_GROUP_SIZE)]
    ready = threads
    while ready:
        for thread in ready:
            thread.stop = next(thread.execution, None)
        ready = [thread for thread in threads if isinstance(thread.stop, Await) and Await.has_ended(thread.item)]
        for sub_group in sub_groups:
            ready += _meet_at_one_statement(sub_group) or _meet_by_masks(sub_group)
        ready = ready or _pass_barrier(threads, platform)
    for signals in items[0].flags.values():
        signals.check_order()


def _meet_at_one_statement(sub_group: list[_Thread]) -> list[_Thread]:
    stop, items = sub_group[0].stop, [thread.item for thread in sub_group]
    if any(thread.stop is not stop for thread in sub_group):
        return []
    if isinstance(stop, Collective):
        for item, result in zip(items, stop.results([item.passed for item in items]), strict=True):
            item.passed = result
    elif isinstance(stop, Barrier) and stop.of_sub_group:
        synchronise(items)
    else:
        return []
    return sub_group


def _meet_by_masks(sub_group: list[_Thread]) -> list[_Thread]:
    live = sum(1 << thread.item.lane for thread in sub_group if thread.stop)
    meetings: dict[object, list[_Thread]] = {}
    for thread in sub_group:
        if isinstance(thread.stop, Masked):
            meetings.setdefault(thread.item.passed, []).append(thread)
    ready = []
    for threads in meetings.values():
        first = threads[0]
        if len(threads) == (first.item.passed.mask & live).bit_count():
            assert isinstance(first.stop, Masked)
            first.stop.meet([thread.item for thread in threads])
            ready += threads
    return ready


def _pass_barrier(threads: list[_Thread], platform: Platform) -> list[_Thread]:
    """The last resort: any work-item that is not at a work-group barrier now would wait for ever."""
    live = [thread for thread in threads if thread.stop]
    for thread in live:
        if isinstance(thread.stop, Await):
            raise Undefined("nobody sets a flag", thread.stop)
        if not isinstance(thread.stop, Barrier) or thread.stop.of_sub_group:
            raise Undefined("a sub-group function is divergent", thread.stop)
    if platform is not Platform.CPU and len({thread.stop for thread in threads}) > 1:
        raise Undefined("a barrier is divergent", live[0].stop)
    for thread in live:
        thread.item.moment = replace(thread.item.moment, barriers=thread.item.moment.barriers + 1)
    return live
