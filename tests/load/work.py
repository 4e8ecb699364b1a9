"""Pieces of work that many threads do at once on one context. Each checks its values, and releases all that it made."""

import contextlib
import ctypes as C
import itertools
import random
import threading
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tests.api.objects import extension
from tests.fusion.recording import Launch, record
from tests.support.calls import ClError, Handle, call, code_of, create, handles, raw, sizes, status, wait
from tests.support.constants import CL
from tests.support.opencl import Array, Cl, kernel_of, same

SOURCE = """
kernel void step(global uint *o, uint term) { size_t i = get_global_id(0); o[i] = 3 * o[i] + term; }
kernel void wild(global uint *o, long far) { o[far + get_global_id(0)] = 1; }
uint deep(uint n) { volatile uint kept[64]; kept[n % 64] = n; return n ? deep(n + 1) + kept[n % 64] : 0; }
kernel void endless(global uint *o, long first) { o[get_global_id(0)] = deep(first); }
"""
Callback = C.CFUNCTYPE(None, C.c_void_p, C.c_int, C.c_size_t)
TIMEOUT_SECONDS = 100


class Interrupted(Exception):
    """The compiler was killed under a piece of work, and the driver has said so."""


class Shared:
    """What all threads use: a context, a program, and queues of both orders."""

    def __init__(self) -> None:
        self.cl = Cl(listen=True)
        self.program = self.cl.build(SOURCE)
        self.in_order = [self.cl.new_queue(), self.cl.new_queue(CL.QUEUE_PROFILING_ENABLE)]
        self.queues = [*self.in_order, self.cl.new_queue(CL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)]
        self.numbers = itertools.count()
        self.actions: dict[int, Callable[[], None]] = {}
        self.callback = Callback(lambda _event, _status, number: self.actions.pop(number)())


class Job(contextlib.ExitStack):
    """One piece of work. `values` follows in numpy what the commands do to `buffer`."""

    def __init__(self, shared: Shared, rng: random.Random) -> None:
        super().__init__()
        self.shared, self.rng = shared, rng
        self.values = np.arange(rng.choice([1, 64, 1000, 1 << 16]), dtype=np.uint32) + np.uint32(rng.getrandbits(32))
        self.buffer = self.own("MemObject", shared.cl.buffer(self.values))

    def own(self, kind: str, handle: Handle) -> Handle:
        self.callback(call, f"clRelease{kind}", handle)
        return handle

    def enqueue(self, function: str | int, *args: Any, after: Handle | None = None) -> Handle:
        event = Handle()
        with self.compiling():
            call(function, *args, *handles([after] if after else []), C.byref(event))
        return self.own("Event", event)

    @contextlib.contextmanager
    def compiling(self) -> Iterator[None]:
        """A build or a first launch may fail, if its message blames the compiler."""
        heard = len(self.shared.cl.messages)
        try:
            yield
        except ClError as error:
            said = error.log + "".join(self.shared.cl.messages[heard:])
            if error.code in (CL.BUILD_PROGRAM_FAILURE, CL.OUT_OF_RESOURCES) and "compiler" in said:
                raise Interrupted from error
            raise

    def launch(self, queue: Handle, kernel: Handle, value: np.generic, after: Handle | None = None) -> Handle:
        for index, argument in enumerate([bytes(self.buffer), value.tobytes()]):
            call("clSetKernelArg", kernel, index, len(argument), argument)
        return self.enqueue(
            "clEnqueueNDRangeKernel", queue, kernel, 1, None, sizes(len(self.values)), None, after=after
        )

    def kernel(self, name: str) -> Handle:
        return self.own("Kernel", kernel_of(self.shared.program, name))

    def term(self) -> np.uint32:
        """The argument of one more step."""
        term = np.uint32(self.rng.getrandbits(32))
        self.values = 3 * self.values + term
        return term

    def step(self, after: Handle | None = None) -> Handle:
        return self.launch(self.rng.choice(self.shared.queues), self.kernel("step"), self.term(), after)

    def read(self, after: Handle | None) -> Array:
        got, queue = np.zeros_like(self.values), self.rng.choice(self.shared.queues)
        wait(self.enqueue("clEnqueueReadBuffer", queue, self.buffer, CL.FALSE, 0, got.nbytes, got, after=after))
        return got

    def check(self, after: Handle | None) -> None:
        same(self.read(after), self.values)

    def own_queue(self) -> Handle:
        """For work that fails, since a failure passes down its queue."""
        return self.own("CommandQueue", self.shared.cl.new_queue())


def chain_through_queues(job: Job) -> None:
    last = None
    for _ in range(job.rng.randint(1, 12)):
        last = job.step(last)
    job.check(last)


def gated_by_a_callback(job: Job) -> None:
    """The callback enqueues and waits itself, and then opens the way for what is already queued."""
    gate = job.own("Event", create("clCreateUserEvent", job.shared.cl.context))
    first, middle, seen = job.step(), job.values, []
    opened = threading.Event()

    def action() -> None:
        try:
            seen.append(job.read(first))
        finally:
            call("clSetUserEventStatus", gate, CL.COMPLETE)
            opened.set()

    last = job.launch(job.own_queue(), job.kernel("step"), job.term(), gate)
    job.shared.actions[number := next(job.shared.numbers)] = action
    call("clSetEventCallback", first, CL.COMPLETE, job.shared.callback, number)
    assert opened.wait(TIMEOUT_SECONDS), "a callback never came"
    same(seen[0], middle)
    job.check(last)


def released_in_flight(job: Job) -> None:
    """Everything but the result is released while a gate holds its commands back."""
    gate = job.own("Event", create("clCreateUserEvent", job.shared.cl.context))
    with Job(job.shared, job.rng) as inner:
        queue, size = inner.own_queue(), min(inner.values.nbytes, job.values.nbytes)
        inner.callback(call, "clFlush", queue)
        job.callback(code_of, "clSetUserEventStatus", gate, CL.COMPLETE)
        inner.launch(queue, inner.kernel("step"), inner.term(), gate)
        copied = job.enqueue("clEnqueueCopyBuffer", queue, inner.buffer, job.buffer, 0, 0, size)
        job.values[: size // 4] = inner.values[: size // 4]
    call("clSetUserEventStatus", gate, CL.COMPLETE)
    job.check(copied)


def cancelled(job: Job) -> None:
    gate = job.own("Event", create("clCreateUserEvent", job.shared.cl.context))
    never = job.launch(job.own_queue(), job.kernel("step"), np.uint32(1), gate)
    call("clSetUserEventStatus", gate, -1)
    assert code_of("clWaitForEvents", *handles([never])) < 0 and status(never) < 0
    job.check(None)


def fault(job: Job) -> None:
    name, value = job.rng.choice([("wild", 1 << 45), ("wild", -(1 << 44)), ("endless", 1)])
    queue = job.own_queue()
    failed = job.launch(queue, job.kernel(name), np.int64(value))
    assert code_of("clWaitForEvents", *handles([failed])) < 0 and status(failed) == CL.OUT_OF_RESOURCES
    job.check(job.launch(queue, job.kernel("step"), job.term()))


def new_program(job: Job) -> None:
    term = job.rng.getrandbits(32)
    source = f"kernel void k(global uint *o, uint f) {{ size_t i = get_global_id(0); o[i] = f * o[i] + {term}u; }}"
    program = job.own("Program", job.shared.cl.program(source))
    with job.compiling():
        job.shared.cl.build(program)
    job.values = 5 * job.values + np.uint32(term)
    job.check(job.launch(job.rng.choice(job.shared.queues), job.own("Kernel", kernel_of(program)), np.uint32(5)))


def replayed(job: Job) -> None:
    cl, terms = job.shared.cl, [np.uint32(job.rng.getrandbits(32)) for _ in range(3)]
    with job.compiling():
        launches = [Launch("step", ["o", term], len(job.values)) for term in terms]
        recording = record(cl, job.shared.program, {"o": job.buffer}, launches)
    job.callback(call, extension(cl, "clReleaseCommandBufferKHR"), recording)
    last = None
    for _ in range(2):
        last = job.enqueue(extension(cl, "clEnqueueCommandBufferKHR"), 0, None, recording, after=last)
        for term in terms:
            job.values = 3 * job.values + term
    job.check(last)


def mapped(job: Job) -> None:
    queue, flags = job.rng.choice(job.shared.in_order), CL.MAP_READ | CL.MAP_WRITE
    arguments = queue, job.buffer, CL.TRUE, flags, 0, job.values.nbytes, *handles([job.step()]), None
    address = create("clEnqueueMapBuffer", *arguments)
    view = np.ctypeslib.as_array(C.cast(address, C.POINTER(C.c_uint32)), job.values.shape)
    same(view, job.values)
    view[:] = job.values = job.values[::-1].copy()
    job.check(job.step(job.enqueue("clEnqueueUnmapMemObject", queue, job.buffer, address)))


def shared_memory(job: Job) -> None:
    context, size, queue = job.shared.cl.context, job.values.nbytes, job.rng.choice(job.shared.queues)
    address, got = raw("clSVMAlloc", Handle, context, CL.MEM_READ_WRITE, size, 0), np.zeros_like(job.values)
    job.callback(raw, "clSVMFree", None, context, address)
    there = job.enqueue("clEnqueueSVMMemcpy", queue, CL.FALSE, address, job.values, size)
    job.enqueue("clEnqueueSVMMemcpy", queue, CL.TRUE, got, address, size, after=there)
    same(got, job.values)


KINDS: dict[Callable[[Job], None], int] = {
    chain_through_queues: 30,
    gated_by_a_callback: 15,
    released_in_flight: 15,
    cancelled: 5,
    fault: 5,
    new_program: 2,
    replayed: 10,
    mapped: 10,
    shared_memory: 5,
}
"""With how often each is chosen."""
