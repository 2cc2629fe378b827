//! `livingwiki graph`.

use crate::base::Diagnostic;
use crate::cli::report::graph::Graph;
use crate::cli::{Console, print_json};
use crate::source::Project;

pub fn run(project: &Project, console: &mut Console) -> Result<(), Diagnostic> {
    let Some(atlas) = console.link(project)? else { return Ok(()) };
    print_json(&Graph::new(&atlas))
}
