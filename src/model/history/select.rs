//! From commits, snapshots and the working tree to one ordered list of versions.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::store::Store;
use super::{LineageId, Version};
use crate::base::{Code, Date, Diagnostic, Sink, VersionLabel, find_date};
use crate::parse::{Article, DocOutline, Form, Memo};
use crate::source::{Commit, DocFiles, FileLog, HistoryGap, Project, SourceFile, SourcePath};

/// Today's text, whose sections are those of the last version.
pub struct CurrentText {
    pub file: SourceFile,
    pub article: Article,
    pub outline: DocOutline,
}

/// A text that may become a version.
pub struct Candidate {
    pub version: Version,
    /// A date that the text states somewhere, for when nothing better is known.
    fallback_date: Option<Date>,
    on_side_branch: bool,
}

impl CurrentText {
    fn parse(
        file: SourceFile,
        store: &Store,
        memo: Option<&mut Memo>,
        sink: &Sink,
    ) -> Result<Self, Diagnostic> {
        let mut article = Article::parse(&file, Form::MaybeFlattened, store.words, memo, sink)?;
        let outline = DocOutline::new(&mut article, store.words, &store.roles);
        Ok(Self { file, article, outline })
    }
}

impl Candidate {
    fn new(text: &CurrentText, fallback_label: VersionLabel, store: &Store) -> Self {
        let sections = store.sections(&text.article.tree, &text.outline);
        let version = Version {
            label: text.outline.label.clone().unwrap_or(fallback_label),
            date: text.outline.label_date,
            commit: None,
            sections: sections.into_iter().map(|text| (LineageId::FRONT, text)).collect(),
            text_hash: xxh3_64(text.file.text.trim_start_matches('\n').as_bytes()),
        };
        Self { version, fallback_date: text.article.date, on_side_branch: false }
    }

    pub fn from_commit(
        file: SourceFile,
        commit: &Commit,
        store: &Store,
        memo: Option<&mut Memo>,
    ) -> Result<Self, Diagnostic> {
        let date = commit.date.map(|date| date.to_string()).unwrap_or_default();
        let label = VersionLabel::named(&format!("{date} {}", commit.short_hash()));
        let mut candidate =
            Self::new(&CurrentText::parse(file, store, memo, &Sink::ignored())?, label, store);
        candidate.version.date = candidate.version.date.or(commit.date);
        candidate.version.commit = Some(commit.short_hash().to_owned());
        Ok(Self { on_side_branch: commit.on_side_branch, ..candidate })
    }

    fn from_snapshot(text: &CurrentText, store: &Store) -> Self {
        let name = text.file.path.stem();
        let label =
            VersionLabel::find(name).map_or_else(|| VersionLabel::named(name), |(label, _)| label);
        let mut candidate = Self::new(text, label, store);
        candidate.version.date = candidate.version.date.or(find_date(name).map(|(date, _)| date));
        candidate
    }
}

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
    snapshots.sort_by(|(a, _), (b, _)| a.version.label.cmp(&b.version.label));

    let working = files.current.as_ref().and_then(|path| read(path));
    let (mut commits, mut gap) = (Vec::new(), None);
    let (current, latest) = match working {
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
    (order(snapshots, commits, latest), Some(current), gap)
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

/// Labelled versions go by label, and the last text under a label wins: git's over a snapshot's.
/// An unlabelled commit follows the labelled one before it. Today's text comes last.
fn order(
    snapshots: Vec<Candidate>,
    commits: Vec<Candidate>,
    mut latest: Candidate,
) -> Vec<Version> {
    let (side, mut main_line): (Vec<_>, Vec<_>) =
        commits.into_iter().partition(|commit| commit.on_side_branch);
    main_line.dedup_by_key(|commit| commit.version.text_hash);
    if let Some(committed) =
        main_line.pop_if(|last| last.version.text_hash == latest.version.text_hash)
    {
        latest = committed;
    }
    let committed: FxHashSet<_> =
        main_line.iter().chain([&latest]).map(|commit| commit.version.text_hash).collect();
    let is_new = |snapshot: &Candidate| {
        snapshot.version.label.is_numbered() || !committed.contains(&snapshot.version.text_hash)
    };
    // A merged branch adds only the labels that the main line skipped.
    let side = side.into_iter().filter(|commit| {
        commit.version.label.is_numbered() && commit.version.label < latest.version.label
    });
    let place = |candidate: &Candidate| {
        Some(candidate.version.label.clone()).filter(VersionLabel::is_numbered)
    };
    let mut placed: Vec<_> = side
        .chain(snapshots.into_iter().filter(is_new))
        .map(|other| (place(&other), other))
        .collect();
    let mut last_label = None;
    for commit in main_line {
        last_label = place(&commit).or(last_label);
        placed.push((last_label.clone(), commit));
    }
    placed.sort_by(|(a, _), (b, _)| a.cmp(b));

    let all: Vec<_> = placed.into_iter().map(|(_, candidate)| candidate).chain([latest]).collect();
    let last_of_label: FxHashMap<_, _> =
        all.iter().map(|candidate| candidate.version.label.clone()).zip(0..).collect();
    let kept = all
        .into_iter()
        .enumerate()
        .filter(|(index, candidate)| last_of_label[&candidate.version.label] == *index);
    kept.map(|(_, Candidate { version, fallback_date, .. })| Version {
        date: version.date.or(fallback_date),
        ..version
    })
    .collect()
}
