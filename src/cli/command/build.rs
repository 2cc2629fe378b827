//! `livingwiki build`.

use std::time::Instant;

use crate::base::Diagnostic;
use crate::cli::arguments::Build;
use crate::cli::{Console, until_exit};
use crate::publish::{Site, SiteOptions, audit_note, write_folder};
use crate::source::Project;

pub fn run(project: Project, options: &Build, console: &mut Console) -> Result<(), Diagnostic> {
    let out = options
        .out
        .clone()
        .unwrap_or_else(|| project.worktree.root.join(&project.config.out.value));
    let started = Instant::now();
    let site = Site::compile(project, SiteOptions::default(), &console.timings, &console.sink)?;
    console.flush();
    if options.strict {
        console.errors += console.warnings;
    }
    if console.errors > 0 && !options.keep_going {
        console
            .say("Nothing was written. Mend the above, or pass --keep-going to publish the rest.");
        return Ok(());
    }
    console.timings.stage("audit", || site.atlas.wiki.prepare_audit());
    let written = write_folder(&site, &site.project.worktree.root, &out, &console.timings)?;
    console.sink.report_all(audit_note(&site.atlas.wiki));
    console.sink.report_all(site.beyond_hosts(&written));
    console.flush();
    if options.strict {
        console.errors += console.warnings;
    }
    if options.timings {
        console.say(&console.timings.to_string());
    }
    console.say(&format!(
        "Built {} files ({} written, {} removed) in {:.1} s. Open {}",
        written.sizes.len(),
        written.changed,
        written.removed,
        started.elapsed().as_secs_f64(),
        out.join("index.html").display(),
    ));
    until_exit(site);
    Ok(())
}
