"""GROMACS simulates a box of water. The device computes the short-range forces, and in the second run PME too."""

import re
from collections.abc import Mapping

import numpy as np

from apps.application import Application, Outcome

# With so short a step, a driver that gives wrong forces still gets to the end.
PARAMETERS = "nsteps = 200\ndt = 1e-6\ncoulombtype = PME\nrcoulomb = 1\nrvdw = 1\ngen-vel = yes\ngen-seed = 1\n"
TOPOLOGY = '#include "oplsaa.ff/forcefield.itp"\n#include "oplsaa.ff/spce.itp"\n[ system ]\nwater\n[ molecules ]\n'


class Gromacs(Application):
    name = "gromacs"
    needs_gpu = True
    tolerance = 2e-4
    pme = "cpu"

    def reference(self, env: Mapping[str, str]) -> Outcome:
        gmx = self.prefix / "gromacs/bin/gmx"
        (self.folder / "grompp.mdp").write_text(PARAMETERS)
        (self.folder / "topol.top").write_text(TOPOLOGY)
        self.execute(env, gmx, "solvate", "-box", "3.73", "-o", "conf.gro", "-p", "topol.top")
        self.execute(env, gmx, "grompp")
        return self._simulate(env, "-nb", "cpu")

    def on_opencl(self, env: Mapping[str, str]) -> Outcome:
        # OpenMP's threads would spin on the cores that the device needs.
        settings = {"GMX_GPU_DISABLE_COMPATIBILITY_CHECK": "1", "OMP_WAIT_POLICY": "passive"}
        return self._simulate({**env, **settings}, "-nb", "gpu", "-pme", self.pme)

    def _simulate(self, env: Mapping[str, str], *options: str) -> Outcome:
        # The clocks start again after the first steps, in which a driver may still build.
        fixed = ["-nobackup", "-notunepme", "-resetstep", "20", "-update", "cpu", "-nstlist", "10"]
        self.execute(env, self.prefix / "gromacs/bin/gmx", "mdrun", *fixed, *options)
        log = (self.folder / "md.log").read_text()
        # The Lennard-Jones, short-range Coulomb and reciprocal energies of the first step.
        energies = re.findall(r"LJ \(SR\).*\n(.*)", log)[0].split()[:3]
        return Outcome(np.array(energies, float), float(re.findall(r"Time: +\S+ +(\S+)", log)[0]))

    def is_right(self, got: Outcome, reference: Outcome) -> bool:
        return bool(np.allclose(got.values, reference.values, rtol=self.tolerance))


class GromacsWithPme(Gromacs):
    name = "gromacs-pme"
    pme = "gpu"
