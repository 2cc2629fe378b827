//! `preview.html`, and the banner of a changed page.

use serde::Serialize;

use super::changes::{ChangeSummary, HunkView, SectionChanges};
use super::summary::ItemSummary;
use super::{Context, Ref};
use crate::base::{Diagnostic, VersionLabel};
use crate::model::{Comparison, DocId, FileId, FilingId, Review, SectionKey};
use crate::publish::route::Page;
use crate::source::SourcePath;

/// All that a change under review does.
#[derive(Serialize)]
pub struct PreviewView<'a> {
    docs: Vec<DocChanges<'a>>,
    files: Vec<ChangedFile>,
    removed: &'a [SourcePath],
    landed: Vec<ItemSummary>,
    problems: &'a [Diagnostic],
}

#[derive(Serialize)]
struct DocChanges<'a> {
    doc: Ref,
    old: &'a VersionLabel,
    new: &'a VersionLabel,
    summary: ChangeSummary,
    sections: Vec<SectionChanges>,
}

#[derive(Serialize)]
struct ChangedFile {
    file: Ref,
    is_new: bool,
}

/// What a preview shows above a page that the change touches.
#[derive(Serialize)]
pub struct Banner {
    /// The changes to this page's own text. Empty where only what it lists has changed.
    hunks: Vec<HunkView>,
}

impl<'r> PreviewView<'r> {
    pub fn new(cx: Context, review: &'r Review) -> Self {
        let doc = |(doc, comparison): &'r (DocId, Comparison)| {
            let anchor = |index: usize| format!("change-{}-{index}", doc.0);
            DocChanges {
                doc: Ref::doc(cx, *doc),
                old: &comparison.old,
                new: &comparison.new,
                summary: ChangeSummary::new(cx, *doc, comparison, |index| {
                    cx.atlas.url(&Page::Preview).at(&anchor(index))
                }),
                sections: SectionChanges::all(cx, *doc, comparison, anchor),
            }
        };
        let item = |filings: &[FilingId]| {
            let proposal = &cx.wiki[filings[0].proposal];
            ItemSummary::with_filings(cx, proposal, |filing| {
                filings.iter().any(|&id| cx.wiki[id].section == filing.section)
            })
        };
        Self {
            docs: review.docs.iter().map(doc).collect(),
            files: review
                .files
                .iter()
                .map(|(file, changes)| ChangedFile {
                    file: Ref::file(cx, *file),
                    is_new: changes.is_none(),
                })
                .collect(),
            removed: &review.removed,
            landed: review.landed.chunk_by(|a, b| a.proposal == b.proposal).map(item).collect(),
            problems: &review.problems,
        }
    }
}

impl Banner {
    pub fn new(cx: Context, review: &Review, page: &Page) -> Self {
        let of_docs = review.docs.iter().flat_map(|(doc, comparison)| {
            let is_here = move |id| {
                cx.atlas.path(&Page::Section(
                    *doc,
                    cx.wiki.sections(*doc)[&SectionKey::Known(id)].host.clone(),
                )) == cx.atlas.path(page)
            };
            comparison
                .sections
                .iter()
                .filter(move |diff| is_here(diff.id))
                .map(move |diff| (comparison, diff))
        });
        let is_this_file = |(file, _): &&(FileId, _)| *page == Page::File(*file);
        let of_file =
            review.files.iter().filter(is_this_file).flat_map(|(_, comparison)| comparison);
        let of_file = of_file
            .flat_map(|comparison| comparison.sections.iter().map(move |diff| (comparison, diff)));
        Self {
            hunks: of_docs
                .chain(of_file)
                .flat_map(|(comparison, diff)| HunkView::all(cx, comparison, diff))
                .collect(),
        }
    }
}
