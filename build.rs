//! Rebuilds the binary when a file of the embedded theme is changed, added or removed.

fn main() {
    println!("cargo::rerun-if-changed=themes/default");
}
