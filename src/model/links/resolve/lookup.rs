//! The site's files, cards, labels and disputes, indexed once for all references.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::FileIndex;
use super::only;
use crate::base::{DisputeId, VersionLabel};
use crate::model::corpus::{Corpus, DocId, File, FileId};
use crate::source::{Inventory, Project, SourcePath};

/// What references are looked up in.
pub struct Lookup<'a> {
    pub corpus: &'a Corpus,
    pub project: &'a Project,
    pub inventory: &'a Inventory,
    pub files: FileIndex<'a>,
    /// By number. Of two with one number, the first.
    pub cards: FxHashMap<u32, FileId>,
    /// By name in lower case. Listed by the first embed that needs them.
    attachable: OnceLock<FxHashMap<String, Vec<SourcePath>>>,
    /// For each doc, the highest label that a version has or a 底本 names.
    pub newest: Vec<Option<&'a VersionLabel>>,
    /// The disputes that a doc or one of its briefings defines.
    pub defined: FxHashSet<(DocId, &'a DisputeId)>,
}

impl<'a> Lookup<'a> {
    pub fn new(corpus: &'a Corpus, project: &'a Project, inventory: &'a Inventory) -> Self {
        let (mut cards, mut defined) = (FxHashMap::default(), FxHashSet::default());
        for (id, file) in corpus.files() {
            if let Some(number) = file.card().and_then(|card| card.number) {
                cards.entry(number).or_insert(id);
            }
            if let Some(doc) = file.owner() {
                defined.extend(file.definitions().iter().map(|dispute| (doc, &dispute.id)));
            }
        }
        Self {
            corpus,
            project,
            inventory,
            files: FileIndex::new(corpus),
            cards,
            attachable: OnceLock::new(),
            newest: corpus.doc_ids().map(|doc| newest_label(corpus, doc)).collect(),
            defined,
        }
    }

    /// The images and other attachable files that have this name, in any case and any folder.
    pub fn attachable_named(&self, name: &str) -> &[SourcePath] {
        let by_name = self.attachable.get_or_init(|| {
            let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for path in self.project.worktree.attachable_files() {
                by_name.entry(path.name().to_lowercase()).or_default().push(path);
            }
            by_name
        });
        by_name.get(&name.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    pub fn doc_named(&self, name: &str) -> Option<DocId> {
        self.corpus.doc_ids().find(|&doc| self.corpus[doc].name.eq_ignore_ascii_case(name))
    }

    /// A note belongs to the site's only doc, or else to the only one that it names.
    pub fn home_of_note(&self, note: &File) -> Option<DocId> {
        let is_named = |&doc: &DocId| {
            let name = format!("{}.md", self.corpus[doc].name);
            note.article.tree.passages.iter().any(|passage| passage.leaf.text.contains(&name))
        };
        only(self.corpus.doc_ids()).or_else(|| only(self.corpus.doc_ids().filter(is_named)))
    }
}

fn newest_label(corpus: &Corpus, doc: DocId) -> Option<&VersionLabel> {
    let baselines =
        corpus.briefings_of(doc).filter_map(|file| corpus[file].briefing()?.baseline.as_ref());
    let versions = corpus[doc].history.versions.iter().map(|version| &version.label);
    versions.chain(baselines).filter(|label| label.is_numbered()).max()
}
