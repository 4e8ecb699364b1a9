"""Builds Keel for its wheel, and says where each file goes."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NEEDS = "building Keel needs Rust 1.95 and LLVM 22: `make build` in its source folder installs or names the packages"


class Hook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not all(map(shutil.which, ["cargo", "llvm-config-22"])):
            raise SystemExit(NEEDS)
        self.scratch = tempfile.TemporaryDirectory()
        staged, icd = Path(self.scratch.name, "keel"), Path(self.scratch.name, "keel.icd")
        subprocess.run(["scripts/install-libraries", ".peers/libraries"], cwd=self.root, check=True)
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=self.root, check=True)
        subprocess.run(["packages/stage", staged], cwd=self.root, check=True)
        glibc = subprocess.check_output(["packages/oldest-glibc", staged], cwd=self.root, text=True).strip()
        # The loader in PyOpenCL's wheels reads the .icd files beside itself, and dlopen expands $ORIGIN to that folder.
        icd.write_text("$ORIGIN/../../keel_driver/libkeel.so\n")
        build_data["force_include"] |= {str(staged): "keel_driver", str(icd): "pyopencl/.libs/keel.icd"}
        build_data |= {"pure_python": False, "tag": f"py3-none-manylinux_{glibc.replace('.', '_')}_x86_64"}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
