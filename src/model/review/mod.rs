//! What a change does to the wiki, against its merge base.

mod asset;
mod label;
mod reference;
mod verdict;

pub use asset::{AssetChange, AssetFile};
use rustc_hash::FxHashMap;

use crate::base::{Diagnostic, Sink, Vocabulary};
use crate::model::corpus::{DocId, File, FileId};
use crate::model::filings::FilingId;
use crate::model::history::{Comparison, redact_earlier_text};
use crate::model::wiki::Wiki;
use crate::parse::{Article, Form};
use crate::source::{Project, SourcePath};

/// The differences between two wikis that a reviewer of a branch should see.
pub struct Review {
    /// The docs whose text differs.
    pub docs: Vec<(DocId, Comparison)>,
    /// The briefings and notes that are new (`None`), or that differ.
    pub files: Vec<(FileId, Option<Comparison>)>,
    /// The docs, briefings and notes that only the base has.
    pub removed: Vec<SourcePath>,
    /// The filings that its changes to their sections absorb.
    pub landed: Vec<FilingId>,
    /// Those whose verdict it changes in any other way.
    pub other_verdicts: Vec<FilingId>,
    /// The faults that the base does not have.
    pub problems: Vec<Diagnostic>,
    /// Only a preview fills in the rest, since `check` has no use for it.
    pub assets: Vec<AssetChange>,
    /// Those of `site.toml` and the data files that it names which differ.
    pub settings: Vec<SourcePath>,
    /// How many files and settings the preview leaves out, since nobody has vetted them.
    pub left_out: usize,
}

impl Review {
    /// Each wiki comes with all its diagnostics.
    pub fn new(
        (base, old_problems): (&Wiki, &[Diagnostic]),
        (head, problems): (&Wiki, &[Diagnostic]),
        words: &Vocabulary,
    ) -> Self {
        let docs = changed_docs(base, head);
        let mut old_files: FxHashMap<_, _> = base
            .corpus
            .files()
            .filter(|(_, file)| !file.is_doc())
            .map(|(_, file)| (&file.article.path, file))
            .collect();
        let files =
            head.corpus.files().filter(|(_, file)| !file.is_doc()).filter_map(|(id, file)| {
                match old_files.remove(&file.article.path) {
                    None => Some((id, None)),
                    Some(old) if old.original.has_text_of(&file.original) => None,
                    Some(old) => Some((id, compare_texts(old, file, words))),
                }
            });
        let files = files.collect();
        let mut removed: Vec<_> = old_files.into_keys().cloned().collect();
        removed.extend(removed_docs(base, head));
        removed.sort();

        let mut problems = new_problems(old_problems, problems);
        for doc in head.corpus.doc_ids() {
            let changes =
                docs.iter().find(|(changed, _)| *changed == doc).map(|(_, changes)| changes);
            problems.extend(changes.and_then(|_| label::missing_bump(base, head, doc)));
            problems.extend(reference::stale_references(base, head, doc, changes));
        }
        let (landed, other_verdicts) = verdict::changed(base, head, &docs);
        let (assets, settings, left_out) = Default::default();
        Self { landed, other_verdicts, docs, files, removed, problems, assets, settings, left_out }
    }

    /// Adds what only the base branch's newest commit, `tip`, can tell.
    pub fn check_against_tip(&mut self, tip: &Project, base: &Wiki, head: &Wiki) {
        for &(doc, _) in &self.docs {
            if label::missing_bump(base, head, doc).is_none() {
                self.problems.extend(label::taken_label(tip, head, doc));
            }
        }
    }
}

/// A branch that wraps a sentence in a comment must not show it as deleted.
fn compare_texts(old: &File, new: &File, words: &Vocabulary) -> Option<Comparison> {
    let form = if old.briefing().is_some() { Form::MaybeFlattened } else { Form::AsNamed };
    let (earlier, today) = (old.original.read_again()?, new.original.read_again()?);
    let Some(redacted) = redact_earlier_text(&earlier, &today, form) else {
        return Some(Comparison::of_texts(&old.article.tree, &new.article.tree, words));
    };
    let article = Article::parse(&redacted, form, words, None, &Sink::ignored()).ok()?;
    Some(Comparison::of_texts(&article.tree, &new.article.tree, words))
}

/// The base's doc that has the name of one of the head's.
fn same_doc(base: &Wiki, head: &Wiki, doc: DocId) -> Option<DocId> {
    base.corpus.doc_ids().find(|&old| base.corpus[old].name == head.corpus[doc].name)
}

fn removed_docs(base: &Wiki, head: &Wiki) -> impl Iterator<Item = SourcePath> {
    let is_kept = |name| head.corpus.docs.iter().any(|doc| doc.name == name && doc.file.is_some());
    let removed = base.corpus.docs.iter().filter(move |doc| !is_kept(doc.name.as_str()));
    removed.filter_map(|doc| Some(base.corpus[doc.file?].article.path.clone()))
}

fn changed_docs(base: &Wiki, head: &Wiki) -> Vec<(DocId, Comparison)> {
    let compare = |id: DocId| {
        let doc = &head.corpus[id];
        let old = same_doc(base, head, id).map(|old| &base.corpus[old]).and_then(|old| {
            let file = base.corpus[old.file?].original.read_again()?;
            doc.history.publishable(old.history.versions.last()?, &file, &head.corpus.words)
        });
        Some((id, doc.history.compare_with(old.as_ref())?))
            .filter(|(_, comparison)| !comparison.sections.is_empty())
    };
    head.corpus.doc_ids().filter_map(compare).collect()
}

/// A problem that only moved to another line is not new.
pub fn new_problems<'a>(old: &'a [Diagnostic], new: &'a [Diagnostic]) -> Vec<Diagnostic> {
    let mut known: FxHashMap<_, usize> = FxHashMap::default();
    old.iter().for_each(|problem| *known.entry(problem.identity()).or_default() += 1);
    let is_new = |problem: &&'a Diagnostic| match known.get_mut(&problem.identity()) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => problem.is_fault(),
    };
    new.iter().filter(is_new).cloned().collect()
}
