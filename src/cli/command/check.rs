//! `livingwiki check`.

use std::path::Path;

use super::review::review;
use crate::base::{CONFIG_FILE, Code, Diagnostic, Sink};
use crate::cli::arguments::{Check, CheckFormat};
use crate::cli::report::check;
use crate::cli::{Console, print, print_json};
use crate::publish::{Atlas, Site, SiteOptions, check_folder, findings, link};
use crate::source::{Checkout, Project};

/// A fault in `site.toml` is part of the report, so that scripts get it in their format.
pub fn run(
    project: Result<Project, Diagnostic>,
    options: &Check,
    console: &mut Console,
) -> Result<(), Diagnostic> {
    if let (Ok(project), Some(file)) = (&project, &options.explain) {
        return explain(project, &link(project, &Sink::ignored())?, file);
    }
    let compiled = project.and_then(|project| {
        Site::compile(project, SiteOptions::default(), &console.timings, &console.sink)
    });
    let mut problems = console.take_reported();
    let mut prefix = String::new();
    match compiled {
        Ok(site) => {
            let (project, atlas) = (&site.project, &site.atlas);
            problems
                .extend(findings(project, atlas, &[]).into_iter().map(|found| found.diagnostic));
            problems.extend(rehearse_writing(&site).err());
            if let Some(revision) = &options.base {
                let (base, _checkout) = Checkout::of_merge_base(project, revision)?;
                let sink = Sink::default();
                let old = link(&base, &sink)?;
                let mut old_problems = sink.take();
                old_problems.extend(
                    findings(&base, &old, &[]).into_iter().map(|finding| finding.diagnostic),
                );
                let (base, head) = ((&old, &old_problems[..]), (atlas, &problems[..]));
                problems = review(project, revision, base, head)?.problems;
            }
            prefix = project.repository.prefix();
        }
        Err(error) => problems.push(error),
    }
    let fails = |problem: &&Diagnostic| problem.is_error() || options.strict && problem.is_fault();
    console.errors += problems.iter().filter(fails).count();
    match options.format {
        CheckFormat::Human => print(check::human(&problems, &console.render(&problems))),
        CheckFormat::Github => print(check::github(&problems, &prefix)),
        CheckFormat::Json => {
            print_json(&problems.iter().filter(|problem| problem.is_fault()).collect::<Vec<_>>())
        }
    }
}

/// Meets the faults that `build` would meet only while it writes.
fn rehearse_writing(site: &Site) -> Result<(), Diagnostic> {
    let (root, out) = (&site.project.worktree.root, &site.project.config.out);
    // Whoever always passes --out has no use for the default folder.
    if out.is_written() {
        check_folder(&root.join(&out.value), root)
            .map_err(|error| error.at(CONFIG_FILE, out.position))?;
    }
    site.try_own_templates()
}

fn explain(project: &Project, atlas: &Atlas, file: &Path) -> Result<(), Diagnostic> {
    let wanted = file
        .canonicalize()
        .or_else(|_| project.worktree.root.join(file).canonicalize())
        .map_err(|error| Diagnostic::unreadable(file, &error))?;
    let mut files = atlas.wiki.corpus.files();
    let Some((id, _)) = files.find(|(_, candidate)| {
        project
            .worktree
            .root
            .join(&candidate.article.path)
            .canonicalize()
            .is_ok_and(|real| real == wanted)
    }) else {
        let help = "name it in site.toml, as a doc's `path`, or under `briefings` or `notes`";
        return Err(Diagnostic::new(
            Code::MissingFile,
            "this is not one of the site's files",
            help,
        )
        .in_file(file));
    };
    print(check::explain(atlas, id))
}
