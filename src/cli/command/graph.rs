//! `livingwiki graph`.

use crate::base::Diagnostic;
use crate::cli::report::graph::Graph;
use crate::cli::{Console, print_json};
use crate::publish::link;
use crate::source::Project;

pub fn run(project: &Project, console: &mut Console) -> Result<(), Diagnostic> {
    let atlas = link(project, &console.sink)?;
    console.flush();
    if console.errors > 0 { Ok(()) } else { print_json(&Graph::new(&atlas)) }
}
