//! What a version changed. `comparison.js` draws the same markup for any other pair of versions.

use serde::Serialize;

use super::href::paper_page;
use super::{Context, Ref};
use crate::base::{ArxivId, DisputeId};
use crate::model::{
    Comparison, DocId, Hunk, SectionChange, SectionDiff, SectionKey, VersionId, is_web_address,
};
use crate::parse::{Cited, Kind, Leaf, Reference, find_references};
use crate::publish::markup::{self, Decor, Href};
use crate::publish::route::Url;

/// A comparison in short: its sections, and the papers and disputes that came and went.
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

/// The marked changes to one section.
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

impl ChangeSummary {
    pub fn of_version(cx: Context, doc: DocId, version: VersionId) -> Option<Self> {
        let changes = cx.wiki.corpus[doc].history.changes_in(version)?;
        Some(Self::new(cx, doc, changes, |index| {
            cx.atlas.change_url(doc, version, changes.sections[index].id)
        }))
    }

    /// `url` says where each of the comparison's sections is shown.
    pub fn new(cx: Context, doc: DocId, changes: &Comparison, url: impl Fn(usize) -> Url) -> Self {
        let sections =
            changes.sections.iter().enumerate().filter(|(_, diff)| diff.heading().depth > 0);
        let section = |(index, diff): (usize, &SectionDiff)| ChangedSection {
            section: Ref::new(name_then(cx, diff), url(index)),
            change: diff.change,
        };
        let paper = |id: &ArxivId| {
            let Ref { text, url, .. } = Ref::paper(cx, id);
            Name { text, url: cx.wiki.papers.contains_key(id).then_some(url) }
        };
        let dispute = |id: &DisputeId| match cx.wiki.disputes(doc).get(id) {
            Some(dispute) => Name {
                text: format!("{id} {}", dispute.title),
                url: Some(Ref::dispute(cx, doc, id).url),
            },
            None => Name { text: id.to_string(), url: None },
        };
        Self {
            sections: sections.map(section).collect(),
            papers_added: changes.papers.added.iter().map(paper).collect(),
            papers_removed: changes.papers.removed.iter().map(paper).collect(),
            disputes_added: changes.disputes.added.iter().map(dispute).collect(),
            disputes_removed: changes.disputes.removed.iter().map(dispute).collect(),
        }
    }
}

impl SectionChanges {
    pub fn all(
        cx: Context,
        doc: DocId,
        changes: &Comparison,
        anchor: impl Fn(usize) -> String,
    ) -> Vec<Self> {
        let section = |(index, diff): (usize, &SectionDiff)| Self {
            anchor: anchor(index),
            section: Ref::new(
                name_then(cx, diff),
                cx.atlas.section_url(doc, &SectionKey::Known(diff.id)),
            ),
            change: diff.change,
            hunks: HunkView::all(cx, changes, diff),
        };
        changes.sections.iter().enumerate().map(section).collect()
    }
}

impl HunkView {
    pub fn all(cx: Context, changes: &Comparison, diff: &SectionDiff) -> Vec<Self> {
        changes
            .hunks(diff)
            .chunk_by(|_, next| next.continues_table)
            .map(|hunks| Self::new(cx, hunks))
            .collect()
    }

    fn new(cx: Context, hunks: &[Hunk]) -> Self {
        let first = &hunks[0];
        let mut html = String::new();
        first.header.into_iter().for_each(|header| push_leaf(cx, &mut html, header, None));
        hunks.iter().for_each(|hunk| {
            push_leaf(cx, &mut html, &hunk.leaf, hunk.leaf.is_row().then(|| hunk.edit.name()))
        });
        let links = |side: usize| {
            hunks.iter().flat_map(|hunk| &hunk.links[side]).map(|&url| url.to_owned()).collect()
        };
        let is_uniform = hunks.iter().all(|hunk| hunk.edit == first.edit);
        Self {
            edit: if is_uniform { first.edit.name() } else { "edited" },
            html,
            is_table: first.leaf.is_row(),
            other_end: first.other_end.filter(|_| is_uniform).map(|diff| name_then(cx, diff)),
            links_removed: links(0),
            links_added: links(1),
        }
    }
}

fn name_then(cx: Context, diff: &SectionDiff) -> String {
    if diff.heading().depth == 0 { cx.word("front").to_owned() } else { diff.heading().name() }
}

/// A heading or summary of the old text is no part of this page's own structure.
fn push_leaf(cx: Context, html: &mut String, leaf: &Leaf, class: Option<&str>) {
    let hrefs = find_references(leaf, &cx.wiki.corpus.words)
        .into_iter()
        .filter_map(|found| timeless_href(cx, found))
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
fn timeless_href(cx: Context, Reference { range, cited }: Reference) -> Option<Href> {
    let paper_page =
        cited.paper().filter(|id| cx.wiki.papers.contains_key(id)).map(|id| paper_page(cx, id));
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
