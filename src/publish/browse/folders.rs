//! The folders that hold notes, as a tree to browse.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveTime;

use crate::base::{Date, find_date};
use crate::model::{Corpus, FileId};
use crate::parse::Article;

/// Every folder with a note in it or below it, by its path. The site's root has the empty path.
pub struct Folders(BTreeMap<String, Folder>);

/// One folder of notes.
#[derive(Default)]
pub struct Folder {
    /// The notes in it and below it: newest first, then the undated by path.
    pub notes: Vec<FileId>,
    /// The briefings in it and below it. The root has none, since they have an index of their own.
    pub briefings: Vec<FileId>,
    /// The paths of the folders directly in it.
    pub subfolders: BTreeSet<String>,
    /// Its `README` or `index`.
    pub readme: Option<FileId>,
}

impl Folders {
    pub const ROOT: &str = "";

    pub fn new(corpus: &Corpus) -> Self {
        let mut notes: Vec<_> = corpus.notes().collect();
        notes.sort_by_cached_key(|&(id, note)| {
            Reverse(moment(&note.article).map(|moment| (moment, id)))
        });
        let mut folders = BTreeMap::from([(Self::ROOT.to_owned(), Folder::default())]);
        for (id, note) in notes {
            let path = &note.article.path;
            let mut below: Option<&str> = None;
            for above in Self::trail(path.folder()).into_iter().rev() {
                let folder = folders.entry(above.to_owned()).or_default();
                folder.notes.push(id);
                match below.replace(above) {
                    Some(subfolder) => _ = folder.subfolders.insert(subfolder.to_owned()),
                    None if path.stem().eq_ignore_ascii_case("readme") => folder.readme = Some(id),
                    None if path.stem() == "index" => _ = folder.readme.get_or_insert(id),
                    None => {}
                }
            }
        }
        for (id, ..) in corpus.briefings() {
            for above in &Self::trail(corpus[id].article.path.folder())[1..] {
                folders.get_mut(*above).into_iter().for_each(|folder| folder.briefings.push(id));
            }
        }
        Self(folders)
    }

    /// The way down to a folder: `a/b` gives the root, `a` and `a/b`.
    pub fn trail(path: &str) -> Vec<&str> {
        let above = path.match_indices('/').map(|(end, _)| &path[..end]);
        [Self::ROOT].into_iter().chain(above).chain((path != Self::ROOT).then_some(path)).collect()
    }

    /// All but the root, by path.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|path| *path != Self::ROOT)
    }

    /// The root, then each further folder that holds all the notes, such as `content/notes`.
    pub fn trunk(&self) -> impl Iterator<Item = &Folder> {
        std::iter::successors(Some(&self[Self::ROOT]), |folder| {
            let first = &self[folder.subfolders.first()?.as_str()];
            (first.notes.len() == folder.notes.len()).then_some(first)
        })
    }

    /// The README that speaks for all the notes.
    pub fn readme(&self) -> Option<FileId> {
        self.trunk().find_map(|folder| folder.readme)
    }
}

impl std::ops::Index<&str> for Folders {
    type Output = Folder;

    fn index(&self, path: &str) -> &Folder {
        &self.0[path]
    }
}

/// A file's day, and the time of day that its name gives: `2026-09-28T1150-jay.md`, `09-05_kv.md`.
pub fn moment(article: &Article) -> Option<(Date, Option<NaiveTime>)> {
    let stem = article.path.stem();
    let after_date = &stem[find_date(stem).map_or(0, |(_, date)| date.end)..];
    let starts_number =
        |&(at, _): &(usize, &str)| !after_date[..at].ends_with(|c: char| c.is_ascii_digit());
    let time = |(at, _)| {
        let read = |format| NaiveTime::parse_and_remainder(&after_date[at..], format).ok();
        let (time, rest) =
            ["%H:%M:%S", "%H%M%S", "%H:%M", "%H-%M", "%H%M"].into_iter().find_map(read)?;
        let is_whole = after_date.len() - at - rest.len() >= 4
            && !rest.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        is_whole.then_some(time)
    };
    let mut numbers = after_date.match_indices(|c: char| c.is_ascii_digit()).filter(starts_number);
    Some((article.date?, numbers.find_map(time)))
}

/// Whether a folder's name is only a date, or a part of one: `2026`, `09-28`, `2026年9月`.
pub fn is_named_by_date(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_digit() || "-._ 年月日".contains(c))
}
