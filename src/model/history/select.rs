//! From commits, snapshots and the working tree to one ordered list of versions.

use rayon::prelude::*;

use super::candidate::{Candidate, CurrentText};
use super::store::Store;
use super::{Version, order};
use crate::base::{Code, Diagnostic, Position, Sink, VersionLabel};
use crate::parse::Memo;
use crate::source::{Commit, DocFiles, FileLog, HistoryGap, Project, SourcePath};

pub fn versions(
    project: &Project,
    files: &DocFiles,
    sink: &Sink,
) -> (Vec<Version>, Option<CurrentText>, Option<HistoryGap>) {
    let store = Store::new(&project.config.vocabulary, files.roles.clone());
    let read = |path: &SourcePath| {
        let parsed = project
            .worktree
            .read(path, sink)
            .and_then(|file| CurrentText::parse(file, &store, None, sink));
        sink.recover(parsed)
    };
    // Warnings are for today's text only, where somebody can act on them.
    let snapshot = |memo: &mut Memo, path| {
        let text = CurrentText::parse(
            project.worktree.read(path, &Sink::ignored())?,
            &store,
            Some(memo),
            &Sink::ignored(),
        )?;
        Ok(Candidate::from_snapshot(&text, &store))
    };
    let mut snapshots = Vec::new();
    let parsed: Vec<Result<_, Diagnostic>> =
        files.snapshots.par_iter().map_init(Memo::default, snapshot).collect();
    for (path, parsed) in files.snapshots.iter().zip(parsed) {
        snapshots.extend(sink.recover(parsed).map(|candidate| (candidate, path)));
    }
    snapshots.retain(|(snapshot, _)| !snapshot.is_draft);
    snapshots.sort_by_cached_key(|(snapshot, _)| {
        snapshot.label().unwrap_or(&snapshot.version.label).clone()
    });

    let working = files.current.as_ref().and_then(|path| read(path));
    let (mut commits, mut gap) = (Vec::new(), None);
    let (current, latest) = match working {
        Some(text) if text.article.front_matter.is_draft => {
            let message = "this doc is a draft, so neither it nor its history is published";
            let help = "remove `draft: true` or `publish: false` to publish it";
            sink.report(Diagnostic::new(Code::Drafts, message, help).in_file(&text.file.path));
            return (Vec::new(), None, None);
        }
        Some(text) => {
            let log = project.repository.log(&text.file.path);
            commits = read_commits(project, &text.file.path, &log, &store, sink);
            // Snapshots stand in for a repository, but not for the rest of a shallow one.
            gap = log.gap.filter(|gap| *gap == HistoryGap::Shallow || snapshots.is_empty());
            sink.report_all(gap.as_ref().map(|gap| explain(gap).in_file(&text.file.path)));
            let latest = Candidate::new(&text, VersionLabel::named("working"), &store);
            (text, latest)
        }
        None => match snapshots.pop().and_then(|(latest, path)| Some((read(path)?, latest))) {
            Some(newest) => newest,
            None => return (Vec::new(), None, None),
        },
    };
    let snapshots = snapshots.into_iter().map(|(candidate, _)| candidate).collect();
    commits.retain(|commit| !commit.is_draft);
    let versions = order::arrange(snapshots, commits, latest);
    sink.report_all(check_label(&current, &versions));
    (versions, Some(current), gap)
}

fn explain(gap: &HistoryGap) -> Diagnostic {
    match gap {
        HistoryGap::NoGit => Diagnostic::new(
            Code::MissingHistory,
            "git was not found, so this doc has one version",
            "install git, or set `snapshots`",
        ),
        HistoryGap::NoRepository(reason) => Diagnostic::new(
            Code::MissingHistory,
            format!("this doc has one version, since git has no history for it ({reason})"),
            "keep it in a git repository, or set `snapshots`",
        ),
        HistoryGap::Shallow => Diagnostic::new(
            Code::ShallowHistory,
            "this is a shallow clone, so earlier versions are missing",
            "run `git fetch --unshallow`, or check out with `fetch-depth: 0`",
        ),
    }
}

fn read_commits(
    project: &Project,
    path: &SourcePath,
    log: &FileLog,
    store: &Store,
    sink: &Sink,
) -> Vec<Candidate> {
    if log.commits.is_empty() {
        return Vec::new();
    }
    let Ok(mut reader) = project
        .repository
        .reader()
        .map_err(|error| sink.report(Diagnostic::unreadable(path, &error)))
    else {
        return Vec::new();
    };
    let files = log
        .commits
        .iter()
        .enumerate()
        .map(|(index, commit)| (index, commit, reader.read(commit, path)));
    let parse = |memo: &mut Memo, (index, commit, file): (usize, &Commit, Result<_, _>)| {
        (index, file.and_then(|file| Candidate::from_commit(file, commit, store, Some(memo))).ok())
    };
    let mut parsed: Vec<_> = files.par_bridge().map_init(Memo::default, parse).collect();
    parsed.sort_by_key(|&(index, _)| index);

    let skipped: Vec<_> = parsed.iter().filter(|(_, candidate)| candidate.is_none()).collect();
    if let Some((first, _)) = skipped.first() {
        let (count, hash) = (skipped.len(), log.commits[*first].short_hash());
        let message = format!(
            "{count} of this doc's commits, such as {hash}, hold no readable text and are left out"
        );
        let help = "in a partial clone, fetch them with `git fetch --refetch --no-filter`";
        sink.report(Diagnostic::new(Code::MissingHistory, message, help).in_file(path));
    }
    parsed.into_iter().filter_map(|(_, candidate)| candidate).collect()
}

/// Warns if today's label cannot be read, or is out of order.
fn check_label(current: &CurrentText, versions: &[Version]) -> Option<Diagnostic> {
    let statement = current.outline.statement.as_ref()?;
    let (today, earlier) = versions.split_last()?;
    let warning = match &statement.label {
        None if today.stated_label.is_none() => Diagnostic::new(
            Code::Label,
            format!("this cannot be read as a label, so the version is named {}", today.label),
            "write a number such as v3.45 or R105, or one word such as dev",
        ),
        Some(label) if today.is_slip => {
            let highest = earlier.iter().filter_map(Version::full_name).max()?;
            Diagnostic::new(
                Code::LabelOrder,
                format!("{label} comes after {highest}, so this version is named {}", today.label),
                format!("give the text a label above {highest}"),
            )
        }
        _ => return None,
    };
    Some(warning.at(&current.file.path, Position::line(statement.line)))
}
