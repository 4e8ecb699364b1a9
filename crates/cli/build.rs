//! Lays out the toolkits beside `keel`, so that `cargo build --release` gives a whole installation.

use std::path::PathBuf;
use std::process::Command;

fn main() {
    for input in ["scripts/build-toolkits", "toolkits", "include/keel/api"] {
        println!("cargo::rerun-if-changed=../../{input}");
    }
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        let output = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
        let folder = output.ancestors().nth(3).expect("it is release/build/NAME/out");
        let status =
            Command::new("../../scripts/build-toolkits").arg(folder).arg("../../.peers/libraries").status();
        assert!(status.is_ok_and(|it| it.success()), "scripts/build-toolkits has failed");
    }
}
