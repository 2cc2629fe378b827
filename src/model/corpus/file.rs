//! One parsed file: a doc, a briefing or a note.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};

use super::DocId;
use crate::base::{ArxivId, Diagnostic, Position, Sink, Vocabulary};
use crate::model::history::CurrentText;
use crate::parse::{
    Anchors, Article, BriefingOutline, DisputeDefinition, DocOutline, Form, Item, Leaf, Part,
    PassageId, Passages, find_references,
};
use crate::source::{Original, Project, SourceFile};

pub struct File {
    pub article: Article,
    pub anchors: Anchors,
    pub role: FileRole,
    pub original: Original,
    /// What parsing it warned of.
    pub(super) problems: Vec<Diagnostic>,
}

pub enum FileRole {
    Doc(DocId, DocOutline),
    Briefing(DocId, BriefingOutline),
    Note(Option<Card>),
}

/// A note on one paper, known by its name or its front matter.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Card {
    pub number: Option<u32>,
    pub paper: ArxivId,
}

impl File {
    pub(super) fn doc(
        project: &Project,
        id: DocId,
        CurrentText { file, article, outline }: CurrentText,
    ) -> Self {
        let numbered = outline
            .sections
            .iter()
            .filter_map(|s| Some((s.passages.start, s.heading.number.as_ref()?.slug())));
        let anchors = Anchors::new(&article, numbered.chain(dispute_anchors(&outline.disputes)));
        Self {
            article,
            anchors,
            role: FileRole::Doc(id, outline),
            original: Original::new(&project.worktree, &file),
            problems: Vec::new(),
        }
    }

    pub(super) fn parse(
        file: &SourceFile,
        original: Original,
        briefs: Option<DocId>,
        words: &Vocabulary,
    ) -> Result<Self, Diagnostic> {
        let sink = Sink::default();
        let form = if briefs.is_some() { Form::MaybeFlattened } else { Form::AsNamed };
        let mut article = Article::parse(file, form, words, None, &sink)?;
        let (anchors, role) = match briefs {
            Some(doc) => {
                let outline = BriefingOutline::new(&mut article, words);
                let items = outline
                    .items
                    .iter()
                    .zip(1..)
                    .map(|(item, number)| (item.passages.start, format!("item-{number}")));
                (
                    Anchors::new(&article, items.chain(dispute_anchors(&outline.disputes))),
                    FileRole::Briefing(doc, outline),
                )
            }
            None => (Anchors::new(&article, []), FileRole::Note(Card::of(&article, words))),
        };
        Ok(Self { article, anchors, role, original, problems: sink.take() })
    }

    /// The doc that it is, or that it briefs.
    pub fn owner(&self) -> Option<DocId> {
        match self.role {
            FileRole::Doc(doc, _) | FileRole::Briefing(doc, _) => Some(doc),
            FileRole::Note(_) => None,
        }
    }

    pub fn is_doc(&self) -> bool {
        matches!(self.role, FileRole::Doc(..))
    }

    pub fn briefing(&self) -> Option<&BriefingOutline> {
        if let FileRole::Briefing(_, outline) = &self.role { Some(outline) } else { None }
    }

    pub fn item_at(&self, passage: PassageId) -> Option<&Item> {
        holding(&self.briefing()?.items, passage, |item| item.passages)
    }

    pub fn part_at(&self, passage: PassageId) -> Option<&Part> {
        holding(&self.briefing()?.parts, passage, |part| part.passages)
    }

    /// Whether a passage is in a section or a part that only lists things, as the change log does.
    pub fn is_listing_at(&self, passage: PassageId) -> bool {
        match &self.role {
            FileRole::Doc(_, outline) => {
                outline.sections[outline.section_at(passage)].heading.is_listing
            }
            _ => self.part_at(passage).is_some_and(|part| part.is_listing),
        }
    }

    pub fn card(&self) -> Option<&Card> {
        if let FileRole::Note(card) = &self.role { card.as_ref() } else { None }
    }

    pub fn definitions(&self) -> &[DisputeDefinition] {
        match &self.role {
            FileRole::Doc(_, outline) => &outline.disputes,
            FileRole::Briefing(_, outline) => &outline.disputes,
            FileRole::Note(_) => &[],
        }
    }

    pub fn definition_at(&self, passage: PassageId) -> Option<&DisputeDefinition> {
        holding(self.definitions(), passage, |dispute| dispute.passages)
    }

    /// Places a problem where `written` stands in a passage's source, or else where that starts.
    pub fn place(&self, problem: Diagnostic, passage: PassageId, written: &str) -> Diagnostic {
        let position = self.original.locate(self.article.tree[passage].line, written);
        problem.at(&self.article.path, position).underlining(written)
    }

    /// The same for a range of a passage, whose source may have markup within it.
    pub fn place_at(
        &self,
        problem: Diagnostic,
        passage: PassageId,
        range: Range<usize>,
    ) -> Diagnostic {
        let (tree, text) = (&self.article.tree, self.article.tree.text(passage));
        let lines = tree[passage].line
            ..=tree.passages.get(passage.index() + 1).map_or(usize::MAX, |next| next.line);
        let whole = &text[range.clone()];
        let first_word = whole.split([' ', '（', '(', '\t']).next().unwrap_or_default();
        let locate = |written: &'_ str| {
            let earlier = text[..range.start].matches(written).count();
            Some((self.original.locate_nth(lines.clone(), written, earlier)?, written.len()))
        };
        let (position, length) = locate(whole)
            .or_else(|| locate(first_word))
            .unwrap_or((Position::line(*lines.start()), 0));
        problem.at(&self.article.path, position).underlining(&whole[..length])
    }
}

/// The one of `all`, which are in reading order, whose range holds a passage.
fn holding<T>(all: &[T], passage: PassageId, range: fn(&T) -> Passages) -> Option<&T> {
    all.get(all.partition_point(|one| range(one).end <= passage))
        .filter(|one| range(one).contains(passage))
}

fn dispute_anchors(disputes: &[DisputeDefinition]) -> impl Iterator<Item = (PassageId, String)> {
    disputes
        .iter()
        .map(|dispute| (dispute.passages.start, dispute.id.to_string().replace(' ', "-")))
}

impl Card {
    fn of(article: &Article, words: &Vocabulary) -> Option<Self> {
        if let Some((number, paper, _)) = ArxivId::split_card(article.path.stem()) {
            return Some(Self { number: Some(number), paper });
        }
        let stated = Leaf { text: article.front_matter.arxiv.clone()?, ..Leaf::default() };
        let paper = find_references(&stated, words)
            .iter()
            .find_map(|found| found.cited.paper().cloned())?;
        Some(Self { number: None, paper })
    }
}
