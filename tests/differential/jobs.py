"""Shares tasks among processes. Unlike a pool's workers, each may keep children of its own from task to task."""

import multiprocessing
import multiprocessing.connection
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def in_parallel(
    work: Callable[[Sequence[Task]], Iterator[Result]], tasks: Sequence[Task], jobs: int
) -> Iterator[Result]:
    """Calls `work` once in each process with its share of the tasks, and yields the results as they come."""
    pipes = []
    for job in range(min(jobs, len(tasks))):
        ours, theirs = multiprocessing.Pipe(duplex=False)
        with theirs:
            multiprocessing.Process(target=_serve, args=(work, tasks[job::jobs], theirs)).start()
        pipes.append(ours)
    while pipes:
        multiprocessing.connection.wait(pipes)
        for pipe in [pipe for pipe in pipes if pipe.poll()]:
            try:
                yield pipe.recv()
            except EOFError:
                pipes.remove(pipe)


def _serve(
    work: Callable[[Sequence[Task]], Iterator[Result]],
    tasks: Sequence[Task],
    parent: multiprocessing.connection.Connection,
) -> None:
    for result in work(tasks):
        parent.send(result)
