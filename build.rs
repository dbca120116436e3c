//! Rebuilds when a sample is added or removed, since the samples are built into the binary.

fn main() {
    for folder in ["maps", "actions", "scenarios"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
