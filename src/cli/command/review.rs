//! `check` and `preview`, the two commands that can look at a merge base.

use std::path::Path;

use crate::base::{CONFIG_FILE, Code, Diagnostic, Sink};
use crate::cli::arguments::{Check, CheckFormat, Preview};
use crate::cli::report::check;
use crate::cli::{Console, print, print_json};
use crate::model::Review;
use crate::publish::{Atlas, PreviewSite, Site, SiteOptions, findings, link, write_folder};
use crate::source::{Checkout, Project, Vetted};

/// A fault in `site.toml` is part of the report, so that scripts get it in their format.
pub fn check(
    project: Result<Project, Diagnostic>,
    options: &Check,
    console: &mut Console,
) -> Result<(), Diagnostic> {
    let linked = project.and_then(|project| Ok((link(&project, &console.sink)?, project)));
    let mut problems = console.take_reported();
    let mut prefix = String::new();
    match linked {
        Ok((atlas, project)) => {
            if let Some(file) = &options.explain {
                return explain(&project, &atlas, file);
            }
            problems.extend(
                findings(&project, &atlas, &[]).into_iter().map(|finding| finding.diagnostic),
            );
            if let Some(reference) = &options.base {
                let (base, _checkout) = Checkout::of_merge_base(&project, reference)?;
                let sink = Sink::default();
                let old = link(&base, &sink)?;
                let mut old_problems = sink.take();
                old_problems.extend(
                    findings(&base, &old, &[]).into_iter().map(|finding| finding.diagnostic),
                );
                let (base, head) = ((&old, &old_problems[..]), (&atlas, &problems[..]));
                problems = review(&project, reference, base, head)?.problems;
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

/// `reference` names the base branch, and `base` is its merge base with `head`.
fn review(
    project: &Project,
    reference: &str,
    base: (&Atlas, &[Diagnostic]),
    head: (&Atlas, &[Diagnostic]),
) -> Result<Review, Diagnostic> {
    let (old, new) = (&base.0.wiki, &head.0.wiki);
    let mut review = Review::new((old, base.1), (new, head.1), &project.config.vocabulary);
    if !review.docs.is_empty()
        && let Some((tip, _checkout)) = Checkout::of_tip(project, reference)?
    {
        review.check_against_tip(&tip, old, new);
    }
    review.problems.retain(|problem| project.config.check.reports(problem));
    Ok(review)
}

pub fn preview(
    mut project: Project,
    options: &Preview,
    console: &mut Console,
) -> Result<(), Diagnostic> {
    if options.changed_only && project.config.base_url.is_none() && options.published_at.is_none() {
        let help = "set `base_url` to where the wiki is published, or pass --published-at, so that unchanged pages can be linked there";
        return Err(Diagnostic::new(Code::Config, "--changed-only needs `base_url`", help)
            .in_file(CONFIG_FILE));
    }
    let out = options.out.clone().unwrap_or_else(|| project.worktree.root.join("preview"));
    let (base, checkout) = Checkout::of_merge_base(&project, &options.base)?;
    let base = Site::compile(base, SiteOptions::default(), &console.timings, &Sink::ignored())?;
    let vetted = (!options.trust)
        .then(|| Vetted::impose(&base.project, &checkout, &mut project, &console.sink))
        .transpose()?;
    let site_options = SiteOptions { vetted: vetted.as_ref(), ..SiteOptions::default() };
    console.progress("Reading and linking…");
    let site = Site::compile(project, site_options, &console.timings, &console.sink)?;
    let left_out = console.sink.so_far().iter().filter(|note| note.code == Code::Unvetted).count();
    console.flush();
    if console.errors > 0 {
        return Ok(());
    }

    let [old, new] = [&base, &site].map(|site| {
        site.findings().iter().map(|finding| finding.diagnostic.clone()).collect::<Vec<_>>()
    });
    let review = review(&site.project, &options.base, (&base.atlas, &old), (&site.atlas, &new))?;
    let review = Review { left_out, ..review };
    let published_at = site.project.config.base_url.as_deref().or(options.published_at.as_deref());
    let is_partial = options.changed_only && checkout.has_wiki;
    let preview = PreviewSite::new(&site, &base, review, published_at, is_partial)?;
    let written = write_folder(
        &preview,
        &site.project.worktree.root,
        &out,
        &console.timings,
        &|done, all| console.count_files(done, all),
    )?;
    console.say(&format!(
        "Wrote a preview of {} files. Open {}",
        written.files,
        out.join("preview.html").display()
    ));
    Ok(())
}
