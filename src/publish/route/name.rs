//! File names that work on every disk and host, case-blind ones included.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use super::SitePath;
use crate::model::{Corpus, FileId, FileRole};
use crate::parse::{Heading, slug};
use crate::publish::browse::Folders;

/// Leaves room for a suffix within the 255 bytes that disks allow.
const MAX_NAME_BYTES: usize = 200;

/// The names that are taken, in lower case, each with the number of times that it was asked for.
#[derive(Default)]
pub struct Names(FxHashMap<String, usize>);

impl Names {
    fn ask(&mut self, name: &str) -> usize {
        *self.0.entry(name.to_lowercase()).and_modify(|times| *times += 1).or_insert(1)
    }

    /// `name`, or else `name_2`, which no section number spells.
    pub fn numbered(&mut self, name: String) -> String {
        let mut candidate = name.clone();
        let mut times = self.ask(&name);
        while times > 1 {
            candidate = format!("{name}_{times}");
            times = if self.ask(&candidate) == 1 { 1 } else { self.ask(&name) };
        }
        candidate
    }
}

pub fn of_section(heading: &Heading) -> String {
    if let Some(number) = &heading.number {
        return number.slug();
    }
    let words = slug(&heading.title.nfc().collect::<String>());
    let words: Vec<_> = words.split('-').filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "section".to_owned() } else { portable(&words.join("-")) }
}

/// A page keeps its source's whole path, so that adding a file of the same name never moves it.
/// Also gives the names that are then taken.
pub fn files(corpus: &Corpus) -> (FxHashMap<FileId, SitePath>, Names) {
    let mut names = Names::default();
    names.ask("briefings/index");
    names.ask("notes/index");
    let mut files: Vec<_> = corpus.files().collect();
    // Of `kv.md`, `KV.md` and `kv.txt`, the plainest keeps the plain name.
    files.sort_by_key(|(_, file)| {
        (
            !file.article.path.name().ends_with(".md"),
            file.article.path.as_str().contains(char::is_uppercase),
        )
    });
    let paths = files.into_iter().filter_map(|(id, file)| {
        let source = &file.article.path;
        let top = match file.role {
            FileRole::Doc(..) => return None,
            FileRole::Briefing(..) => "briefings",
            FileRole::Note(_) => "notes",
        };
        let parts =
            source.folder().split('/').filter(|part| !part.is_empty()).chain([source.stem()]);
        let mut name = format!("{top}/{}", parts.map(portable).collect::<Vec<_>>().join("/"));
        if names.ask(&name) > 1 {
            name =
                names.numbered(format!("{name}-{:06x}", xxh3_64(source.as_str().as_bytes()) >> 40));
        }
        Some((id, SitePath(name + ".html")))
    });
    (paths.collect(), names)
}

/// A folder's page is its `index.html`. Where a note has that path, the folder's moves aside.
pub fn folders(folders: &Folders, names: &mut Names) -> FxHashMap<String, SitePath> {
    let path = |folder: &str| {
        let parts: Vec<_> = folder.split('/').map(portable).collect();
        let name = names.numbered(format!("notes/{}/index", parts.join("/")));
        (folder.to_owned(), SitePath(name + ".html"))
    };
    folders.paths().map(path).collect()
}

/// Replaces what Windows forbids in a name, and what hosts mishandle even when it is escaped.
pub fn portable(name: &str) -> String {
    let name: String = name
        .nfc()
        .map(|c| if c.is_control() || "<>:\"\\|?*#%".contains(c) { '-' } else { c })
        .collect();
    let name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].trim_matches([' ', '.']);
    if name.is_empty() { "-".to_owned() } else { name.to_owned() }
}
