//! The limits on this process: its resource limits, and those of its control groups.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Returns the lower of `ulimit -v` and `ulimit -d`, if either is set. The host may change them at any time.
pub fn mapped_bytes() -> Option<u64> {
    [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
}

/// Returns `ulimit -f`, if it is set. A write beyond it raises `SIGXFSZ`.
pub fn file_bytes() -> Option<u64> {
    getrlimit(Resource::Fsize).current
}

/// Lowers `ulimit -d`. A tighter limit stays.
pub fn limit_data(bytes: u64) -> io::Result<()> {
    let inherited = getrlimit(Resource::Data);
    let current = Some(bytes.min(inherited.current.unwrap_or(u64::MAX)));
    Ok(setrlimit(Resource::Data, Rlimit { current, ..inherited })?)
}

/// The lowest memory limit of the process's control group and of that group's ancestors.
pub fn control_group_bytes() -> Option<u64> {
    // `/proc/self` refers to the main thread, which may have ended.
    let read = |name| read_text(&Path::new("/proc/thread-self").join(name)).unwrap_or_default();
    lowest_limit(&read("cgroup"), &read("mountinfo"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    One,
    Two,
}

/// A mounted hierarchy that may have the memory controller.
struct Mount {
    version: Version,
    /// The group that appears at `folder`. A container often sees only its own part.
    root: PathBuf,
    folder: PathBuf,
}

fn lowest_limit(memberships: &str, mounts: &str) -> Option<u64> {
    let limit_under = |mount: Mount| {
        let group = memberships.lines().find_map(|line| group_in(line, mount.version))?;
        // If the mount does not show the group, its top is all that can be seen.
        let own = mount.folder.join(Path::new(group).strip_prefix(&mount.root).unwrap_or(Path::new("")));
        let visible = own.ancestors().take_while(|folder| folder.starts_with(&mount.folder));
        visible.filter_map(|folder| limit_of(folder, mount.version)).chain(hidden_limit(&mount)).min()
    };
    mounts.lines().filter_map(parse_mount).filter_map(limit_under).min()
}

/// Extracts the group's path from a line such as `4:memory:/slurm/job_7` or `0::/slurm/job_7`.
fn group_in(line: &str, version: Version) -> Option<&str> {
    let (_, rest) = line.split_once(':')?;
    let (controllers, group) = rest.split_once(':')?;
    let is_wanted = match version {
        Version::One => names_memory(controllers),
        Version::Two => controllers.is_empty(),
    };
    is_wanted.then_some(group)
}

fn names_memory(list: &str) -> bool {
    list.split(',').any(|name| name == "memory")
}

/// Parses a line such as `36 25 0:31 / /sys/fs/cgroup/memory rw shared:9 - cgroup cgroup rw,memory`.
fn parse_mount(line: &str) -> Option<Mount> {
    let (mount, file_system) = line.split_once(" - ")?;
    let version = match file_system.split(' ').collect::<Vec<_>>()[..] {
        ["cgroup2", ..] => Version::Two,
        ["cgroup", _, options] if names_memory(options) => Version::One,
        _ => return None,
    };
    let mut paths =
        mount.split(' ').skip(3).map(|path| path.replace("\\040", " ").replace("\\134", "\\").into());
    Some(Mount { version, root: paths.next()?, folder: paths.next()? })
}

fn limit_of(folder: &Path, version: Version) -> Option<u64> {
    let name = match version {
        Version::One => "memory.limit_in_bytes",
        Version::Two => "memory.max",
    };
    read_text(&folder.join(name))?.trim().parse().ok()
}

/// The limit of the ancestors that a mount hides, which only version 1 reports.
fn hidden_limit(mount: &Mount) -> Option<u64> {
    // The statistics are slow to read. Only the true root has a release agent, and it has no ancestors.
    if mount.version == Version::Two || mount.folder.join("release_agent").exists() {
        return None;
    }
    let statistics = read_text(&mount.folder.join("memory.stat"))?;
    statistics.lines().find_map(|line| line.strip_prefix("hierarchical_memory_limit ")?.parse().ok())
}

/// These files report no size, and without a first buffer they would be read 32 bytes at a time. `take` hides
/// the file from `read_to_end`, which would ask for its size and position.
fn read_text(path: &Path) -> Option<String> {
    let mut bytes = Vec::with_capacity(8192);
    File::open(path).ok()?.take(u64::MAX).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `mount` is the root and the file system of a hierarchy that has these files.
    fn limit(memberships: &str, [root, file_system]: [&str; 2], files: &[(&str, &str)]) -> Option<u64> {
        let top = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = top.path().join("cgroup").join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let folder = top.path().join("cgroup");
        let mount = format!("36 25 0:31 {root} {} rw shared:9 - {file_system}", folder.display());
        lowest_limit(memberships, &format!("22 1 8:1 / / rw - ext4 /dev/sda1 rw\n{mount}\n"))
    }

    const V1: &str = "cgroup cgroup rw,memory";
    const V2: &str = "cgroup2 cgroup2 rw,nsdelegate";

    #[test]
    fn the_limit_of_a_job_holds_for_its_tasks_and_not_for_another_job() {
        let files = [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job_7/memory.max", "4000\n"),
            ("slurm/job_7/task_0/memory.max", "max\n"),
            ("slurm/job_8/memory.max", "1000\n"),
            ("other/memory.max", "max\n"),
        ];
        assert_eq!(limit("0::/slurm/job_7/task_0\n", ["/", V2], &files), Some(4000));
        assert_eq!(limit("0::/other\n", ["/", V2], &files), None);
    }

    #[test]
    fn version_one_follows_the_memory_controller() {
        let files = [
            ("memory.limit_in_bytes", "9223372036854771712\n"),
            ("job/memory.limit_in_bytes", "4000\n"),
            ("job/step/memory.limit_in_bytes", "5000\n"),
            ("other/memory.limit_in_bytes", "1000\n"),
        ];
        assert_eq!(
            limit("5:cpu,cpuacct:/other\n4:memory:/job/step\n0::/other\n", ["/", V1], &files),
            Some(4000)
        );
    }

    #[test]
    fn a_container_sees_its_own_group_at_the_top() {
        let files =
            [("memory.limit_in_bytes", "4000\n"), ("memory.stat", "rss 1\nhierarchical_memory_limit 3000\n")];
        assert_eq!(limit("4:memory:/docker/abc\n", ["/docker/abc", V1], &files), Some(3000));
        assert_eq!(limit("0::/\n", ["/", V2], &[("memory.max", "2000\n")]), Some(2000));
    }
}
