"""The subcommands that wait for a program: signals, and files that cannot grow."""

import json
import os
import pty
import select
import signal
import subprocess
import sys

import pytest

from tests.check.findings import python
from tests.support.child import ROOT, TIMEOUT_SECONDS

pytestmark = pytest.mark.cpu_only("check and capture run on the CPU")
SUBCOMMANDS = ["trace", "check", "capture"]
LAUNCH = """
import os, resource, signal, sys
kernel = cl.kernel("kernel void k(global int *o, int i) { o[i] = 1; }")
launch = lambda index: cl.run(kernel, 1, 1, np.zeros(1, np.int32), np.int32(index))
launch(0)
"""
# As on a full disk, but a write that is tried would also end the process.
NO_ROOM = "signal.signal(signal.SIGXFSZ, signal.SIG_DFL); resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))\n"
WAIT = "print(os.getpid(), flush=True); sys.stdin.read()"
# It prints which signals came, up to SIGTERM.
LISTENER = """
import signal
heard = {signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2, signal.SIGTERM}
signal.pthread_sigmask(signal.SIG_BLOCK, heard)
print("ready", flush=True)
while (number := signal.sigwait(heard)) != signal.SIGTERM:
    print(number.name, flush=True)
raise SystemExit(42)
"""


@pytest.fixture
def start(build, tmp_path):
    def start(subcommand, program, *before):
        command = [*before, build / "keel", subcommand, "-o", tmp_path / "out", "--", *program]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(command, cwd=ROOT, env=os.environ | {"TMPDIR": str(tmp_path)}, text=True, **pipes)

    return start


def kernels_in(timeline):
    return sum(it.get("cat") == "kernel" for it in json.loads(timeline.read_text())["traceEvents"])


@pytest.mark.parametrize("subcommand", SUBCOMMANDS)
def test_sigterm_ends_the_program_and_the_results_are_written(start, tmp_path, subcommand):
    with start(subcommand, python(LAUNCH + "launch(1)\n" * (subcommand == "check") + WAIT)) as keel:
        program = int(keel.stdout.readline())
        keel.terminate()
        assert keel.wait(TIMEOUT_SECONDS) == 128 + signal.SIGTERM
        assert not os.path.exists(f"/proc/{program}")
    if subcommand == "trace":
        assert kernels_in(tmp_path / "out") == 1
    elif subcommand == "check":
        assert "write out of bounds" in (tmp_path / "out").read_text()
    else:
        assert (tmp_path / "out").stat().st_size > 0
    assert list(tmp_path.glob(".tmp*")) == []


@pytest.mark.parametrize("subcommand", ["trace", "check"])
def test_the_program_answers_each_signal_itself(start, subcommand):
    with start(subcommand, [sys.executable, "-c", LISTENER]) as keel:
        assert keel.stdout.readline() == "ready\n"
        for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2:
            keel.send_signal(number)
            assert keel.stdout.readline() == f"{number.name}\n"
        keel.terminate()
        assert keel.wait(TIMEOUT_SECONDS) == 42


def test_ctrl_c_reaches_the_program_once(build, tmp_path):
    ours, theirs = pty.openpty()
    command = ["setsid", "--ctty", build / "keel", "check", "--", sys.executable, "-c", LISTENER]
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE, text=True) as keel:
        assert keel.stdout.readline() == "ready\n"
        # The command is held back, so that a second SIGINT could not merge with the first.
        keel.send_signal(signal.SIGSTOP)
        os.write(ours, b"\x03")
        assert keel.stdout.readline() == "SIGINT\n"
        keel.send_signal(signal.SIGCONT)
        keel.terminate()
        assert keel.stdout.read() == ""
    os.close(ours)
    os.close(theirs)


def test_sigkill_leaves_no_program_behind(start):
    with start("trace", [sys.executable, "-c", f"import os, sys; {WAIT}"]) as keel:
        program = os.pidfd_open(int(keel.stdout.readline()))
        keel.kill()
        assert select.select([program], [], [], TIMEOUT_SECONDS)[0] == [program]
        os.close(program)


def test_the_program_inherits_what_the_command_did(start):
    show = ["grep", "-E", "^Sig(Blk|Ign)", "/proc/self/status"]
    before = ["env", "--ignore-signal=CHLD,HUP", "--block-signal=USR1"]
    with start("trace", show, *before) as keel:
        assert keel.stdout.read() == subprocess.check_output([*before, *show], text=True)
        assert keel.wait(TIMEOUT_SECONDS) == 0


def test_a_trace_is_whole_when_its_file_cannot_grow(start, tmp_path):
    with start("trace", python(LAUNCH + NO_ROOM + "for _ in range(299): launch(0)")) as keel:
        table = keel.communicate(timeout=TIMEOUT_SECONDS)[1]
    assert (keel.returncode, kernels_in(tmp_path / "out")) == (0, 300), table


def test_a_program_that_reuses_keels_descriptor_keeps_its_file_to_itself(start, tmp_path):
    reuse = f"""
os.closerange(3, 256)
own = [os.open({str(tmp_path / "own")!r}, os.O_WRONLY | os.O_CREAT) for _ in range(30)]
launch(0)"""
    with start("trace", python(LAUNCH + reuse)) as keel:
        table = keel.communicate(timeout=TIMEOUT_SECONDS)[1]
    assert (kernels_in(tmp_path / "out"), (tmp_path / "own").read_bytes()) == (2, b""), table


def test_a_finding_counts_when_its_file_cannot_grow(start, tmp_path):
    with start("check", python(LAUNCH + NO_ROOM + "launch(1)")) as keel:
        assert keel.communicate(timeout=TIMEOUT_SECONDS)[1] == ""
    assert keel.returncode == 1 and "write out of bounds" in (tmp_path / "out").read_text()


@pytest.mark.parametrize(("subcommand", "shown"), [("trace", "make code for k"), ("check", "write out of bounds")])
def test_an_output_on_a_full_disk_is_an_error_and_stderr_gets_the_results(keel, subcommand, shown):
    program = python(LAUNCH + "launch(1)" * (subcommand == "check"))
    done = keel(subcommand, "-o", "/dev/full", "--", *program, PYTHONPATH=str(ROOT))
    assert done.returncode == 1 and shown in done.stderr and "No space left on device" in done.stderr


def test_records_that_nobody_can_take_are_reported_lost(keel):
    done = keel("run", "--", *python(LAUNCH), PYTHONPATH=str(ROOT), KEEL_TRACE="/absent/records")
    assert done.returncode == 0 and done.stderr.count("the trace lacks records") == 1
