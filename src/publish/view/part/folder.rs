//! Where a folder of notes stands among the others.

use serde::Serialize;

use crate::publish::browse::{Folders, is_named_by_date};
use crate::publish::view::{Context, Ref};

/// A folder's table still leads to the others, from each note that they hold.
const SUBFOLDERS_SHOWN: usize = 200;

/// More subfolders than this start folded, so that the notes stay in sight.
const SUBFOLDERS_UNFOLDED: usize = 16;

/// What a folder's page shows above its table of notes.
#[derive(Serialize)]
pub struct FolderView {
    /// The folders above it, outermost first.
    trail: Vec<Ref>,
    readme: Option<Ref>,
    subfolders: Vec<Subfolder>,
    is_folded: bool,
}

#[derive(Serialize)]
struct Subfolder {
    folder: Ref,
    notes: usize,
}

impl FolderView {
    pub fn new(cx: Context, path: &str) -> Self {
        let folders = &cx.atlas.folders;
        let mut subfolders: Vec<_> = folders[path]
            .subfolders
            .iter()
            .map(|path| Subfolder {
                folder: folder_ref(cx, path),
                notes: folders[path.as_str()].notes.len() + folders[path.as_str()].briefings.len(),
            })
            .collect();
        // Folders of days come after the others, newest first.
        subfolders.sort_by_key(|subfolder| is_named_by_date(&subfolder.folder.text));
        let first_day =
            subfolders.partition_point(|subfolder| !is_named_by_date(&subfolder.folder.text));
        subfolders[first_day..].reverse();
        subfolders.truncate(SUBFOLDERS_SHOWN);
        let mut trail = trail(cx, path);
        trail.pop();
        Self {
            trail,
            readme: folders[path].readme.map(|file| Ref::file(cx, file)),
            is_folded: subfolders.len() > SUBFOLDERS_UNFOLDED,
            subfolders,
        }
    }
}

/// A link to each folder on the way down to `path`.
pub fn trail(cx: Context, path: &str) -> Vec<Ref> {
    Folders::trail(path).into_iter().map(|path| folder_ref(cx, path)).collect()
}

/// A folder by the last name in its path.
pub fn folder_ref(cx: Context, path: &str) -> Ref {
    let name = if path == Folders::ROOT {
        cx.word("notes")
    } else {
        path.rsplit('/').next().unwrap_or(path)
    };
    Ref::new(name, cx.atlas.folder_url(path))
}
