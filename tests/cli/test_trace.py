"""`keel trace`."""

import collections
import json
import os
import re

import pytest

from tests.check.findings import python
from tests.hip.building import need_compiler
from tests.spirv.making import SAMPLES, assemble
from tests.support.child import ROOT

LAUNCHES = """
source = "kernel void größe(global float *x) { for (int n = 0; n < 300; n++) x[get_global_id(0)] += sin(x[0]); }"
kernel, buffer = cl.kernel(source, name="größe"), cl.buffer(np.zeros(1 << 14, np.float32))
cl.queue = cl.new_queue(CL.QUEUE_PROFILING_ENABLE)
events = [cl.enqueue(kernel, 1 << 14, 64, buffer) for _ in range(3)]
cl.read(buffer, np.zeros(100, np.float32))
times = [[number("clGetEventProfilingInfo", it, moment) for moment in (0x1282, 0x1283)] for it in events]
print([end - start for start, end in times], flush=True)
"""


@pytest.fixture
def trace(keel, tmp_path):
    def trace(command, *flags):
        done = keel("trace", "-o", "a trace.json", *flags, "--", *command, PYTHONPATH=str(ROOT), KEEL_CACHE="0")
        return done, json.loads((tmp_path / "a trace.json").read_text())["traceEvents"]

    return trace


def test_the_table_and_the_timeline_agree_with_event_profiling(trace):
    done, events = trace(python(LAUNCHES), "--json")
    profiled, rows = json.loads(done.stdout), {it["name"]: it for it in json.loads(done.stderr)}
    assert [round(1e3 * it["dur"]) for it in events if it.get("cat") == "kernel"] == profiled
    assert (rows["größe"]["count"], rows["größe"]["nanoseconds"]) == (3, sum(profiled))
    assert rows["copy for clEnqueueReadBuffer"]["bytes"] == 400
    assert {name for name, it in rows.items() if it["kind"] == "build"} == {"build a program", "make code for größe"}
    counts = collections.Counter((it.get("cat"), it["name"]) for it in events)
    assert counts["call", "clEnqueueNDRangeKernel"] == counts["queue", "größe"] == 3
    assert {rows["größe"]["device"], "queue 2"} <= {it["args"].get("name") for it in events if it["ph"] == "M"}


def test_slices_on_one_track_nest_and_a_crash_loses_none(trace):
    unordered = LAUNCHES.replace("CL.QUEUE_PROF", "CL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL.QUEUE_PROF")
    code = unordered.replace("cl.read(", "call('clFinish', cl.queue); cl.read(") + "import os; os.abort()"
    done, events = trace(python(code))
    assert done.returncode == 128 + 6 and "größe" in done.stderr and "\x1b" not in done.stderr
    assert sum(it.get("cat") == "kernel" for it in events) == 3
    open_ends = collections.defaultdict(list)
    for it in sorted((it for it in events if it["ph"] == "X"), key=lambda it: (it["ts"], -it["dur"])):
        start, end = round(1e3 * it["ts"]), round(1e3 * it["ts"]) + round(1e3 * it["dur"])
        ends = open_ends[it["tid"]] = [earlier for earlier in open_ends[it["tid"]] if earlier > start]
        assert all(end <= outer for outer in ends), it
        ends.append(end)


def header_naming(name):
    return (SAMPLES / "header.inc").read_text().replace('"k"', '"' + re.sub(r'["\\]', r"\\\g<0>", name) + '"')


def test_a_name_stays_text(trace):
    name = 'a"\\<script>\x1b[2J'
    module = assemble((SAMPLES / "affine.spvasm").read_text().replace(";include header.inc", header_naming(name)))
    kernel = f"cl.kernel(create('clCreateProgramWithIL', cl.context, {module!r}, {len(module)}), name={name!r})"
    done, events = trace(python(f"cl.run({kernel}, 1, 1, np.zeros(1, np.int32))"))
    assert [it["name"] for it in events if it.get("cat") == "kernel"] == [name], done.stderr
    assert "\x1b" not in done.stderr


def test_hip_kernels_have_their_names_in_the_source(trace, keel):
    need_compiler()
    assert keel("hipcc", ROOT / "examples/dice.hip", "-o", "dice").returncode == 0
    _, events = trace([os.path.join(".", "dice")])
    slices = {(it.get("cat"), it["name"]) for it in events}
    assert {("kernel", "count_sums(unsigned int*)"), ("call", "hipLaunchKernel")} <= slices
