"""ThreadSanitizer and Helgrind are silent on correct programs, and find the races that are planted in them."""

import re

import pytest

from tests.hosts.running import PROGRAMS, output, run

pytestmark = pytest.mark.cpu_only("NVIDIA's driver has reports of its own")
MARKS = {"counter": '"counter")) counter', "early": '"early") &&'}


@pytest.fixture(params=["racing.c", "racing.hip"])
def source(request):
    return request.param


@pytest.fixture(params=["sanitizer", "helgrind"])
def command(request, built, source):
    if request.param == "helgrind":
        return ["valgrind", "--tool=helgrind", "--quiet", "--error-exitcode=66", built(source)]
    # Older sanitizers cannot cope with the address randomisation of later kernels.
    return ["setarch", "--addr-no-randomize", built(source, "-fsanitize=thread")]


def test_a_correct_program_gets_no_report(build, command):
    assert output(build, *command, KEEL_THREADS="3") == "computed\n"


@pytest.mark.parametrize("planted", MARKS)
def test_a_planted_race_is_found_at_its_line(build, command, source, planted):
    lines = (PROGRAMS / source).read_text().splitlines()
    (line,) = (number for number, text in enumerate(lines, 1) if MARKS[planted] in text)
    done = run(build, *command, planted, KEEL_THREADS="3")
    assert done.returncode == 66 and "data race" in done.stderr, done.stderr
    assert re.search(rf"{source}:{line}\b", done.stderr), done.stderr
