"""What a failed command says without any check."""

import re

import pytest

from tests.check.findings import output_of, python

pytestmark = pytest.mark.cpu_only("a GPU's faults are its own")
THEN_WORKS = "print(cl.run('kernel void k(global int *o) { *o = 5; }', 1, 1, np.zeros(1, np.int32)))"


def failing(source, sizes):
    run = f"cl.run({source!r}, {sizes}, np.zeros(1 << 16, np.int32))"
    return output_of(python(f"try:\n    {run}\nexcept Exception:\n    {THEN_WORKS}"))


@pytest.mark.parametrize(
    ("index", "sizes", "group"),
    [
        ("get_group_id(0) == 37 ? -8000 : 0", "6400, 64", "[37]"),
        ("get_global_id(0) - (get_group_id(0) == 5 && get_group_id(1) == 2) * 8000", "(256, 32), (32, 8)", "[5, 2]"),
    ],
)
def test_a_wild_access_names_its_group_and_the_nearest_allocation(monkeypatch, index, sizes, group):
    monkeypatch.setenv("KEEL_LOG", "1")
    output = failing(f"kernel void k(global int *o) {{ o[(long)({index})] = 1; }}", sizes)
    assert re.search(
        rf"kernel k touched address 0x\w+, \d+ bytes before .* of 262144 bytes, in work-group {re.escape(group)}",
        output,
    )
    assert "[5]" in output


def test_the_time_limit_stops_a_kernel_that_never_ends(monkeypatch):
    monkeypatch.setenv("KEEL_LOG", "1")
    monkeypatch.setenv("KEEL_KERNEL_SECONDS", "1")
    output = failing("kernel void k(global int *o) { while (o[0] == 0) o[1 + get_global_id(0)]++; }", "256, 64")
    assert "kernel k ran longer than KEEL_KERNEL_SECONDS allows" in output
    assert "[5]" in output
