//! Files that are read one after another: a doc's briefings, and the dated notes of a folder.
//!
//! Folders that are named by date only subdivide a series, so `daily/2026-09-28/b.md` is followed
//! by `daily/2026-09-29/a.md`.

use rustc_hash::FxHashMap;

use super::folders::{is_named_by_date, moment};
use crate::model::{Corpus, DocId, File, FileId, FileRole};

/// The neighbours of every file that has any.
pub struct Series(FxHashMap<FileId, Neighbours>);

/// The files before and after one, by day, time and path.
#[derive(Clone, Copy, Default)]
pub struct Neighbours {
    pub previous: Option<FileId>,
    pub next: Option<FileId>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SeriesKey<'a> {
    Briefings(DocId),
    /// The names in the folder's path, without those that are dates.
    Notes(Vec<&'a str>),
}

impl Series {
    pub fn new(corpus: &Corpus) -> Self {
        let mut files: Vec<_> = corpus
            .files()
            .filter_map(|(id, file)| Some((SeriesKey::of(file)?, moment(&file.article)?, id)))
            .collect();
        files.sort();
        let mut neighbours: FxHashMap<_, Neighbours> = FxHashMap::default();
        for ((key, _, earlier), (next_key, _, later)) in files.iter().zip(files.iter().skip(1)) {
            if key == next_key {
                neighbours.entry(*earlier).or_default().next = Some(*later);
                neighbours.entry(*later).or_default().previous = Some(*earlier);
            }
        }
        Self(neighbours)
    }

    pub fn around(&self, file: FileId) -> Neighbours {
        self.0.get(&file).copied().unwrap_or_default()
    }
}

impl<'a> SeriesKey<'a> {
    fn of(file: &'a File) -> Option<Self> {
        match file.role {
            FileRole::Doc(..) => None,
            FileRole::Briefing(doc, _) => Some(Self::Briefings(doc)),
            FileRole::Note(_) => {
                let names = file.article.path.folder().split('/');
                Some(Self::Notes(names.filter(|name| !is_named_by_date(name)).collect()))
            }
        }
    }
}
