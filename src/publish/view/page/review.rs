//! `preview.html`, and the banner of a changed page.

use serde::Serialize;

use crate::base::{Diagnostic, VersionLabel};
use crate::model::{AssetChange, AssetFile, Comparison, DocId, FilingId, Review, SectionKey};
use crate::publish::route::{Page, SitePath, Url};
use crate::publish::view::part::changes::{ChangeSummary, HunkView, SectionChanges};
use crate::publish::view::part::summary::ItemSummary;
use crate::publish::view::{Context, Ref};
use crate::source::SourcePath;

/// All that a change under review does.
#[derive(Serialize)]
pub struct PreviewView<'a> {
    docs: Vec<DocChanges<'a>>,
    files: Vec<ChangedFile>,
    removed: &'a [SourcePath],
    landed: Vec<ItemSummary>,
    other_verdicts: Vec<ItemSummary>,
    problems: &'a [Diagnostic],
    assets: Vec<ChangedAsset>,
    settings: &'a [SourcePath],
    left_out: usize,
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
    hunks: Vec<HunkView>,
}

/// An image, an attachment or a file of `static/`, old beside new.
#[derive(Serialize)]
struct ChangedAsset {
    path: SourcePath,
    change: &'static str,
    is_image: bool,
    sides: Vec<AssetSide>,
}

#[derive(Serialize)]
struct AssetSide {
    /// The key of the word for "before" or "after".
    word: &'static str,
    size: String,
    /// An inline SVG has a `data_url` instead.
    url: Option<Url>,
    data_url: Option<String>,
}

/// What a preview shows above a page that the change touches.
#[derive(Serialize)]
pub struct Banner {
    /// The changes to this page's own text. Empty where only what it lists has changed.
    hunks: Vec<HunkView>,
    /// The assets that it shows or links, and that are replaced.
    assets: Vec<ChangedAsset>,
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
        let by_item = |filings: &[FilingId]| {
            filings.chunk_by(|a, b| a.proposal == b.proposal).map(item).collect()
        };
        Self {
            docs: review.docs.iter().map(doc).collect(),
            files: review
                .files
                .iter()
                .map(|(file, changes)| ChangedFile {
                    file: Ref::file(cx, *file),
                    is_new: changes.is_none(),
                    hunks: changes.iter().flat_map(|changes| all_hunks(cx, changes)).collect(),
                })
                .collect(),
            removed: &review.removed,
            landed: by_item(&review.landed),
            other_verdicts: by_item(&review.other_verdicts),
            problems: &review.problems,
            assets: review.assets.iter().map(|asset| ChangedAsset::new(cx, asset)).collect(),
            settings: &review.settings,
            left_out: review.left_out,
        }
    }
}

impl Banner {
    pub fn new(cx: Context, review: &Review, page: &Page) -> Self {
        let of_docs = review.docs.iter().flat_map(|(doc, comparison)| {
            let is_here = move |id| {
                let host = cx.wiki.sections(*doc)[&SectionKey::Known(id)].host.clone();
                cx.atlas.path(&Page::Section(*doc, host)) == cx.atlas.path(page.first())
            };
            comparison
                .sections
                .iter()
                .filter(move |diff| is_here(diff.id))
                .map(move |diff| (comparison, diff))
        });
        let mut hunks: Vec<_> =
            of_docs.flat_map(|(comparison, diff)| HunkView::all(cx, comparison, diff)).collect();
        let of_file = review.files.iter().find(|(file, _)| *page == Page::File(*file));
        if let Some((_, Some(comparison))) = of_file {
            hunks.extend(all_hunks(cx, comparison));
        }
        let path = cx.atlas.path(page);
        let is_replaced_here = |asset: &&AssetChange| {
            let mut pages = asset.shown_in.iter().map(|&(file, at)| cx.atlas.page_of(file, at));
            asset.old.is_some() && pages.any(|page| cx.atlas.path(&page) == path)
        };
        let assets = review
            .assets
            .iter()
            .filter(is_replaced_here)
            .map(|asset| ChangedAsset::new(cx, asset))
            .collect();
        Self { hunks, assets }
    }
}

impl ChangedAsset {
    fn new(cx: Context, change: &AssetChange) -> Self {
        let side = |word, file: &AssetFile, copy: SitePath| AssetSide {
            word,
            size: match file.size {
                size @ ..10_000 => format!("{size} B"),
                size => format!("{} kB", size / 1000),
            },
            url: file.is_copied.then(|| copy.url()),
            data_url: file.data_url.clone(),
        };
        let path = &change.path;
        let old =
            change.old.iter().map(|file| side("asset_old", file, SitePath::old_copy_of(path)));
        let new = change.new.iter().map(|file| side("asset_new", file, cx.atlas.copy_of(path)));
        Self {
            path: path.clone(),
            change: change.name(),
            is_image: path.is_image(),
            sides: old.chain(new).collect(),
        }
    }
}

fn all_hunks(cx: Context, comparison: &Comparison) -> Vec<HunkView> {
    comparison.sections.iter().flat_map(|diff| HunkView::all(cx, comparison, diff)).collect()
}
