//! `livingwiki check`.

use std::path::{Path, PathBuf};

use super::review::review;
use crate::base::{CONFIG_FILE, Code, Diagnostic, Sink};
use crate::cli::arguments::{Check, CheckFormat};
use crate::cli::report::check;
use crate::cli::{Console, print, print_json};
use crate::model::{Corpus, DocId, FileId, Scope};
use crate::publish::{
    Atlas, Site, SiteOptions, audit_note, audit_warnings, check_folder, findings, link, link_within,
};
use crate::source::{Checkout, Project, SourceFile};

/// A fault in `site.toml` is part of the report, so that scripts get it in their format.
pub fn run(
    project: Result<Project, Diagnostic>,
    options: &Check,
    console: &mut Console,
) -> Result<(), Diagnostic> {
    if let (Ok(project), Some(file)) = (&project, &options.explain) {
        return explain(project, &link(project, &Sink::ignored())?, file);
    }
    let mut prefix = String::new();
    let found = project.and_then(|project| {
        prefix = project.repository.prefix();
        if options.files.is_empty() {
            return of_site(project, options, console);
        }
        let read = |file: &PathBuf| SourceFile::read_draft(&project, file, &console.sink);
        console.drafts = options.files.iter().map(read).collect::<Result<_, _>>()?;
        let mut problems = console.take_reported();
        problems.retain(|problem| is_in(problem, &console.drafts));
        problems.extend(of_drafts(&project, options.doc.as_deref(), &console.drafts, None)?);
        Ok(problems)
    });
    let problems = match found {
        Err(error) if error.code == Code::Base || error.code == Code::UnknownDoc => {
            return Err(error);
        }
        found => found
            .unwrap_or_else(|error| console.take_reported().into_iter().chain([error]).collect()),
    };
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

fn of_site(
    project: Project,
    options: &Check,
    console: &Console,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let site = Site::compile(project, SiteOptions::default(), &console.timings, &console.sink)?;
    let (project, atlas, mut problems) = (&site.project, &site.atlas, console.take_reported());
    problems.extend(findings(project, atlas, &[]).into_iter().map(|found| found.diagnostic));
    problems.extend(rehearse_writing(&site).err());
    if let Some(revision) = &options.base {
        let (base, _checkout) = Checkout::of_merge_base(project, revision)?;
        let sink = Sink::default();
        let old = link(&base, &sink)?;
        let mut old_problems = sink.take();
        old_problems.extend(findings(&base, &old, &[]).into_iter().map(|found| found.diagnostic));
        return Ok(review(project, revision, (&old, &old_problems), (atlas, &problems))?.problems);
    }
    console.timings.stage("audit", || atlas.wiki.prepare_audit());
    if options.audit {
        problems.extend(audit_warnings(&atlas.wiki, |_| true));
    } else {
        problems.extend(audit_note(&atlas.wiki).filter(|note| project.config.check.reports(note)));
    }
    Ok(problems)
}

/// The problems that some new briefings would have in the site, the audit's first.
pub fn of_drafts(
    project: &Project,
    doc: Option<&str>,
    drafts: &[SourceFile],
    earlier: Option<&Corpus>,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let (doc, sink) = (DocId(project.config.choose_doc(doc)?), Sink::default());
    let atlas = link_within(
        project,
        Scope { drafts: Some((doc, drafts)), earlier, ..Scope::default() },
        &sink,
    )?;
    let is_draft = |file: FileId| {
        drafts.iter().any(|draft| draft.path == atlas.wiki.corpus[file].article.path)
    };
    let (mut problems, found) =
        rayon::join(|| audit_warnings(&atlas.wiki, is_draft), || findings(project, &atlas, &[]));
    let all = sink.take().into_iter().chain(found.into_iter().map(|found| found.diagnostic));
    // With a file of the site unread, a draft would be checked against less than there is.
    problems.extend(all.filter(|problem| {
        (problem.is_error() || is_in(problem, drafts)) && project.config.check.reports(problem)
    }));
    // Freeing a large wiki takes a while, which the answer need not wait for.
    rayon::spawn(move || drop(atlas));
    Ok(problems)
}

fn is_in(problem: &Diagnostic, drafts: &[SourceFile]) -> bool {
    problem.place().is_some_and(|(path, _)| drafts.iter().any(|draft| draft.path.as_str() == path))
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
    let wanted = project.worktree.locate(file)?;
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
