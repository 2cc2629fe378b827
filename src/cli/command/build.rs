//! `livingwiki build`.

use std::num::NonZeroUsize;
use std::time::Instant;

use crate::base::{CONFIG_FILE, Code, Diagnostic};
use crate::cli::Console;
use crate::cli::arguments::Build;
use crate::publish::{BOOKKEEPING_FILES, Site, SiteOptions, Written, audit_note, write_folder};
use crate::source::Project;

pub fn run(project: Project, options: &Build, console: &mut Console) -> Result<(), Diagnostic> {
    let out = options
        .out
        .clone()
        .unwrap_or_else(|| project.worktree.root.join(&project.config.out.value));
    let started = Instant::now();
    console.progress("Reading and linking…");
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
    console.progress("Indexing…");
    let written =
        write_folder(&site, &site.project.worktree.root, &out, &console.timings, &|done, all| {
            console.count_files(done, all)
        })?;
    console.sink.report_all(audit_note(&site.atlas.wiki));
    console.sink.report_all(beyond_hosts(&written, site.project.config.max_files));
    console.flush();
    if options.strict {
        console.errors += console.warnings;
    }
    if options.timings {
        console.say(&console.timings.to_string());
    }
    console.say(&format!(
        "Built {} files ({} written, {} removed) in {:.1} s. Open {}",
        written.files,
        written.changed,
        written.removed,
        started.elapsed().as_secs_f64(),
        out.join("index.html").display(),
    ));
    // Freeing a large site piece by piece takes longer than several of its stages.
    // If no thread can be started, it is freed here.
    _ = std::thread::Builder::new().spawn(move || drop(site));
    Ok(())
}

/// Warns of a site that the usual hosts would refuse.
fn beyond_hosts(written: &Written, max_files: Option<NonZeroUsize>) -> Vec<Diagnostic> {
    /// What Cloudflare Pages takes on its free plan.
    const USUAL_FILES: usize = 20_000;
    /// What GitHub Pages takes.
    const USUAL_BYTES: u64 = 1_000_000_000;
    let mut warnings = Vec::new();
    let (limit, help) = match max_files {
        Some(limit) => (limit.get(), "`exclude` old notes, or raise `max_files`"),
        None => (USUAL_FILES, "set `max_files` to what your host takes, so that search uses fewer"),
    };
    let files = written.files + BOOKKEEPING_FILES;
    if files > limit {
        let message = format!("the output folder has {files} files, which is more than {limit}");
        warnings.push(Diagnostic::new(Code::TooManyFiles, message, help).in_file(CONFIG_FILE));
    }
    if written.bytes > USUAL_BYTES {
        let megabytes = written.bytes.div_ceil(1_000_000);
        let message = format!("the site has {megabytes} MB, and GitHub Pages takes 1 GB");
        let help =
            "`exclude` old notes or large attachments, or silence this if your host takes more";
        warnings.push(Diagnostic::new(Code::TooManyBytes, message, help).in_file(CONFIG_FILE));
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_starts_just_past_each_limit() {
        let codes = |files, bytes| {
            let warnings = beyond_hosts(&Written { files, bytes, changed: 0, removed: 0 }, None);
            Vec::from_iter(warnings.iter().map(|warning| warning.code))
        };
        assert_eq!(codes(19_998, 1_000_000_000), []);
        assert_eq!(codes(19_999, 1_000_000_001), [Code::TooManyFiles, Code::TooManyBytes]);
    }
}
