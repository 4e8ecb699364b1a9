"""The packages of `make dist`, away from the source folder. `make test-dist` runs these."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.child import ROOT

pytestmark = pytest.mark.timeout(1800)
NOBODY = 65534
SQUARES = """if True:
    import numpy as np, pyopencl as cl, pyopencl.array
    (keel,) = [it for it in cl.get_platforms() if it.name == "Keel"]
    numbers = cl.array.arange(cl.CommandQueue(cl.Context(keel.get_devices()[:1])), 100, dtype=np.int32)
    print((numbers * numbers).get().sum())"""
RAN_A_KERNEL = "builds and runs a kernel"


def package(config, pattern):
    (found,) = config.getoption("--dist-folder").resolve().glob(pattern)
    return found


def run(*command, home=None, **settings):
    """With none of the settings that the other tests have."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(("KEEL", "OCL_", "XDG_"))}
    done = subprocess.run(command, capture_output=True, text=True, env=env | settings, cwd=home)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_pip_installs_a_driver_that_pyopencl_finds_and_a_command_that_compiles(pytestconfig, tmp_path, origin):
    requirement = package(pytestconfig, "*.whl") if origin == "wheel" else f"git+{ROOT.as_uri()}"
    scripts = tmp_path / "my env" / "bin"
    run(sys.executable, "-m", "venv", scripts.parent)
    run(scripts / "pip", "install", requirement, "pyopencl")
    assert run(scripts / "python", "-c", SQUARES, home=tmp_path) == "328350\n"
    run(scripts / "keel", "hipcc", shutil.copy(ROOT / "examples/dice.hip", tmp_path), "-o", "dice", home=tmp_path)
    assert "28 135954" in run(tmp_path / "dice")
    run(scripts / "keel", "nvcc", "--extended-lambda", ROOT / "tests/cuda/programs/thrust.cu", "-run", home=tmp_path)
    run(scripts / "pip", "uninstall", "-y", "keel-driver")
    assert not list(scripts.parent.rglob("*keel*"))


def test_a_new_crate_finds_the_tarball_on_the_path(pytestconfig, tmp_path):
    run("tar", "xf", package(pytestconfig, "*.tar.xz"), "-C", tmp_path)
    (installed,) = tmp_path.iterdir()
    run("cargo", "new", "--vcs", "none", "primes", home=tmp_path)
    run("cargo", "add", "--path", ROOT / "crates/runtime", home=tmp_path / "primes")
    shutil.copy(ROOT / "examples/primes.rs", tmp_path / "primes/src/main.rs")
    path = f"{installed}{os.pathsep}{os.environ['PATH']}"
    assert run("cargo", "run", home=tmp_path / "primes", PATH=path).startswith("78498 primes")


class BareRoot:
    """Debian 12 with Python and nothing else. It has a /proc of its own."""

    def __init__(self, folder):
        self.folder = folder

    def take(self, path):
        return Path("/tmp", Path(shutil.copy(path, self.folder / "tmp")).name)

    def run(self, *command, user=NOBODY):
        enter = "unshare", "--mount", "--pid", "--fork", f"--mount-proc={self.folder}/proc"
        inside = "chroot", f"--userspec={user}:{user}", self.folder, "env", "-i", "HOME=/tmp"
        return run(*enter, *inside, "PATH=/usr/sbin:/usr/bin:/sbin:/bin", *command)


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    if os.geteuid() != 0 or not shutil.which("debootstrap"):
        pytest.skip("not run: a bare root needs debootstrap, and root's rights")
    folder = tmp_path_factory.mktemp("bare")
    folder.chmod(0o755)
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Release: bookworm").split()
    run("debootstrap", "--variant=minbase", "--include=python3-venv,xz-utils", "bookworm", folder, *mirrors[:1])
    assert not list(folder.rglob("*LLVM*"))
    return BareRoot(folder)


def test_the_wheel_in_a_bare_root(pytestconfig, bare):
    version = bare.run("python3", "-c", "import sys; print('%d.%d' % sys.version_info[:2])").strip()
    options = "--only-binary=:all:", f"--python-version={version}", f"--dest={bare.folder}/tmp/wheels"
    run(sys.executable, "-m", "pip", "download", *options, "pyopencl")
    bare.run("python3", "-m", "venv", "/tmp/env")
    wheel = bare.take(package(pytestconfig, "*.whl"))
    bare.run("/tmp/env/bin/pip", "install", "--no-index", "--find-links=/tmp/wheels", wheel, "pyopencl")
    assert bare.run("/tmp/env/bin/python", "-c", SQUARES) == "328350\n"
    assert RAN_A_KERNEL in bare.run("/tmp/env/bin/keel", "doctor")


def test_the_tarball_in_a_bare_root(pytestconfig, bare):
    bare.run("mkdir", "/tmp/my tools")
    bare.run("tar", "xf", bare.take(package(pytestconfig, "*.tar.xz")), "-C", "/tmp/my tools", "--strip-components=1")
    assert RAN_A_KERNEL in bare.run("/tmp/my tools/keel", "doctor")


def test_the_debian_package_in_a_bare_root_registers_itself_and_leaves_nothing(pytestconfig, bare):
    def files():
        return {path for top in ("usr", "etc") for path in (bare.folder / top).rglob("*")}

    before = files()
    bare.run("dpkg", "--install", bare.take(package(pytestconfig, "*.deb")), user=0)
    report = bare.run("keel", "doctor")
    assert RAN_A_KERNEL in report and "/etc/OpenCL/vendors/keel.icd offers Keel" in report
    bare.run("dpkg", "--remove", "keel", user=0)
    assert files() == before
