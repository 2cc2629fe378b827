//! A version's page, and the compare page.

use serde::Serialize;

use super::backlinks::Backlinks;
use super::changes::{ChangeSummary, SectionChanges};
use super::{Ref, Viewer};
use crate::base::VersionLabel;
use crate::model::{DocId, VersionId};
use crate::publish::route::{Page, Url};

#[derive(Serialize)]
pub struct VersionView {
    doc: Ref,
    version: Ref,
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

#[derive(Serialize)]
pub struct CompareView {
    doc: Ref,
}

impl Viewer<'_> {
    pub fn version(&self, doc: DocId, label: &VersionLabel) -> VersionView {
        let history = &self.wiki.corpus[doc].history;
        let index = history.find(label);
        let changes = index.and_then(|index| history.changes_in(index));
        let known = |id: Option<VersionId>| id.map(|id| self.known_version_ref(doc, id));
        let briefings = self.wiki.corpus.briefings().into_iter();
        let briefings = briefings
            .filter(|&(_, own, outline)| own == doc && outline.baseline.as_ref() == Some(label));
        VersionView {
            doc: self.doc_ref(doc),
            version: self.version_ref(doc, label),
            commit: index.and_then(|index| history[index].commit.clone()),
            previous: known(index.and_then(VersionId::previous)),
            next: known(index.and_then(|index| history.version_after(index))),
            text_url: index.map(|_| self.atlas.compare_url(doc, &[label], None)),
            compare_url: changes
                .map(|changes| self.atlas.compare_url(doc, &[&changes.old, label], None)),
            summary: index.and_then(|index| self.change_summary(doc, index)),
            sections: changes
                .map(|changes| {
                    self.section_changes(doc, changes, |index| {
                        self.atlas.change_anchor(doc, changes.sections[index].id)
                    })
                })
                .unwrap_or_default(),
            briefings: briefings.map(|(file, _, _)| self.file_ref(file)).collect(),
            backlinks: self.backlinks(&Page::Version(doc, label.clone())),
        }
    }

    pub fn compare(&self, doc: DocId) -> CompareView {
        CompareView { doc: self.doc_ref(doc) }
    }
}
