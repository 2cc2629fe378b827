//! From commits, snapshots and the working tree to one ordered list of versions.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::{Candidate, CurrentText};
use super::parsed::Parsed;
use super::redact::{Redactor, SearchedLines};
use super::store::Store;
use super::withhold::{self, WithheldVersion};
use super::{Version, order};
use crate::base::{Code, Diagnostic, Position, Progress, Sink, VersionLabel, content_hash};
use crate::parse::{Form, Memo};
use crate::source::{Commit, DocFiles, HistoryGap, Project, SourceFile, SourcePath};

/// What a doc's sources held.
#[derive(Default)]
pub struct Selection {
    pub versions: Vec<Version>,
    pub withheld: Vec<WithheldVersion>,
    pub redactor: Option<Redactor>,
    pub current: Option<CurrentText>,
    pub gap: Option<HistoryGap>,
    pub parsed: Parsed,
}

struct Reader<'a> {
    project: &'a Project,
    store: &'a Store<'a>,
    earlier: &'a Parsed,
    sink: &'a Sink,
    parsed: Parsed,
    /// Every text that was read, even if it becomes no version: its comments still count.
    texts: Vec<(Candidate, Origin)>,
    /// Whether some commits were left out, whose labels are then unknown.
    has_unread_texts: bool,
}

/// Where a text can be read again.
enum Origin {
    Today,
    Snapshot(SourcePath),
    Commit(Commit),
}

/// `earlier` must have been parsed into the same pools as `store` has.
pub fn versions(
    project: &Project,
    files: &DocFiles,
    store: &Store,
    earlier: &Parsed,
    sink: &Sink,
) -> Selection {
    let parsed = Parsed { pools: Arc::clone(&store.pools), ..Parsed::default() };
    let (texts, has_unread_texts) = Default::default();
    let mut reader = Reader { project, store, earlier, sink, parsed, texts, has_unread_texts };
    let mut snapshots = reader.snapshots(&files.snapshots);
    let (mut commits, mut gap) = (Vec::new(), None);
    let (current, latest) = match files.current.as_ref().and_then(|path| reader.today(path)) {
        Some(text) if text.article.front_matter.is_draft => {
            let message = "this doc is a draft, so neither it nor its history is published";
            let help = "remove `draft: true` or `publish: false` to publish it";
            sink.report(Diagnostic::new(Code::Drafts, message, help).in_file(&text.file.path));
            return Selection::default();
        }
        Some(text) => {
            (commits, gap) = reader.commits(&text.file.path);
            // Snapshots stand in for a repository, but not for the rest of one that is there.
            let lacks_git = matches!(gap, Some(HistoryGap::NoGit | HistoryGap::NoRepository(_)));
            gap.take_if(|_| lacks_git && !snapshots.is_empty());
            sink.report_all(gap.as_ref().map(|gap| gap.explain().in_file(&text.file.path)));
            let mut latest = Candidate::new(&text, VersionLabel::named("working"), store);
            latest.version.follows_gap = gap.is_some() && commits.is_empty();
            (text, latest)
        }
        None => {
            match snapshots.pop().and_then(|(latest, path)| Some((reader.today(path)?, latest))) {
                Some(newest) => newest,
                None => return Selection::default(),
            }
        }
    };
    let snapshots = snapshots.into_iter().map(|(candidate, _)| candidate).collect();
    reader.texts.push((latest.clone().at(Some(usize::MAX)), Origin::Today));
    let mut versions = order::arrange(snapshots, commits, latest);
    sink.report_all(check_label(&current, &versions));
    let is_whole = gap.is_none() && !reader.has_unread_texts;
    let Some(withheld) =
        sink.recover(withhold::take_out(&mut versions, &files.withhold, is_whole, store.words))
    else {
        return Selection::default();
    };
    let redactor = Some(reader.redact(&mut versions, &current.file));
    Selection { versions, withheld, redactor, current: Some(current), gap, parsed: reader.parsed }
}

impl Reader<'_> {
    /// Warnings are for today's text only, where somebody can act on them.
    fn today(&self, path: &SourcePath) -> Option<CurrentText> {
        let file = self.project.worktree.read(path, self.sink);
        let text = file.and_then(|file| CurrentText::parse(file, self.store, None, self.sink));
        let mut text = self.sink.recover(text)?;
        text.outline.describe_disputes(&text.article, self.store.words);
        Some(text)
    }

    /// Sorted by label, without drafts.
    fn snapshots<'p>(&mut self, paths: &'p [SourcePath]) -> Vec<(Candidate, &'p SourcePath)> {
        let read = |memo: &mut Memo, path| {
            let file = self.project.worktree.read(path, &Sink::ignored())?;
            let hash = content_hash(&(path, &file.text));
            if let Some(known) = self.earlier.texts.get(&hash) {
                return Ok((hash, known.clone()));
            }
            let text = CurrentText::parse(file, self.store, Some(memo), &Sink::ignored())?;
            Ok((hash, Candidate::from_snapshot(&text, self.store)))
        };
        let outcomes: Vec<Result<_, Diagnostic>> =
            paths.par_iter().map_init(Memo::default, read).collect();
        let mut snapshots = Vec::new();
        for (path, outcome) in paths.iter().zip(outcomes) {
            let Some((hash, snapshot)) = self.sink.recover(outcome) else { continue };
            self.parsed.texts.insert(hash, snapshot.clone());
            self.texts.push((snapshot.clone().at(None), Origin::Snapshot(path.clone())));
            snapshots.extend((!snapshot.is_draft).then_some((snapshot, path)));
        }
        snapshots.sort_by_cached_key(|(snapshot, _)| {
            snapshot.label().unwrap_or(&snapshot.version.label).clone()
        });
        snapshots
    }

    /// Oldest first, without drafts; and why some may be missing.
    fn commits(&mut self, path: &SourcePath) -> (Vec<Candidate>, Option<HistoryGap>) {
        let log = self.project.repository.log(path);
        let (repository, _) = self.project.repository.holding(path);
        let commits = self.project.publishable_commits(&log, path);
        let key = |commit: &Commit| content_hash(&(path, commit));
        let mut parsed = commits.clone();
        parsed.retain(|commit| self.earlier.texts.contains_key(&key(commit)));
        // A text that git has lost is missed now, and not on the day that the cache goes too.
        let held: FxHashSet<_> = repository.with_texts(&parsed).into_iter().map(key).collect();
        let known = |commit: &Commit| self.earlier.texts.get(held.get(&key(commit))?);
        let mut blobs = repository.reader();
        let unknown = commits.iter().copied().filter(|commit| known(commit).is_none());
        let progress = Progress::start("read versions", unknown.clone().count());
        let files = unknown
            .map(|commit| (commit, blobs.read(commit, path)))
            .inspect(|_| progress.advance());
        let mut outcomes: FxHashMap<_, _> = files
            .par_bridge()
            .map_init(Memo::default, |memo, (commit, read)| {
                let parse = |file| Candidate::from_commit(file, commit, self.store, Some(memo));
                (&commit.hash, read.map(|file| file.and_then(parse)))
            })
            .collect();

        let (mut candidates, mut lost, mut not_text) = (Vec::new(), Vec::new(), Vec::new());
        let mut follows_gap = false;
        for (index, &commit) in commits.iter().enumerate() {
            let outcome = known(commit).map(|known| Ok(Ok(known.clone())));
            match outcome.or_else(|| outcomes.remove(&commit.hash)) {
                Some(Ok(Ok(mut candidate))) => {
                    self.parsed.texts.insert(key(commit), candidate.clone());
                    candidate.version.follows_gap |= std::mem::take(&mut follows_gap);
                    let place = (!commit.on_side_branch).then_some(index);
                    self.texts.push((candidate.clone().at(place), Origin::Commit(commit.clone())));
                    candidates.extend((!candidate.is_draft).then_some(candidate));
                }
                Some(Ok(Err(error))) => {
                    not_text.push((commit, error));
                    follows_gap = true;
                }
                Some(Err(_)) | None => {
                    lost.push(commit);
                    follows_gap = true;
                }
            }
        }
        self.has_unread_texts |= !not_text.is_empty();
        let left_out = |(commit, error): &(&Commit, Diagnostic)| {
            let (count, hash, reason) = (not_text.len(), commit.short_hash(), &error.message);
            let message =
                format!("{count} of this doc's commits are left out, such as {hash}: {reason}");
            let (code, help) = match error.code {
                Code::Undecodable => (Code::Encoding, "to read them, set `encoding` in site.toml"),
                Code::Lfs => (Code::PartialHistory, "to read them, run `git lfs fetch --all`"),
                _ => (Code::MissingHistory, "nothing needs doing"),
            };
            Diagnostic::new(code, message, help).in_file(path)
        };
        let curable =
            not_text.iter().find(|(_, error)| matches!(error.code, Code::Undecodable | Code::Lfs));
        self.sink.report_all(curable.or(not_text.first()).map(left_out));
        if log.text_count() > commits.len() {
            let message = format!(
                "commits from a private place or of an earlier file, which are not published: {}",
                log.text_count() - commits.len()
            );
            let help = "to publish such a text, save it as a snapshot";
            self.sink.report(Diagnostic::new(Code::Withheld, message, help).in_file(path));
        }
        let gap = lost.first().map(|commit| repository.why_unreadable(commit)).or(log.gap.clone());
        (candidates, gap)
    }

    /// Reads again the old versions that may show a secret, and blacks it out.
    fn redact(&mut self, versions: &mut [Version], today: &SourceFile) -> Redactor {
        let form = Form::MaybeFlattened;
        let all = self.texts.iter().map(|(text, _)| (&text.secrets, &text.moment));
        let redactor = Redactor::new(today, form, all);
        let by_hash = |text: &'_ (Candidate, Origin)| text.0.version.text_hash;
        // Of equal texts the earliest counts, which has the most hidden after it.
        let texts: FxHashMap<_, _> =
            self.texts.iter().rev().map(|text| (by_hash(text), text)).collect();
        let repository = self.project.repository.holding(&today.path).0;
        let tools = || (repository.reader(), SearchedLines::default(), Memo::default());
        let old_count = versions.len() - 1;
        let old = versions[..old_count]
            .par_iter_mut()
            .with_min_len(old_count / rayon::current_num_threads());
        let (project, store, earlier) = (self.project, self.store, self.earlier);
        let is_reusable = redactor.confirm(&earlier.answers);
        let progress = Progress::start("search old versions for secrets", old_count);
        let outcomes = old.map_init(tools, |(blobs, searched, memo), version| {
            progress.advance();
            let (Candidate { secrets, moment, .. }, origin) = texts[&version.text_hash];
            if !secrets.has_credential && !redactor.knows_comments() {
                return None;
            }
            let path = if let Origin::Snapshot(path) = origin { path } else { &today.path };
            let key = redactor.key(&(version.text_hash, path), moment);
            if let Some(known) = earlier.redactions.get(&key).filter(|_| is_reusable) {
                known.iter().for_each(|sections| version.sections.clone_from(sections));
                return Some((Some(key), known.clone()));
            }
            let file = match origin {
                Origin::Today => return None,
                Origin::Snapshot(path) => project.worktree.read(path, &Sink::ignored()).ok(),
                Origin::Commit(commit) => blobs.read(commit, path).ok().and_then(Result::ok),
            };
            // A text that cannot be read again cannot be cleared, and so is blanked, for this run.
            let (key, redacted) = match file {
                Some(file) => (Some(key), redactor.redact(&file, form, moment, searched)),
                None => (None, Some(SourceFile { path: path.clone(), text: String::new() })),
            };
            let is_redacted =
                redacted.map(|file| version.take_text(file, store, Some(memo))).is_some();
            Some((key, is_redacted.then(|| version.sections.clone())))
        });
        let outcomes: Vec<_> = outcomes.flatten().collect();
        let count = outcomes.iter().filter(|(_, redacted)| redacted.is_some()).count();
        self.parsed.redactions =
            outcomes.into_iter().filter_map(|(key, all)| Some((key?, all))).collect();
        self.parsed.answers = redactor.answers();
        if count > 0 {
            let message = format!(
                "old versions in which a key, or text that is now a comment, is blacked out: {count}"
            );
            let help = "whoever can read the repository still sees it, so revoke any key";
            self.sink.report(Diagnostic::new(Code::Withheld, message, help).in_file(&today.path));
        }
        redactor
    }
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
