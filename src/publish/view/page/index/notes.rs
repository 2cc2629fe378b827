//! The notes and briefings of a folder, with those of the folders below it.
//! The root's table is the index of notes.

use std::cmp::Reverse;

use super::papers::in_doc;
use crate::base::distinct;
use crate::model::{FileId, Target};
use crate::publish::browse::{moment, tags};
use crate::publish::view::part::table::{CellEntry, Table, day};
use crate::publish::view::{Context, Ref};

/// The note's own page lists the rest.
const ITEMS_PER_NOTE: usize = 4;

/// Newest first, then the undated.
pub fn notes(cx: Context, folder: &str) -> Table {
    let row = |&id: &FileId| {
        let article = &cx.wiki.corpus[id].article;
        let path = &article.path;
        let subfolder = path.folder()[folder.len()..].trim_start_matches('/');
        let subfolder = (!subfolder.is_empty() && cx.wiki.corpus[id].briefing().is_none())
            .then(|| Ref::new(subfolder, cx.atlas.folder_url(path.folder())));
        let mut title = vec![Ref::file(cx, id).into(), CellEntry::styled("path", path.name())];
        title.extend(
            cx.wiki.corpus[id]
                .briefing()
                .map(|_| CellEntry::styled("badge", cx.word("kind_briefing"))),
        );
        [
            day(article.date),
            title,
            subfolder.into_iter().map(CellEntry::from).collect(),
            tags(&article.tree).into_iter().map(|tag| CellEntry::styled("badge", tag)).collect(),
            items_fed(cx, id),
            cx.wiki.corpus[id].card().map(|card| in_doc(cx, &card.paper)).unwrap_or_default(),
        ]
    };
    let columns = [
        ("date", "tight", false),
        ("title", "", false),
        ("folder", "minor", true),
        ("tags", "minor", true),
        ("items_fed", "stacked", false),
        ("in_doc", "tight", true),
    ];
    let folder = &cx.atlas.folders[folder];
    let mut files = [folder.notes.as_slice(), &folder.briefings].concat();
    if !folder.briefings.is_empty() {
        files.sort_by_cached_key(|&id| Reverse(moment(&cx.wiki.corpus[id].article)));
    }
    Table::new(columns, files.iter().map(row)).without_empty_columns()
}

/// The items that cite a note, newest first.
fn items_fed(cx: Context, note: FileId) -> Vec<CellEntry> {
    let (corpus, links) = (&cx.wiki.corpus, &cx.wiki.links);
    let citing = links.mentions(&Target::File(note, None)).iter().filter_map(|mention| {
        let item = corpus[mention.file].item_at(links.of(mention).passage)?;
        Some((mention.file, item.passages.start, item.title_or_label()))
    });
    let mut items = distinct(citing);
    items.sort_by_key(|&(file, heading, _)| (Reverse(corpus[file].article.date), file, heading));
    let mut entries: Vec<CellEntry> = Vec::new();
    for &(file, heading, title) in items.iter().take(ITEMS_PER_NOTE) {
        entries.push(
            Ref::new(corpus.words.filler.strip(title), cx.atlas.passage_url(file, heading)).into(),
        );
    }
    if items.len() > ITEMS_PER_NOTE {
        entries.push(Ref::new("…", cx.atlas.file_url(note)).into());
    }
    entries
}
