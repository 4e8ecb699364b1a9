"""The disk cache saves work, and never changes a result."""

import os
import resource
import signal

import pytest

from tests.build.building import STORE, compilers, value_of
from tests.support.child import in_child
from tests.support.opencl import shared_cl

INCLUDING = '#include "value.h"\n' + STORE


def value_and_whether_compiled(source, options):
    return value_of(source, options), bool(compilers())


@pytest.fixture
def run(tmp_path):
    """Runs a kernel in a new process whose cache is in `tmp_path`."""

    def run(source=STORE, options="-DVALUE=7", **settings):
        env = {"XDG_CACHE_HOME": str(tmp_path)} | settings
        return in_child(value_and_whether_compiled, source, options, env=env, cwd=tmp_path)

    return run


def entries(folder):
    return sorted(path for path in (folder / "keel").iterdir() if path.name != "size-counter")


def test_a_hit_starts_no_compiler(run, tmp_path):
    (tmp_path / "value.h").write_text("#define VALUE 7")
    assert run(INCLUDING, "") == (7, True)
    assert run(INCLUDING, "") == (7, False)
    assert run(INCLUDING, "", KEEL_WIDTH="1") == (7, True)
    assert run(INCLUDING, "", KEEL_CACHE="0") == (7, True)


def test_damaged_and_swapped_entries_are_rebuilt(run, tmp_path):
    assert run() == (7, True)
    first, second = entries(tmp_path)
    contents = first.read_bytes(), second.read_bytes()
    second.write_bytes(contents[0])
    first.write_bytes(contents[0][:-9] + bytes([contents[0][-9] ^ 1]) + contents[0][-8:])
    assert run() == (7, True)
    assert (first.read_bytes(), second.read_bytes()) == contents


def test_the_cache_is_in_home_unless_it_is_off(run, tmp_path):
    assert run(KEEL_CACHE="0") == (7, True)
    assert not list(tmp_path.iterdir())
    assert run(XDG_CACHE_HOME="relative", HOME=str(tmp_path)) == (7, True)
    assert len(entries(tmp_path / ".cache")) == 2


def test_every_change_to_the_headers_is_seen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = '#if __has_include("extra.h")\n#define VALUE 9\n#else\n#include "value.h"\n#endif\n' + STORE

    def after_writing(name, value):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#define VALUE {value}\n")
        os.utime(path, (1e9, 1e9))
        return value_of(source, "-I first -I second -I third")

    assert after_writing("third/value.h", 1) == 1
    assert after_writing("third/value.h", 2) == 2, "the same size and time"
    assert after_writing("second/other.h", 0) == 2
    assert after_writing("second/value.h", 3) == 3, "a new header hides the old"
    assert after_writing("first/value.h", 4) == 4, "so does one in a new folder"
    assert after_writing("extra.h", 0) == 9, "a header that was only asked about"


def build_each(sources):
    for source in sources:
        shared_cl().build(source)


def test_a_source_that_reads_the_clock_is_not_stored(tmp_path):
    sources = [f"#define JOIN(a, b) a##b\nconstant char now[] = JOIN(__{name}, __);" for name in ("TIME", "DATE")]
    in_child(build_each, [*sources, "// __TIME__ is only mentioned"], env={"XDG_CACHE_HOME": str(tmp_path)})
    assert len(entries(tmp_path)) == 1


def test_the_size_stays_bounded(tmp_path):
    def source(letter, size):
        return f'constant char text[] = "{letter * size}"; kernel void k(global char *o) {{ *o = text[*o]; }}'

    sources = [source("z", 2_000_000), *(source(letter, 200_000) for letter in "abcdefghijkl")]
    in_child(build_each, sources, env={"XDG_CACHE_HOME": str(tmp_path), "KEEL_CACHE_MIB": "1"})
    assert 2**18 < sum(path.stat().st_size for path in entries(tmp_path)) <= 2**20


def build_under_a_file_size_limit():
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
    return shared_cl().log(shared_cl().build("kernel void k(void) {}"))


def test_a_limit_on_file_sizes_does_not_end_the_host(tmp_path):
    assert in_child(build_under_a_file_size_limit, env={"XDG_CACHE_HOME": str(tmp_path), "TEST_PROGRAMS": ""}) == ""
