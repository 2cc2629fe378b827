//! A version's page, and the compare page.

use serde::Serialize;

use crate::base::VersionLabel;
use crate::model::{DocId, Version, VersionId};
use crate::publish::route::{Page, Url};
use crate::publish::view::part::backlinks::Backlinks;
use crate::publish::view::part::changes::{ChangeSummary, SectionChanges};
use crate::publish::view::{Context, Ref};

/// A version, and what it changed.
#[derive(Serialize)]
pub struct VersionView {
    doc: Ref,
    version: Ref,
    /// The edition that the bare label stands for. `version` has it too.
    edition: Option<String>,
    /// The label that its text states, where that was out of order.
    slip: Option<VersionLabel>,
    /// Whether versions may be missing right before it.
    follows_gap: bool,
    /// Whether `withhold` keeps its text from the site.
    is_withheld: bool,
    commit: Option<String>,
    previous: Option<Ref>,
    next: Option<Ref>,
    /// The whole doc as it stood.
    text_url: Option<Url>,
    compare_url: Option<Url>,
    /// None for a stub, and for the oldest version at hand.
    summary: Option<ChangeSummary>,
    sections: Vec<SectionChanges>,
    /// The briefings that were written against it.
    briefings: Vec<Ref>,
    backlinks: Backlinks,
}

/// The frame that `compare.js` fills.
#[derive(Serialize)]
pub struct CompareView {
    doc: Ref,
}

impl VersionView {
    pub fn new(cx: Context, doc: DocId, label: &VersionLabel) -> Self {
        let history = &cx.wiki.corpus[doc].history;
        let index = history.find(label);
        let version = index.map(|index| &history[index]);
        let label = version.map_or(label, |version| &version.label);
        let changes = index.and_then(|index| history.changes_in(index));
        let known = |id: Option<VersionId>| id.map(|id| Ref::known_version(cx, doc, id));
        let briefings = cx
            .wiki
            .corpus
            .briefings_of(doc)
            .filter(|&file| cx.wiki.corpus.baseline_label(file).as_ref() == Some(label));
        Self {
            doc: Ref::doc(cx, doc),
            version: Ref::version(cx, doc, label),
            edition: version
                .and_then(Version::edition)
                .filter(|_| label.edition().is_none())
                .map(|edition| edition.as_str().to_owned()),
            slip: version.filter(|version| version.is_slip).and_then(|v| v.stated_label.clone()),
            follows_gap: version.is_some_and(|version| version.follows_gap),
            is_withheld: history.withheld_as(label).is_some(),
            commit: version.and_then(|version| version.commit.clone()),
            previous: known(index.and_then(VersionId::previous)),
            next: known(index.and_then(|index| history.version_after(index))),
            text_url: index.map(|_| cx.atlas.compare_url(doc, &[label], None)),
            compare_url: changes
                .map(|changes| cx.atlas.compare_url(doc, &[&changes.old, label], None)),
            summary: index.and_then(|index| ChangeSummary::of_version(cx, doc, index)),
            sections: changes.map_or_else(Vec::new, |all| SectionChanges::of_version(cx, doc, all)),
            briefings: briefings.map(|file| Ref::file(cx, file)).collect(),
            backlinks: Backlinks::new(cx, &Page::Version(doc, label.clone())),
        }
    }
}

impl CompareView {
    pub fn new(cx: Context, doc: DocId) -> Self {
        Self { doc: Ref::doc(cx, doc) }
    }
}
