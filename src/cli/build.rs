use std::time::Instant;

use super::Console;
use super::arguments::Build;
use crate::diagnostic::{Diagnostic, Printable};
use crate::output;
use crate::site::Site;
use crate::source::Project;

const FILES_PER_TICK: usize = 100;

pub fn run(project: Project, options: &Build, console: &mut Console) -> Result<(), Diagnostic> {
    let out = options.out.clone().unwrap_or_else(|| project.root.join("public"));
    let started = Instant::now();
    console.progress("Reading and linking…");
    let site = Site::compile(project, &mut console.report)?;
    console.flush();
    if options.strict {
        console.errors += console.warnings;
    }
    if console.errors > 0 && !options.keep_going {
        console
            .say("Nothing was written. Mend the above, or pass --keep-going to publish the rest.");
        return Ok(());
    }
    console.progress("Indexing…");
    let progress = |done: usize, all| {
        if done.is_multiple_of(FILES_PER_TICK) {
            console.progress(&format!("Writing {done} of {all} files"));
        }
    };
    let written = output::write_folder(&site, &out, &progress)?;
    console.say(&format!(
        "Built {} files ({} written, {} removed) in {:.1} s. Open {}",
        written.files,
        written.changed,
        written.removed,
        started.elapsed().as_secs_f64(),
        Printable(&out.join("index.html").to_string_lossy()),
    ));
    Ok(())
}
