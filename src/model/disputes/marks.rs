//! The sentences of a doc that an open dispute is about.
//!
//! Such a sentence cites the dispute's paper, or has both a name from its title and a figure or
//! date from its definitions or its items' wordings. A figure alone may be equal by chance.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Dispute, Register};
use crate::base::{ArxivId, DisputeId, distinct};
use crate::model::corpus::{Corpus, DocId, FileId};
use crate::model::filings::{Proposal, Wording};
use crate::model::keywords::Keywords;
use crate::model::links::Links;
use crate::parse::{Figure, Kind, PassageId, TokenValue, find_tokens, is_bare_list, sentences};

/// A disputed sentence of a doc.
pub struct DocMark {
    pub sentence: Range<usize>,
    pub doc: DocId,
    pub dispute: DisputeId,
}

/// All of them, by their passage.
#[derive(Default)]
pub struct DocMarks(BTreeMap<(FileId, PassageId), Vec<DocMark>>);

/// What a sentence may have in common with a dispute.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact<'a> {
    Paper(&'a ArxivId),
    Figure(Figure),
    Date((u32, u32, Option<u32>)),
}

struct Disputed<'a> {
    id: &'a DisputeId,
    /// Of all its titles.
    subject: Keywords<'a>,
    facts: Vec<Fact<'a>>,
}

impl DocMarks {
    pub fn find(
        corpus: &Corpus,
        links: &Links,
        proposals: &[Proposal],
        registers: &[Register],
    ) -> Self {
        let mut marks = Self::default();
        for (doc, register) in corpus.doc_ids().zip(registers) {
            let Some((file, outline)) = corpus.current(doc) else { continue };
            let open = register.par_iter().filter(|(_, dispute)| dispute.is_open());
            let open: Vec<_> =
                open.map(|(id, dispute)| Disputed::new(corpus, proposals, id, dispute)).collect();
            let mut by_fact: FxHashMap<Fact, Vec<&Disputed>> = FxHashMap::default();
            for disputed in &open {
                disputed
                    .facts
                    .iter()
                    .for_each(|&fact| by_fact.entry(fact).or_default().push(disputed));
            }
            let finder = Finder { corpus, links, doc, file, by_fact };
            let stating = outline
                .sections
                .iter()
                .filter(|section| !section.heading.is_listing && !open.is_empty());
            let passages: Vec<_> = stating.flat_map(|section| section.passages).collect();
            let found = passages
                .into_par_iter()
                .map(|passage| ((file, passage), finder.in_passage(passage)));
            marks.0.par_extend(found.filter(|(_, marks)| !marks.is_empty()));
        }
        marks
    }

    /// In reading order.
    pub fn at(&self, file: FileId, passage: PassageId) -> &[DocMark] {
        self.0.get(&(file, passage)).map_or(&[], Vec::as_slice)
    }
}

impl<'a> Disputed<'a> {
    fn new(
        corpus: &'a Corpus,
        proposals: &[Proposal],
        id: &'a DisputeId,
        dispute: &'a Dispute,
    ) -> Self {
        let mut subject = Keywords::default();
        let mut facts: Vec<_> = dispute.papers.iter().map(Fact::Paper).collect();
        for (file, definition) in dispute.definitions(corpus) {
            subject.add(&definition.title, &corpus.words);
            facts.extend(
                definition
                    .passages
                    .iter()
                    .flat_map(|at| facts_in(corpus[file].article.tree.text(at))),
            );
        }
        let filings = dispute.items.iter().flat_map(|(item, _)| &proposals[item.0].filings);
        facts.extend(
            filings
                .flat_map(|filing| &filing.wordings)
                .flat_map(Wording::figures)
                .map(Fact::Figure),
        );
        Self { id, subject, facts: distinct(facts) }
    }

    /// A round figure recurs often, so it takes more of the title.
    fn is_named(&self, by: &Keywords, beside: Fact) -> bool {
        let least = match beside {
            Fact::Paper(_) => return true,
            Fact::Figure(Figure { number, .. })
                if number.is_whole() && !number.has_three_digits() =>
            {
                2
            }
            _ => 1,
        };
        match self.subject.names.len() {
            0 => self.subject.shared_with(by) > least,
            names => self.subject.shared_names(by) >= least.min(names),
        }
    }
}

fn facts_in<'a>(text: &str) -> impl Iterator<Item = Fact<'a>> {
    find_tokens(text).into_iter().filter_map(|token| match token.value {
        TokenValue::Figure(figure) => Some(Fact::Figure(figure)),
        TokenValue::Date(date) => Some(Fact::Date(date)),
        _ => None,
    })
}

struct Finder<'a> {
    corpus: &'a Corpus,
    links: &'a Links,
    doc: DocId,
    file: FileId,
    by_fact: FxHashMap<Fact<'a>, Vec<&'a Disputed<'a>>>,
}

impl Finder<'_> {
    fn in_passage(&self, passage: PassageId) -> Vec<DocMark> {
        let (file, mut marks) = (&self.corpus[self.file], Vec::new());
        let leaf = file.article.tree.leaf(passage);
        let cited = self.links.within(self.file, passage.alone()).iter();
        let cited = cited.filter_map(|link| Some((link.range.clone(), link.paper.as_ref()?)));
        if matches!(leaf.kind, Kind::Code { .. } | Kind::Heading(_))
            || file.definition_at(passage).is_some()
            || is_bare_list(&leaf.text, cited.clone().map(|(range, _)| range))
        {
            return marks;
        }
        // After `；` a sentence goes on with its subject.
        let mut subject_start = 0;
        for sentence in sentences(&leaf.text) {
            let papers = cited.clone().filter(|(range, _)| {
                sentence.contains(&range.start) && !leaf.is_struck_at(range.start)
            });
            let standing = leaf.standing_text(sentence.clone());
            let facts = papers.map(|(_, id)| Fact::Paper(id)).chain(facts_in(&standing));
            let candidates = facts.flat_map(|fact| {
                self.by_fact.get(&fact).into_iter().flatten().map(move |one| (fact, one))
            });
            let words = std::cell::LazyCell::new(|| {
                Keywords::of(&leaf.text[subject_start..sentence.end], &self.corpus.words)
            });
            let named = candidates.filter(|(fact, disputed)| disputed.is_named(&words, *fact));
            let mut ids = distinct(named.map(|(_, disputed)| disputed.id));
            ids.sort();
            marks.extend(ids.into_iter().map(|id| DocMark {
                sentence: sentence.clone(),
                doc: self.doc,
                dispute: id.clone(),
            }));
            if !standing.ends_with(['；', ';']) {
                subject_start = sentence.end;
            }
        }
        marks
    }
}
