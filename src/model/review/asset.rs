//! The images, attachments and files of `static/` that a change adds, replaces or removes.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::base::Diagnostic;
use crate::model::corpus::FileId;
use crate::model::links::Target;
use crate::model::wiki::Wiki;
use crate::parse::PassageId;
use crate::source::{LfsPointer, SourcePath, Worktree, svg_data_url};

/// One asset that differs. At least one side is there.
pub struct AssetChange {
    pub path: SourcePath,
    pub old: Option<AssetFile>,
    pub new: Option<AssetFile>,
    /// The passages that show or link it today.
    pub shown_in: Vec<(FileId, PassageId)>,
}

/// An asset as one side has it.
pub struct AssetFile {
    pub size: usize,
    /// An SVG that pages hold inline is no file of the site. This is then the image itself.
    pub data_url: Option<String>,
    /// Whether a preview can hold a copy. Of an old LFS file, the clone may know only the size.
    pub is_copied: bool,
}

/// The files of one side, and those of them that it publishes as they are.
type Side<'a> = (&'a Worktree, BTreeSet<SourcePath>);

impl AssetChange {
    /// `wiki` is the head's. A file that is still there, and only no longer shown, is no change of
    /// its own: the text that showed it has one.
    pub fn all(base: &Side, head: &Side, wiki: &Wiki) -> Result<Vec<Self>, Diagnostic> {
        let mut changes = Vec::new();
        for path in base.1.union(&head.1) {
            let [old, new] = [base, head].map(|(worktree, assets)| {
                assets.contains(path).then(|| worktree.read_asset(path)).transpose()
            });
            let (old, new) = (old?, new?);
            if old != new && (new.is_some() || !head.0.has(path)) {
                let [old, new] = [old, new].map(|bytes| Some(AssetFile::new(path, &bytes?)));
                changes.push(Self { path: path.clone(), old, new, shown_in: Vec::new() });
            }
        }
        let by_target: FxHashMap<_, _> = changes.iter().map(Self::target).zip(0..).collect();
        for (id, file) in wiki.corpus.files() {
            for link in wiki.links.within(id, file.article.tree.all()) {
                if let Some(&index) = by_target.get(&link.target) {
                    changes[index].shown_in.push((id, link.passage));
                }
            }
        }
        Ok(changes)
    }

    pub fn name(&self) -> &'static str {
        match (&self.old, &self.new) {
            (None, _) => "added",
            (_, None) => "removed",
            _ => "edited",
        }
    }

    /// What today's links to it lead to.
    fn target(&self) -> Target {
        let inline = self.new.as_ref().and_then(|file| file.data_url.clone());
        inline.map_or_else(|| Target::Asset(self.path.clone()), Target::External)
    }
}

impl AssetFile {
    fn new(path: &SourcePath, bytes: &[u8]) -> Self {
        if let Some(LfsPointer { size, .. }) = LfsPointer::parse(bytes) {
            return Self { size, data_url: None, is_copied: false };
        }
        let is_inline = path.has_extension(&["svg"]) && !path.as_str().starts_with("static/");
        Self {
            size: bytes.len(),
            data_url: is_inline.then(|| svg_data_url(bytes)),
            is_copied: !is_inline,
        }
    }
}
