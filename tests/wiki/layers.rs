//! Imports run one way, in the order of the table in `docs/architecture.md`.

use std::path::Path;

use regex::Regex;

use crate::support::files_in;

#[test]
fn a_module_imports_only_from_those_above_it() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_to_string(project.join("docs/architecture.md")).unwrap();
    let table = docs.split("\n## ").next().unwrap();
    let first_cells = table.lines().filter_map(|row| row.strip_prefix('|')?.split('|').next());
    let order: Vec<_> = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let rank = |module: &str| {
        order
            .iter()
            .position(|&listed| listed == module)
            .unwrap_or_else(|| panic!("`{module}` is not in the table"))
    };

    let import = Regex::new(r"crate::(?:\{([a-z_, ]+)\}|([a-z_]+))").unwrap();
    let mut sources = files_in(&project.join("src"));
    sources
        .retain(|path, _| path.ends_with(".rs") && !["lib.rs", "main.rs"].contains(&path.as_str()));
    for (path, bytes) in sources {
        let own = rank(path.split(['/', '.']).next().unwrap());
        for found in import.captures_iter(std::str::from_utf8(&bytes).unwrap()) {
            for module in found.extract::<1>().1[0].split(", ") {
                assert!(rank(module) <= own, "{path} imports `{module}`, which is below it");
            }
        }
    }
}
