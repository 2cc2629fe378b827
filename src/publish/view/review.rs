//! `preview.html`, the banner of a changed page, and the health page.

use serde::Serialize;

use super::changes::{ChangeSummary, HunkView, SectionChanges};
use super::summary::ItemSummary;
use super::{Ref, Viewer};
use crate::base::{Diagnostic, VersionLabel};
use crate::model::{Comparison, DocId, FileId, FilingId, Finding, Review, SectionKey};
use crate::publish::route::{Page, Url};
use crate::source::SourcePath;

/// `livingwiki check` lists the rest.
const FINDINGS_SHOWN: usize = 500;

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

#[derive(Serialize)]
pub struct Banner {
    /// The changes to this page's own text. Empty where only what it lists has changed.
    hunks: Vec<HunkView>,
}

#[derive(Serialize)]
pub struct HealthView<'a> {
    findings: Vec<FindingView<'a>>,
    unlisted: usize,
}

#[derive(Serialize)]
struct FindingView<'a> {
    #[serde(flatten)]
    diagnostic: &'a Diagnostic,
    url: Option<Url>,
}

impl Viewer<'_> {
    pub fn preview<'r>(&self, review: &'r Review) -> PreviewView<'r> {
        let doc = |(doc, comparison): &'r (DocId, Comparison)| {
            let anchor = |index: usize| format!("change-{}-{index}", doc.0);
            DocChanges {
                doc: self.doc_ref(*doc),
                old: &comparison.old,
                new: &comparison.new,
                summary: self.summarise(*doc, comparison, |index| {
                    self.atlas.url(&Page::Preview).at(&anchor(index))
                }),
                sections: self.section_changes(*doc, comparison, anchor),
            }
        };
        let item = |filings: &[FilingId]| {
            let proposal = &self.wiki[filings[0].proposal];
            self.item_with(proposal, |filing| {
                filings.iter().any(|&id| self.wiki[id].section == filing.section)
            })
        };
        PreviewView {
            docs: review.docs.iter().map(doc).collect(),
            files: review
                .files
                .iter()
                .map(|(file, changes)| ChangedFile {
                    file: self.file_ref(*file),
                    is_new: changes.is_none(),
                })
                .collect(),
            removed: &review.removed,
            landed: review.landed.chunk_by(|a, b| a.proposal == b.proposal).map(item).collect(),
            problems: &review.problems,
        }
    }

    pub fn banner(&self, review: &Review, page: &Page) -> Banner {
        let of_docs = review.docs.iter().flat_map(|(doc, comparison)| {
            let is_here = move |id| {
                self.atlas.path(&Page::Section(
                    *doc,
                    self.wiki.sections(*doc)[&SectionKey::Known(id)].host.clone(),
                )) == self.atlas.path(page)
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
        Banner {
            hunks: of_docs
                .chain(of_file)
                .flat_map(|(comparison, diff)| self.hunks(comparison, diff))
                .collect(),
        }
    }

    pub fn health<'f>(&self, findings: &'f [Finding]) -> HealthView<'f> {
        let view = |finding: &'f Finding| FindingView {
            diagnostic: &finding.diagnostic,
            url: finding.passage.map(|(file, passage)| self.atlas.passage_url(file, passage)),
        };
        HealthView {
            findings: findings.iter().take(FINDINGS_SHOWN).map(view).collect(),
            unlisted: findings.len().saturating_sub(FINDINGS_SHOWN),
        }
    }
}
