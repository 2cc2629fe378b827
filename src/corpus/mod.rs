//! Every file of the site, parsed, before any reference is resolved.

use std::ops::{Index, Range};

use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, Position};
use crate::history::{Current, History, LineageId};
use crate::id::ArxivId;
use crate::outline::{Anchors, Article, BriefingOutline, Definition, DocOutline, Item, Part};
use crate::source::{Inventory, Metadata, Project, SourcePath};
use crate::syntax::{Form, Leaf, reference};

/// A `[[doc]]`, by its place in `site.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DocId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub usize);

pub struct Corpus {
    /// Docs, then briefings, then notes, each by path.
    files: Vec<File>,
    pub docs: Vec<Doc>,
    pub metadata: Metadata,
}

pub struct Doc {
    pub name: String,
    pub history: History,
    /// Today's text, if it is at hand.
    pub file: Option<FileId>,
}

pub struct File {
    pub article: Article,
    pub anchors: Anchors,
    pub role: Role,
    source: String,
}

pub enum Role {
    Doc(DocId, DocOutline),
    Briefing(DocId, BriefingOutline),
    Note(Option<Card>),
}

/// A note on one paper, known by its name or its front matter.
pub struct Card {
    pub number: Option<u32>,
    pub paper: ArxivId,
}

impl Corpus {
    /// A file that cannot be read is reported and left out.
    pub fn read(project: &Project, inventory: &Inventory, report: &mut Vec<Diagnostic>) -> Self {
        let metadata =
            project.metadata(report).map_err(|error| report.push(error)).unwrap_or_default();
        let mut corpus = Self { files: Vec::new(), docs: Vec::new(), metadata };
        let mut paths = Vec::new();
        for (id, (config, files)) in
            (0..).map(DocId).zip(project.config.docs.iter().zip(&inventory.docs))
        {
            let (history, current) = History::read(project, files, report);
            let file = current.is_some().then_some(FileId(corpus.files.len()));
            corpus.files.extend(current.map(|current| File::doc(id, current)));
            corpus.docs.push(Doc { name: config.name.clone(), history, file });
            paths.extend(files.briefings.iter().map(|path| (path, Some(id))));
        }
        paths.extend(inventory.notes.iter().map(|path| (path, None)));

        let read = |(path, briefs)| {
            let mut problems = Vec::new();
            let file = File::read(project, path, briefs, &mut problems);
            (file.map_err(|error| problems.push(error)).ok(), problems)
        };
        for (file, problems) in paths.into_par_iter().map(read).collect::<Vec<_>>() {
            let is_too_old = file
                .as_ref()
                .and_then(|file| file.article.date)
                .is_some_and(|date| Some(date) < project.since);
            if !is_too_old {
                corpus.files.extend(file);
                report.extend(problems);
            }
        }
        corpus
    }

    pub fn files(&self) -> impl DoubleEndedIterator<Item = (FileId, &File)> + ExactSizeIterator {
        self.files.iter().enumerate().map(|(index, file)| (FileId(index), file))
    }

    pub fn doc_ids(&self) -> impl Iterator<Item = DocId> + use<> {
        (0..self.docs.len()).map(DocId)
    }

    /// Oldest first.
    pub fn briefings(&self) -> Vec<(FileId, DocId, &BriefingOutline)> {
        let briefings = self.files().filter_map(|(id, file)| match &file.role {
            Role::Briefing(doc, outline) => Some((id, *doc, outline)),
            _ => None,
        });
        let mut briefings: Vec<_> = briefings.collect();
        briefings.sort_by_key(|&(id, _, _)| self[id].article.date);
        briefings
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

impl File {
    fn doc(id: DocId, Current { file, article, outline }: Current) -> Self {
        let numbered = outline
            .sections
            .iter()
            .filter_map(|s| Some((s.passages.start, s.heading.number.as_ref()?.slug())));
        let anchors =
            Anchors::new(&article.tree, numbered.chain(dispute_anchors(&outline.disputes)));
        Self { article, anchors, role: Role::Doc(id, outline), source: file.text }
    }

    fn read(
        project: &Project,
        path: &SourcePath,
        briefs: Option<DocId>,
        report: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let words = &project.config.vocabulary;
        let file = project.read(path, report)?;
        let form = if briefs.is_some() { Form::MaybeFlattened } else { Form::AsNamed };
        let mut article = Article::parse(&file, form, words, report)?;
        let (anchors, role) = match briefs {
            Some(doc) => {
                let outline = BriefingOutline::new(&mut article, words);
                let items = outline
                    .items
                    .iter()
                    .zip(1..)
                    .map(|(item, number)| (item.passages.start, format!("item-{number}")));
                (
                    Anchors::new(&article.tree, items.chain(dispute_anchors(&outline.disputes))),
                    Role::Briefing(doc, outline),
                )
            }
            None => (Anchors::new(&article.tree, []), Role::Note(Card::of(&article))),
        };
        Ok(Self { article, anchors, role, source: file.text })
    }

    /// The doc that it is, or that it briefs.
    pub fn owner(&self) -> Option<DocId> {
        match self.role {
            Role::Doc(doc, _) | Role::Briefing(doc, _) => Some(doc),
            Role::Note(_) => None,
        }
    }

    pub fn has_source_of(&self, other: &Self) -> bool {
        self.source == other.source
    }

    pub fn is_doc(&self) -> bool {
        matches!(self.role, Role::Doc(..))
    }

    pub fn briefing(&self) -> Option<&BriefingOutline> {
        if let Role::Briefing(_, outline) = &self.role { Some(outline) } else { None }
    }

    pub fn item_at(&self, passage: usize) -> Option<&Item> {
        holding(&self.briefing()?.items, passage, |item| &item.passages)
    }

    pub fn part_at(&self, passage: usize) -> Option<&Part> {
        holding(&self.briefing()?.parts, passage, |part| &part.passages)
    }

    pub fn card(&self) -> Option<&Card> {
        if let Role::Note(card) = &self.role { card.as_ref() } else { None }
    }

    pub fn definitions(&self) -> &[Definition] {
        match &self.role {
            Role::Doc(_, outline) => &outline.disputes,
            Role::Briefing(_, outline) => &outline.disputes,
            Role::Note(_) => &[],
        }
    }

    pub fn definition_at(&self, passage: usize) -> Option<&Definition> {
        holding(self.definitions(), passage, |dispute| &dispute.passages)
    }

    /// Where `written` stands in the source of a passage; failing that, where the passage starts.
    pub fn locate(&self, passage: usize, written: &str) -> Position {
        let line = self.article.tree.passages[passage].line;
        let start: usize =
            self.source.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        self.source[start..]
            .find(written)
            .map_or(Position::line(line), |at| Position::of(&self.source, start + at))
    }
}

/// The one of `all`, which are in reading order, whose range holds a passage.
fn holding<T>(all: &[T], passage: usize, range: fn(&T) -> &Range<usize>) -> Option<&T> {
    all.get(all.partition_point(|one| range(one).end <= passage))
        .filter(|one| range(one).contains(&passage))
}

fn dispute_anchors(disputes: &[Definition]) -> impl Iterator<Item = (usize, String)> {
    disputes
        .iter()
        .map(|dispute| (dispute.passages.start, dispute.id.to_string().replace(' ', "-")))
}

impl Card {
    fn of(article: &Article) -> Option<Self> {
        if let Some((number, paper, _)) = ArxivId::split_card(article.path.stem()) {
            return Some(Self { number: Some(number), paper });
        }
        let stated = Leaf { text: article.front_matter.arxiv.clone()?, ..Leaf::default() };
        let paper =
            reference::scan(&stated, "D").iter().find_map(|found| found.cited.paper().cloned())?;
        Some(Self { number: None, paper })
    }
}
