"""`keel capture` and `keel replay`."""

import subprocess
from pathlib import Path

import pytest

from tests.check.findings import python
from tests.support.child import ROOT

pytestmark = pytest.mark.cpu_only("launches are recorded on the CPU")
STORED = Path(__file__).with_name("version1.recording")
SEVERAL = """
source = '''global int calls;
kernel void count() { calls++; }
kernel void k(global int *o, global const int *part, local int *t, int2 by, global int *none) {
    int i = get_global_id(0) - 5;
    t[get_local_id(0)] = part[i] * by.x;
    barrier(CLK_LOCAL_MEM_FENCE);
    o[i] += t[3 - get_local_id(0)] + by.y * calls + (none == 0);
}'''
program, whole = cl.build(source, "-cl-std=CL3.0"), cl.buffer(np.arange(64, dtype=np.int32))
part = create("clCreateSubBuffer", whole, 0, CL.BUFFER_CREATE_TYPE_REGION, np.array([128, 32], np.uint64))
for n in range(2):
    cl.run(kernel_of(program, "count"), 1, 1)
    by = np.array([3, 100], np.int32).view(np.int64)[0]
    print(cl.run(kernel_of(program), 8, 4, np.ones(8, np.int32), part, Local(16), by, None, offset=5)[0])
"""
LINKED_LIST = """
nodes = [raw("clSVMAlloc", ctypes.c_void_p, cl.context, CL.MEM_SVM_FINE_GRAIN_BUFFER, 16, 0) for _ in range(3)]
for n, node in enumerate(nodes):
    (ctypes.c_uint64 * 2).from_address(node)[:] = n + 1, nodes[n + 1] if n < 2 else 0
source = '''typedef struct Node { long value; global struct Node *next; } Node;
kernel void k(ulong first) {
    for (global Node *node = (global Node *)first; node->next; node = node->next) node->next->value += node->value;
    ((global Node *)first)->next = ((global Node *)first)->next->next;
}'''
cl.run(source, 1, 1, np.uint64(nodes[0]))
"""
PICTURE = """
pixels, kind = np.arange(48, dtype=np.float32), np.array([CL.RGBA, CL.FLOAT], np.uint32)
images = [create("clCreateImage2D", cl.context, CL.MEM_COPY_HOST_PTR, kind, 4, 3, 0, pixels) for _ in range(2)]
sampler = create("clCreateSampler", cl.context, 0, CL.ADDRESS_CLAMP, CL.FILTER_LINEAR)
source = '''kernel void k(write_only image2d_t to, read_only image2d_t from, sampler_t sampler) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(to, at, read_imagef(from, sampler, convert_float2(at)));
}'''
cl.run(source, (4, 3), None, *images, sampler)
"""


@pytest.fixture
def keel(build):
    return lambda *words: subprocess.run([build / "keel", *words], capture_output=True, text=True, cwd=ROOT)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a launch – größe.keel"


def test_a_later_launch_replays_with_its_variables(keel, path):
    done = keel("capture", "--kernel", "k", "--launch", "2", "-o", path, "--", *python(SEVERAL))
    assert (done.returncode, done.stdout.split()) == (0, ["207", "307"])
    done = keel("replay", path)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("kernel k on ")


@pytest.mark.parametrize("code", [LINKED_LIST, PICTURE], ids=["pointers in memory", "images"])
def test_a_launch_replays_with_equal_results(keel, path, code):
    assert keel("capture", "-o", path, "--", *python(code)).returncode == 0
    done = keel("replay", path)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_difference_is_named(keel, path):
    code = 'cl.run("kernel void k(global ulong *o) { o[2] = (ulong)o ^ 1ul << 60; }", 1, 1, np.zeros(4, np.uint64))'
    keel("capture", "-o", path, "--", *python(code))
    done = keel("replay", path)
    assert done.returncode == 1
    assert "in element 2 of argument 0 (o), and the recording has" in done.stdout


def test_a_launch_that_crashes_is_recorded(keel, path):
    code = 'cl.run("kernel void k(global int *o) { *(global int *)(long)o[0] = 1; }", 1, 1, np.full(1, 8, np.int32))'
    assert keel("capture", "-o", path, "--", *python(code)).returncode == 1
    assert "the kernel failed" in keel("replay", path).stderr


def test_a_launch_that_never_comes_is_named(keel, path):
    done = keel("capture", "--kernel", "other", "-o", path, "--", *python(SEVERAL))
    assert (done.returncode, list(path.parent.iterdir())) == (1, [])
    assert 'launch number 1 of a kernel named like "other"' in done.stderr


def test_a_recording_of_version_1_replays(keel):
    assert keel("replay", STORED).returncode == 0


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda it: it[:-9], "is cut short"),
        (lambda it: it[:-1] + bytes([it[-1] ^ 1]), "its checksum does not match"),
        (lambda it: it[:8] + b"\x07" + it[9:], "has format version 7, but this Keel reads up to version 1"),
        (lambda it: b"kernel void k() {}", "was not made by Keel"),
    ],
)
def test_a_damaged_or_newer_recording_is_refused(keel, path, spoil, cause):
    path.write_bytes(spoil(STORED.read_bytes()))
    done = keel("replay", path)
    assert done.returncode == 1
    assert cause in done.stderr
