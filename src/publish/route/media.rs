//! Where images, attachments and the files of `static/` are copied to.
//!
//! A file keeps its path unless Windows, or GitHub's upload of a preview, could not take it.

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use super::reserved::{is_reserved, is_storable};
use super::{Atlas, SitePath, name};
use crate::model::Wiki;
use crate::source::SourcePath;

impl Atlas {
    /// `static/` is copied to the site's root, by name. Other files go under `media/`.
    pub fn copy_of(&self, source: &SourcePath) -> SitePath {
        SitePath(match source.as_str().strip_prefix("static/") {
            Some(path) => path.to_owned(),
            None => format!("media/{}", portable_path(source, self.clashing.contains(source))),
        })
    }
}

impl SitePath {
    /// In a preview, an asset as the merge base has it.
    pub fn old_copy_of(source: &SourcePath) -> Self {
        let may_clash = folded(source) != source.as_str();
        Self(format!("preview.before/{}", portable_path(source, may_clash)))
    }
}

/// Of the assets that a case-blind disk takes for one, all but the plainest.
pub fn clashing(wiki: &Wiki) -> FxHashSet<SourcePath> {
    let mut assets: Vec<_> =
        wiki.links.assets().into_iter().map(|path| (folded(path), path)).collect();
    assets.sort_by_key(|(folded, path)| (folded != path.as_str(), *path));
    let mut taken = FxHashSet::default();
    assets.retain(|(folded, _)| !taken.insert(folded.clone()));
    assets.into_iter().map(|(_, path)| path.clone()).collect()
}

fn folded(path: &SourcePath) -> String {
    path.as_str().nfc().collect::<String>().to_lowercase()
}

/// A changed path ends in a hash of the true one, so that `a:b.png` never takes the place of `a-b.png`.
fn portable_path(source: &SourcePath, clashes: bool) -> String {
    if !clashes && source.as_str().split('/').all(is_storable) {
        return source.to_string();
    }
    let (stem, extension) = source.as_str().rsplit_once('.').unwrap_or((source.as_str(), ""));
    let part = |part| {
        let part = name::portable(part);
        if is_reserved(&part) { format!("_{part}") } else { part }
    };
    let hash = xxh3_64(source.as_str().as_bytes()) >> 32;
    format!(
        "{}-{hash:08x}.{}",
        Vec::from_iter(stem.split('/').map(part)).join("/"),
        name::portable(extension)
    )
}
