//! Visibility keeps each phase's insides private. Rust cannot also say that imports run one way.

use std::path::Path;

use crate::support::files_in;

const PHASES: [&str; 6] = ["base", "source", "parse", "model", "publish", "cli"];

#[test]
fn no_phase_uses_a_later_one() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (index, phase) in PHASES.iter().enumerate() {
        for (path, bytes) in files_in(&sources.join(phase)) {
            let text = String::from_utf8(bytes).unwrap();
            for later in &PHASES[index + 1..] {
                assert!(!text.contains(&format!("crate::{later}")), "{phase}/{path} uses {later}");
            }
        }
    }
}
