//! Rebuilds the binary when a file of the embedded theme or sample is changed, added or removed.

fn main() {
    println!("cargo::rerun-if-changed=themes/default");
    println!("cargo::rerun-if-changed=content");
}
