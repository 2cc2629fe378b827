//! What a version changed. `comparison.js` draws the same markup for any other pair of versions.

use serde::Serialize;

use super::{Ref, Viewer};
use crate::base::{ArxivId, DisputeId};
use crate::model::{
    Comparison, DocId, Hunk, SectionChange, SectionDiff, SectionKey, VersionId, is_web_address,
};
use crate::parse::{Cited, Kind, Leaf, Reference, find_references};
use crate::publish::markup::{self, Decor, Href};
use crate::publish::route::Url;

#[derive(Serialize)]
pub struct ChangeSummary {
    /// Each leads to its part of the version's page.
    sections: Vec<ChangedSection>,
    papers_added: Vec<Name>,
    papers_removed: Vec<Name>,
    disputes_added: Vec<Name>,
    disputes_removed: Vec<Name>,
}

#[derive(Serialize)]
struct ChangedSection {
    section: Ref,
    change: SectionChange,
}

#[derive(Serialize)]
struct Name {
    text: String,
    /// None for one that nothing names today.
    url: Option<Url>,
}

#[derive(Serialize)]
pub struct SectionChanges {
    anchor: String,
    /// Named as it was then, and leading to where it is today.
    section: Ref,
    change: SectionChange,
    hunks: Vec<HunkView>,
}

/// One changed passage, or the changed rows of one table.
#[derive(Serialize)]
pub struct HunkView {
    edit: &'static str,
    html: String,
    is_table: bool,
    other_end: Option<String>,
    links_removed: Vec<String>,
    links_added: Vec<String>,
}

impl Viewer<'_> {
    pub(super) fn change_summary(&self, doc: DocId, version: VersionId) -> Option<ChangeSummary> {
        let changes = self.wiki.corpus[doc].history.changes_in(version)?;
        Some(self.summarise(doc, changes, |index| {
            self.atlas.change_url(doc, version, changes.sections[index].id)
        }))
    }

    /// `url` says where each of the comparison's sections is shown.
    pub(super) fn summarise(
        &self,
        doc: DocId,
        changes: &Comparison,
        url: impl Fn(usize) -> Url,
    ) -> ChangeSummary {
        let sections =
            changes.sections.iter().enumerate().filter(|(_, diff)| diff.heading().depth > 0);
        let section = |(index, diff): (usize, &SectionDiff)| ChangedSection {
            section: Ref::new(self.name_then(diff), url(index)),
            change: diff.change,
        };
        let paper = |id: &ArxivId| {
            let Ref { text, url, .. } = self.paper_ref(id);
            Name { text, url: self.wiki.papers.contains_key(id).then_some(url) }
        };
        let dispute = |id: &DisputeId| match self.wiki.disputes(doc).get(id) {
            Some(dispute) => Name {
                text: format!("{id} {}", dispute.title),
                url: Some(self.dispute_ref(doc, id).url),
            },
            None => Name { text: id.to_string(), url: None },
        };
        ChangeSummary {
            sections: sections.map(section).collect(),
            papers_added: changes.papers.added.iter().map(paper).collect(),
            papers_removed: changes.papers.removed.iter().map(paper).collect(),
            disputes_added: changes.disputes.added.iter().map(dispute).collect(),
            disputes_removed: changes.disputes.removed.iter().map(dispute).collect(),
        }
    }

    pub(super) fn section_changes(
        &self,
        doc: DocId,
        changes: &Comparison,
        anchor: impl Fn(usize) -> String,
    ) -> Vec<SectionChanges> {
        let section = |(index, diff): (usize, &SectionDiff)| SectionChanges {
            anchor: anchor(index),
            section: Ref::new(
                self.name_then(diff),
                self.atlas.section_url(doc, &SectionKey::Known(diff.id)),
            ),
            change: diff.change,
            hunks: self.hunks(changes, diff),
        };
        changes.sections.iter().enumerate().map(section).collect()
    }

    pub(super) fn hunks(&self, changes: &Comparison, diff: &SectionDiff) -> Vec<HunkView> {
        changes
            .hunks(diff)
            .chunk_by(|_, next| next.continues_table)
            .map(|hunks| self.hunk(hunks))
            .collect()
    }

    fn name_then(&self, diff: &SectionDiff) -> String {
        if diff.heading().depth == 0 {
            self.word("front").to_owned()
        } else {
            diff.heading().name()
        }
    }

    fn hunk(&self, hunks: &[Hunk]) -> HunkView {
        let first = &hunks[0];
        let mut html = String::new();
        first.header.into_iter().for_each(|header| self.push_leaf(&mut html, header, None));
        hunks.iter().for_each(|hunk| {
            self.push_leaf(&mut html, &hunk.leaf, hunk.leaf.is_row().then(|| hunk.edit.name()))
        });
        let links = |side: usize| {
            hunks.iter().flat_map(|hunk| &hunk.links[side]).map(|&url| url.to_owned()).collect()
        };
        let is_uniform = hunks.iter().all(|hunk| hunk.edit == first.edit);
        HunkView {
            edit: if is_uniform { first.edit.name() } else { "edited" },
            html,
            is_table: first.leaf.is_row(),
            other_end: first.other_end.filter(|_| is_uniform).map(|diff| self.name_then(diff)),
            links_removed: links(0),
            links_added: links(1),
        }
    }

    /// A heading or summary of the old text is no part of this page's own structure.
    fn push_leaf(&self, html: &mut String, leaf: &Leaf, class: Option<&str>) {
        let hrefs = find_references(leaf, "D")
            .into_iter()
            .filter_map(|found| self.timeless_href(found))
            .collect();
        if matches!(leaf.kind, Kind::Heading(_) | Kind::Summary) {
            markup::leaf(
                html,
                &Leaf { kind: Kind::Paragraph, ..leaf.clone() },
                &Decor { hrefs, class: Some("heading"), ..Decor::default() },
            );
        } else {
            markup::leaf(html, leaf, &Decor { hrefs, class, ..Decor::default() });
        }
    }

    /// Papers and web addresses mean the same in every version, so old text can link them.
    fn timeless_href(&self, Reference { range, cited }: Reference) -> Option<Href> {
        let paper_page = cited
            .paper()
            .filter(|id| self.wiki.papers.contains_key(id))
            .map(|id| self.paper_page(id));
        let (url, class, paper_page) = match cited {
            Cited::Url(url, _) if is_web_address(&url) => (url, "", paper_page),
            _ => (paper_page?.0, "paper", None),
        };
        Some(Href {
            shown: range.clone(),
            range,
            url,
            class,
            is_image: false,
            sizes: Vec::new(),
            paper_page,
        })
    }
}
