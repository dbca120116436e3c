//! The parts of the system that every confined bot may read.

use std::path::{Path, PathBuf};

/// Where a confined bot's `PATH` looks, after its interpreters' folders.
pub(super) const PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// Not all of `/usr`, since containers keep people's work in `/usr/src`.
const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const PREFIX_FOLDERS: [&str; 8] =
    ["bin", "sbin", "include", "lib", "lib32", "lib64", "libexec", "share"];

/// What runtimes read as they start.
const OTHER_PATHS: [&str; 13] = [
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/crypto-policies",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/etc/timezone",
    "/nix/store",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
];
/// How the names of the interpreters' folders in `/etc` begin. They end in a version.
const SETTINGS_FOLDERS: [&str; 2] = ["java", "python"];

/// The folders and files of the system that a confined bot may read. Some may not exist.
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux has the sandbox"))]
pub(crate) fn system_folders() -> Vec<PathBuf> {
    let mut paths = Vec::from(OTHER_PATHS.map(PathBuf::from));
    for prefix in PREFIXES {
        paths.extend(PREFIX_FOLDERS.map(|folder| Path::new(prefix).join(folder)));
    }
    for entry in Path::new("/etc").read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        if SETTINGS_FOLDERS.iter().any(|start| name.to_string_lossy().starts_with(start)) {
            paths.push(entry.path());
        }
    }
    paths
}
