//! Every file of the site, parsed, before any reference is resolved.

mod baseline;
mod cached;
mod file;
mod read;

use std::ops::Index;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
pub use file::{File, FileRole};
pub use read::Scope;
use rustc_hash::FxHashMap;

use crate::base::{Date, Diagnostic, Vocabulary};
use crate::model::history::{History, LineageId};
use crate::parse::{BriefingOutline, DocOutline, PassageId};
use crate::source::Metadata;

/// A `[[doc]]`, by its place in `site.toml`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize,
)]
pub struct DocId(pub usize);

/// A doc's text, a briefing or a note, by its place in the corpus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub usize);

/// All the files of a site, and the history of each doc.
pub struct Corpus {
    /// Docs, then briefings, then notes, each by path.
    files: Vec<Arc<File>>,
    /// The briefings, oldest first.
    briefings: Vec<FileId>,
    /// How many briefings have each stem.
    stems: FxHashMap<String, usize>,
    pub docs: Vec<Doc>,
    pub metadata: Metadata,
    /// The vocabulary that the files were read with.
    pub words: Vocabulary,
}

/// A living doc. It exists even if only briefings tell of it.
pub struct Doc {
    pub name: String,
    pub history: Arc<History>,
    /// Today's text, if it is at hand.
    pub file: Option<FileId>,
    /// Hash of the doc's sources. While it is unchanged, `serve` reuses the history.
    sources_hash: u64,
    /// What reading it warned of, kept to be reported again when the history is reused.
    problems: Vec<Diagnostic>,
}

impl Corpus {
    pub fn files(&self) -> impl DoubleEndedIterator<Item = (FileId, &File)> + ExactSizeIterator {
        self.files.iter().enumerate().map(|(index, file)| (FileId(index), &**file))
    }

    pub fn doc_ids(&self) -> impl Iterator<Item = DocId> + use<> {
        (0..self.docs.len()).map(DocId)
    }

    /// Each briefing with the doc that it briefs, oldest first.
    pub fn briefings(&self) -> Vec<(FileId, DocId, &BriefingOutline)> {
        let described = |&id: &FileId| Some((id, self[id].owner()?, self[id].briefing()?));
        self.briefings.iter().filter_map(described).collect()
    }

    /// Oldest first.
    pub fn briefing_ids(&self) -> &[FileId] {
        &self.briefings
    }

    /// The briefings of one doc, oldest first.
    pub fn briefings_of(&self, doc: DocId) -> impl Iterator<Item = FileId> {
        self.briefings.iter().copied().filter(move |&id| self[id].owner() == Some(doc))
    }

    /// The days of a doc's briefings and versions, in no set order.
    pub fn days_of(&self, doc: DocId) -> impl Iterator<Item = Date> {
        let briefed = self.briefings_of(doc).map(|file| self[file].article.date);
        briefed.chain(self[doc].history.versions.iter().map(|version| version.date)).flatten()
    }

    /// Whether another briefing has the same name, in another folder.
    pub fn shares_stem(&self, briefing: FileId) -> bool {
        self.stems[self[briefing].article.path.stem()] > 1
    }

    pub fn notes(&self) -> impl Iterator<Item = (FileId, &File)> {
        self.files().filter(|(_, file)| matches!(file.role, FileRole::Note(_)))
    }

    /// The innermost section that holds a passage, if the file is a doc.
    pub fn section_at(&self, file: FileId, passage: PassageId) -> Option<(DocId, LineageId)> {
        let FileRole::Doc(doc, outline) = &self[file].role else { return None };
        Some((
            *doc,
            self[*doc].history.versions.last()?.sections.get(outline.section_at(passage))?.0,
        ))
    }

    /// A doc's text today, and its outline.
    pub fn current(&self, doc: DocId) -> Option<(FileId, &DocOutline)> {
        let file = self[doc].file?;
        if let FileRole::Doc(_, outline) = &self[file].role { Some((file, outline)) } else { None }
    }
}

impl Index<FileId> for Corpus {
    type Output = File;

    fn index(&self, id: FileId) -> &File {
        &self.files[id.0]
    }
}

impl Index<DocId> for Corpus {
    type Output = Doc;

    fn index(&self, id: DocId) -> &Doc {
        &self.docs[id.0]
    }
}
