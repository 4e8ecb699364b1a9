//! The folders that build systems take for CUDA's toolkit and for ROCm. `scripts/build-toolkits` lays them out.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use crate::loader::installed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toolkit {
    Cuda,
    Hip,
}

impl Toolkit {
    pub fn folder(self) -> Result<PathBuf, String> {
        let folder = installed(if self == Self::Cuda { "toolkits/cuda" } else { "toolkits/hip" })?;
        if folder.is_dir() {
            Ok(folder)
        } else {
            Err(format!(
                "the toolkit {} is missing: in Keel's source folder, `make build` makes it",
                folder.display()
            ))
        }
    }

    /// Puts it first on a command's paths, and sets the variables by which build systems find it.
    pub fn offer_to(self, command: &mut Command) -> Result<(), String> {
        let folder = self.folder()?;
        let (libraries, roots, compiler): (_, &[_], _) = match self {
            Self::Cuda => (
                "lib64",
                &["CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDAToolkit_ROOT", "CUDA_BIN_PATH"],
                ("CUDACXX", "bin/nvcc"),
            ),
            Self::Hip => ("lib", &["HIP_PATH", "ROCM_PATH", "ROCM_HOME"], ("HIPCXX", "bin/keel-clang++")),
        };
        command.envs(roots.iter().map(|name| (name, &folder))).env(compiler.0, folder.join(compiler.1));
        let lists = [
            ("PATH", "bin"),
            ("LD_LIBRARY_PATH", libraries),
            ("LD_RUN_PATH", libraries),
            ("LIBRARY_PATH", &format!("{libraries}/stubs")),
            ("CMAKE_PREFIX_PATH", ""),
        ];
        for (name, part) in lists {
            let set_here = command.get_envs().find(|it| it.0 == name).and_then(|it| it.1).map(OsString::from);
            let rest = set_here.or_else(|| std::env::var_os(name)).filter(|it| !it.is_empty());
            let first: PathBuf = folder.join(part).components().collect();
            let list =
                std::env::join_paths([first].into_iter().chain(rest.iter().flat_map(std::env::split_paths)));
            command.env(
                name,
                list.map_err(|_| format!("{name} cannot hold {}, which has a colon", folder.display()))?,
            );
        }
        Ok(())
    }
}
