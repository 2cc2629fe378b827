//! What a version changed. `comparison.js` draws the same markup for any other pair of versions.

use serde::Serialize;

use super::href::paper_page;
use crate::base::{ArxivId, DisputeId};
use crate::model::{
    Comparison, DocId, Hunk, SectionChange, SectionDiff, SectionKey, VersionId, append,
    is_web_address,
};
use crate::parse::{Cited, Kind, Leaf, Mark, Reference, Style, find_references};
use crate::publish::markup::{self, Decor, Href};
use crate::publish::route::Url;
use crate::publish::view::{Context, Ref};

/// The most unchanged text that a version's page holds behind one fold.
const LONGEST_FOLD_CHARS: usize = 1000;

/// A comparison in short: its sections, and the papers and disputes that came and went.
#[derive(Serialize)]
pub struct ChangeSummary {
    /// Each leads to its part of the version's page.
    sections: Vec<ChangedSection>,
    papers_added: Vec<Name>,
    papers_removed: Vec<Name>,
    disputes_added: Vec<Name>,
    disputes_closed: Vec<Name>,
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
    /// Whether it only changed places within its section.
    is_reordered: bool,
    links_removed: Vec<String>,
    links_added: Vec<String>,
    formats_removed: Vec<String>,
    formats_added: Vec<String>,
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
            disputes_closed: changes.disputes.closed.iter().map(dispute).collect(),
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
        let section = |(index, diff): (usize, &SectionDiff)| {
            Self::new(cx, doc, diff, anchor(index), HunkView::all(cx, changes, diff))
        };
        changes.sections.iter().enumerate().map(section).collect()
    }

    /// What a version changed. Long unchanged text is left to the compare page, or else a growing
    /// paragraph would be written out again for every version.
    pub fn of_version(cx: Context, doc: DocId, changes: &Comparison) -> Vec<Self> {
        let section = |diff: &SectionDiff| {
            let in_full = cx.atlas.compare_url(doc, &[&changes.old, &changes.new], Some(diff.id));
            let hunks = HunkView::shortened(cx, changes, diff, Some(&cx.relative(&in_full)));
            Self::new(cx, doc, diff, cx.atlas.change_anchor(doc, diff.id), hunks)
        };
        changes.sections.iter().map(section).collect()
    }

    fn new(
        cx: Context,
        doc: DocId,
        diff: &SectionDiff,
        anchor: String,
        hunks: Vec<HunkView>,
    ) -> Self {
        Self {
            anchor,
            section: Ref::new(
                name_then(cx, diff),
                cx.atlas.section_url(doc, &SectionKey::Known(diff.id)),
            ),
            change: diff.change,
            hunks,
        }
    }
}

impl HunkView {
    pub fn all(cx: Context, changes: &Comparison, diff: &SectionDiff) -> Vec<Self> {
        Self::shortened(cx, changes, diff, None)
    }

    /// With `in_full`, each long fold gives way to a link there.
    fn shortened(
        cx: Context,
        changes: &Comparison,
        diff: &SectionDiff,
        in_full: Option<&str>,
    ) -> Vec<Self> {
        changes
            .hunks(diff)
            .chunk_by(|_, next| next.continues_table)
            .map(|hunks| Self::new(cx, diff, hunks, in_full))
            .collect()
    }

    fn new(cx: Context, diff: &SectionDiff, hunks: &[Hunk], in_full: Option<&str>) -> Self {
        let first = &hunks[0];
        let mut html = String::new();
        if let Some(header) = first.header {
            push_leaf(cx, &mut html, header, Decor::default());
        }
        for hunk in hunks {
            let (leaf, hrefs) = match in_full {
                Some(url) => without_long_folds(cx, &hunk.leaf, url),
                None => (hunk.leaf.clone(), Vec::new()),
            };
            let class = leaf.is_row().then(|| hunk.edit.name());
            push_leaf(cx, &mut html, &leaf, Decor { hrefs, class, ..Decor::default() });
        }
        let links =
            |side: usize| hunks.iter().flat_map(|hunk| &hunk.links[side]).cloned().collect();
        let formats = |side: usize| {
            let described = hunks.iter().flat_map(|hunk| &hunk.formats[side]).map(|format| {
                format!("{} {}", cx.word(&format!("format_{}", format.name)), format.detail)
            });
            described.map(|text| text.trim_end().to_owned()).collect()
        };
        let is_uniform = hunks.iter().all(|hunk| hunk.edit == first.edit);
        Self {
            edit: if is_uniform { first.edit.name() } else { "edited" },
            html,
            is_table: first.leaf.is_row(),
            other_end: first.other_end.filter(|_| is_uniform).map(|diff| name_then(cx, diff)),
            is_reordered: is_uniform && first.other_end.is_some_and(|other| other.id == diff.id),
            links_removed: links(0),
            links_added: links(1),
            formats_removed: formats(0),
            formats_added: formats(1),
        }
    }
}

fn name_then(cx: Context, diff: &SectionDiff) -> String {
    if diff.heading().depth == 0 { cx.word("front").to_owned() } else { diff.heading().name() }
}

/// The leaf with a link to `url` in place of each long fold, and those links.
fn without_long_folds(cx: Context, leaf: &Leaf, url: &str) -> (Leaf, Vec<Href>) {
    let (mut short, mut links, mut copied) = (Leaf::plain(leaf.kind.clone(), ""), Vec::new(), 0);
    for Mark { range, .. } in leaf.marks.iter().filter(|mark| mark.style == Style::Class("fold")) {
        let count = leaf.text[range.clone()].chars().count();
        if count > LONGEST_FOLD_CHARS {
            append(&mut short, &leaf.slice(Kind::Paragraph, copied..range.start));
            let start = short.text.len();
            short.text.push_str(&cx.words.say("left_out", &[("count", &count)]));
            links.push(Href::new(start..short.text.len(), url.to_owned(), "left-out"));
            copied = range.end;
        }
    }
    append(&mut short, &leaf.slice(Kind::Paragraph, copied..leaf.text.len()));
    (short, links)
}

/// A heading or summary of the old text is no part of this page's own structure.
fn push_leaf(cx: Context, html: &mut String, leaf: &Leaf, mut decor: Decor) {
    let references = find_references(leaf, &cx.wiki.corpus.words);
    decor.hrefs.extend(references.into_iter().filter_map(|found| timeless_href(cx, found)));
    if matches!(leaf.kind, Kind::Heading(_) | Kind::Summary) {
        let paragraph = Leaf { kind: Kind::Paragraph, ..leaf.clone() };
        markup::leaf(html, &paragraph, &Decor { class: Some("heading"), ..decor });
    } else {
        markup::leaf(html, leaf, &decor);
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
    Some(Href { paper_page, ..Href::new(range, url, class) })
}
