//! Reads a corpus, and shares with an earlier one, or the cache, all that has not changed.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Corpus, Doc, DocId, File, FileId, cached};
use crate::base::{Code, Date, Diagnostic, Sink};
use crate::model::history::History;
use crate::source::{DocFiles, Inventory, Metadata, Original, Project, SourceFile, SourcePath};

/// How much of a project needs reading.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    /// A corpus that was read with the same settings. Its unchanged files are not parsed again.
    pub earlier: Option<&'a Corpus>,
    /// Briefings and notes from before this day are left out.
    pub since: Option<Date>,
    /// New briefings of a doc. Each takes the place of any briefing that has its name.
    pub drafts: Option<(DocId, &'a [SourceFile])>,
    /// Whether nothing will ask what became of any filing, which is then left untraceable.
    pub skips_tracing: bool,
}

impl Corpus {
    /// A file that cannot be read is reported and left out.
    pub fn read(
        project: &Project,
        inventory: &Inventory,
        Scope { earlier, since, drafts, .. }: Scope,
        sink: &Sink,
    ) -> Self {
        let metadata = sink.recover(Metadata::read(project, sink)).unwrap_or_default();
        let words = project.config.vocabulary.clone();
        let (files, briefings, stems, docs) = Default::default();
        let mut corpus = Self { files, briefings, stems, docs, metadata, words };
        // In parallel, since a history spends much of its time waiting for git.
        let ((), mut files) = rayon::join(
            || inventory.docs.iter().for_each(|files| corpus.add_doc(project, files, earlier)),
            || briefings_and_notes(project, inventory, earlier),
        );
        sink.report_all(corpus.docs.iter().flat_map(|doc| &doc.problems).cloned());
        if let Some((doc, drafts)) = drafts {
            let is_replaced = |file: &File| {
                drafts.iter().any(|draft| {
                    draft.path == file.article.path
                        || file.briefing().is_some()
                            && draft.path.stem() == file.article.path.stem()
                })
            };
            files.retain(|(file, _)| !file.as_deref().is_some_and(is_replaced));
            for draft in drafts {
                let file = sink.recover(File::parse(
                    draft,
                    Original::kept(&project.worktree, draft),
                    Some(doc),
                    &corpus.words,
                ));
                sink.report_all(file.iter().flat_map(|file| file.problems.clone()));
                corpus.files.extend(file.map(Arc::new));
            }
        }
        let mut drafts = 0;
        for (file, problems) in files {
            let date = file.as_ref().and_then(|file| file.article.date);
            if file.as_ref().is_some_and(|file| file.article.front_matter.is_draft) {
                drafts += 1;
            } else if date.is_none() || date >= since {
                corpus.files.extend(file);
                sink.report_all(problems);
            }
        }
        if drafts > 0 {
            let message = format!("drafts, which are not published: {drafts}");
            let help = "remove `draft: true`, `private: true` or `publish: false` from a file to publish it";
            sink.report(Diagnostic::new(Code::Drafts, message, help));
        }
        let briefings = corpus.files().filter(|(_, file)| file.briefing().is_some());
        let mut briefings: Vec<_> = briefings.map(|(id, _)| id).collect();
        briefings.sort_by_key(|&id| corpus[id].article.date);
        for &id in &briefings {
            let stem = corpus[id].article.path.stem().to_owned();
            *corpus.stems.entry(stem).or_default() += 1;
        }
        Self { briefings, ..corpus }
    }

    fn add_doc(&mut self, project: &Project, files: &DocFiles, earlier: Option<&Self>) {
        let (id, sources_hash) = (DocId(self.docs.len()), files.sources_hash(project));
        let reuse = |corpus: &Self| {
            let doc = corpus.docs.get(id.0).filter(|doc| doc.sources_hash == sources_hash)?;
            let text = doc.file.map(|file| Arc::clone(&corpus.files[file.0]));
            Some((Arc::clone(&doc.history), text, doc.problems.clone()))
        };
        let (history, text, problems) = earlier.and_then(reuse).unwrap_or_else(|| {
            let sink = Sink::default();
            let before = earlier.and_then(|corpus| corpus.docs.get(id.0));
            let (history, current) =
                History::read(project, files, before.map(|doc| &*doc.history), &sink);
            let text = current.map(|current| Arc::new(File::doc(project, id, current)));
            (Arc::new(history), text, sink.take())
        });
        let name = project.config.docs[id.0].name.clone();
        let file = text.is_some().then_some(FileId(self.files.len()));
        self.files.extend(text);
        self.docs.push(Doc { name, history, file, sources_hash, problems });
    }
}

/// Each file, unless it cannot be read, with its problems.
fn briefings_and_notes(
    project: &Project,
    inventory: &Inventory,
    earlier: Option<&Corpus>,
) -> Vec<(Option<Arc<File>>, Vec<Diagnostic>)> {
    let mut paths = Vec::new();
    for (id, files) in (0..).map(DocId).zip(&inventory.docs) {
        paths.extend(files.briefings.iter().map(|path| (path, Some(id))));
    }
    paths.extend(inventory.notes.iter().map(|path| (path, None)));
    let loaded = if earlier.is_none() { cached::load(project) } else { Vec::new() };
    let known =
        earlier.map_or(&loaded, |corpus| &corpus.files).iter().filter(|file| !file.is_doc());
    let known: FxHashMap<_, _> =
        known.map(|file| ((&file.article.path, file.owner()), file)).collect();

    let read = |path: &SourcePath, briefs, sink: &Sink| {
        let source = project.worktree.read(path, sink)?;
        let original = Original::new(&project.worktree, &source);
        let file = match known.get(&(path, briefs)) {
            Some(&file) if file.original.has_text_of(&original) => Arc::clone(file),
            _ => Arc::new(File::parse(&source, original, briefs, &project.config.vocabulary)?),
        };
        sink.report_all(file.problems.iter().cloned());
        Ok(file)
    };
    let with_problems = |(path, briefs)| {
        let sink = Sink::default();
        (sink.recover(read(path, briefs, &sink)), sink.take())
    };
    let files: Vec<_> = paths.into_par_iter().with_max_len(8).map(with_problems).collect();
    if earlier.is_none() {
        cached::store(project, &loaded, files.iter().filter_map(|(file, _)| file.as_ref()));
    }
    files
}
