"""clinfo, which makes every query that it knows."""

import re
import subprocess


def test_no_query_fails():
    report = subprocess.check_output(["clinfo"], text=True, stderr=subprocess.STDOUT)
    assert re.search(r"Device Version +OpenCL 3\.1 Keel", report)
    assert not re.findall(r".*(?:: error -?\d+|size mismatch|<print\w+:\d+).*", report)
