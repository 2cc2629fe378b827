//! Every file of the site, parsed, before any reference is resolved.

mod file;

use std::ops::Index;
use std::sync::Arc;

pub use file::{File, Role};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::history::{History, LineageId};
use crate::outline::{BriefingOutline, DocOutline};
use crate::source::{DocFiles, Inventory, Metadata, Original, Project, SourcePath};

/// A `[[doc]]`, by its place in `site.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DocId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub usize);

pub struct Corpus {
    /// Docs, then briefings, then notes, each by path.
    files: Vec<Arc<File>>,
    /// The briefings, oldest first.
    briefings: Vec<FileId>,
    pub docs: Vec<Doc>,
    pub metadata: Metadata,
}

pub struct Doc {
    pub name: String,
    pub history: Arc<History>,
    /// Today's text, if it is at hand.
    pub file: Option<FileId>,
    /// Of what its history was read from.
    stamp: u64,
    problems: Vec<Diagnostic>,
}

impl Corpus {
    /// A file that cannot be read is reported and left out. What has not changed since `earlier`,
    /// which was read with the same vocabulary, is shared with it.
    pub fn read(
        project: &Project,
        inventory: &Inventory,
        earlier: Option<&Self>,
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let metadata =
            project.metadata(report).map_err(|error| report.push(error)).unwrap_or_default();
        let mut corpus =
            Self { files: Vec::new(), briefings: Vec::new(), docs: Vec::new(), metadata };
        project.timings.stage("read docs and their histories", || {
            inventory.docs.iter().for_each(|files| corpus.add_doc(project, files, earlier));
        });
        report.extend(corpus.docs.iter().flat_map(|doc| &doc.problems).cloned());
        project.timings.stage("read briefings and notes", || {
            corpus.add_files(project, inventory, earlier, report)
        });
        let briefings = corpus.files().filter(|(_, file)| file.briefing().is_some());
        let mut briefings: Vec<_> = briefings.map(|(id, _)| id).collect();
        briefings.sort_by_key(|&id| corpus[id].article.date);
        Self { briefings, ..corpus }
    }

    fn add_doc(&mut self, project: &Project, files: &DocFiles, earlier: Option<&Self>) {
        let (id, stamp) = (DocId(self.docs.len()), project.stamp(files));
        let same = earlier.and_then(|corpus| Some((corpus, corpus.docs.get(id.0)?)));
        let (history, text, problems) = match same.filter(|(_, doc)| doc.stamp == stamp) {
            Some((corpus, doc)) => (
                Arc::clone(&doc.history),
                doc.file.map(|file| Arc::clone(&corpus.files[file.0])),
                doc.problems.clone(),
            ),
            None => {
                let mut problems = Vec::new();
                let (history, current) = History::read(project, files, &mut problems);
                (
                    Arc::new(history),
                    current.map(|current| Arc::new(File::doc(project, id, current))),
                    problems,
                )
            }
        };
        let (name, file) = (
            project.config.docs[id.0].name.clone(),
            text.is_some().then_some(FileId(self.files.len())),
        );
        self.files.extend(text);
        self.docs.push(Doc { name, history, file, stamp, problems });
    }

    fn add_files(
        &mut self,
        project: &Project,
        inventory: &Inventory,
        earlier: Option<&Self>,
        report: &mut Vec<Diagnostic>,
    ) {
        let briefings = self
            .doc_ids()
            .zip(&inventory.docs)
            .flat_map(|(id, files)| files.briefings.iter().map(move |path| (path, Some(id))));
        let paths: Vec<_> =
            briefings.chain(inventory.notes.iter().map(|path| (path, None))).collect();
        let known =
            earlier.into_iter().flat_map(|corpus| &corpus.files).filter(|file| !file.is_doc());
        let known: FxHashMap<_, _> =
            known.map(|file| ((&file.article.path, file.owner()), file)).collect();
        let read = |(path, briefs): (&SourcePath, _)| {
            let mut problems = Vec::new();
            let file = project.read(path, &mut problems).and_then(|source| {
                let original = Original::new(project, &source);
                match known.get(&(path, briefs)).filter(|file| file.original.has_text_of(&original))
                {
                    Some(&file) => Ok(Arc::clone(file)),
                    None => File::parse(&source, original, briefs, &project.config.vocabulary)
                        .map(Arc::new),
                }
            });
            (
                file.inspect(|file| problems.extend_from_slice(&file.problems))
                    .map_err(|error| problems.push(error))
                    .ok(),
                problems,
            )
        };
        for (file, problems) in paths.into_par_iter().map(read).collect::<Vec<_>>() {
            let date = file.as_ref().and_then(|file| file.article.date);
            if date.is_none() || date >= project.since {
                self.files.extend(file);
                report.extend(problems);
            }
        }
    }

    pub fn files(&self) -> impl DoubleEndedIterator<Item = (FileId, &File)> + ExactSizeIterator {
        self.files.iter().enumerate().map(|(index, file)| (FileId(index), &**file))
    }

    pub fn doc_ids(&self) -> impl Iterator<Item = DocId> + use<> {
        (0..self.docs.len()).map(DocId)
    }

    /// Oldest first.
    pub fn briefings(&self) -> Vec<(FileId, DocId, &BriefingOutline)> {
        let described = |&id: &FileId| Some((id, self[id].owner()?, self[id].briefing()?));
        self.briefings.iter().filter_map(described).collect()
    }

    pub fn notes(&self) -> impl Iterator<Item = (FileId, &File)> {
        self.files().filter(|(_, file)| matches!(file.role, Role::Note(_)))
    }

    /// The section whose own text holds a passage, if the file is a doc.
    pub fn section_at(&self, file: FileId, passage: usize) -> Option<(DocId, LineageId)> {
        let Role::Doc(doc, outline) = &self[file].role else { return None };
        Some((
            *doc,
            self[*doc].history.versions.last()?.sections.get(outline.section_at(passage))?.0,
        ))
    }

    /// A doc's text today, and its outline.
    pub fn current(&self, doc: DocId) -> Option<(FileId, &DocOutline)> {
        let file = self[doc].file?;
        if let Role::Doc(_, outline) = &self[file].role { Some((file, outline)) } else { None }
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
