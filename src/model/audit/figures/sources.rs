//! Whether an item's figures are in the notes that it gives as its sources.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Written, is_derived};
use crate::base::{Code, distinct};
use crate::model::audit::{AuditFinding, Message, Place, subject_of};
use crate::model::corpus::FileId;
use crate::model::filings::Proposal;
use crate::model::graph::Graph;
use crate::model::keywords::Keywords;
use crate::model::links::Target;
use crate::parse::{Figure, PassageId, find_tokens};

/// The numbers of each note that some item cites.
pub struct Notes<'a> {
    graph: &'a Graph,
    numbers: FxHashMap<FileId, Vec<Figure>>,
}

impl<'a> Notes<'a> {
    pub fn cited_by(graph: &'a Graph, items: &[Proposal]) -> Self {
        let cited = distinct(items.iter().flat_map(|proposal| notes_of(graph, proposal)));
        let numbers_of = |note: FileId| {
            let tokens = graph.corpus[note]
                .article
                .tree
                .passages
                .iter()
                .flat_map(|passage| find_tokens(&passage.leaf.text));
            (note, distinct(tokens.filter_map(|token| token.value.number())))
        };
        Self { graph, numbers: cited.into_par_iter().map(numbers_of).collect() }
    }

    /// The first of an item's notes that has a figure. A table there may give the unit in its header.
    pub fn source_of(&self, proposal: &Proposal, figure: Figure) -> Option<FileId> {
        let is_it = |&own: &Figure| {
            figure.may_be_written_for(own)
                || own.unit.is_none() && own.number == figure.number && !own.number.is_whole()
        };
        notes_of(self.graph, proposal)
            .into_iter()
            .find(|note| self.numbers[note].iter().any(is_it) || self.has_in_a_cell(*note, figure))
    }

    fn has_in_a_cell(&self, note: FileId, figure: Figure) -> bool {
        let bare = Figure { unit: None, ..figure };
        let rows = self.graph.corpus[note]
            .article
            .tree
            .passages
            .iter()
            .filter(|passage| passage.leaf.is_row());
        self.numbers[&note].contains(&bare)
            && rows
                .flat_map(|row| find_tokens(&row.leaf.text))
                .any(|token| token.value.number() == Some(bare))
    }

    /// Those of its heading, its 要点 and its wordings. Its other fields speak of the doc.
    pub fn unsourced(&self, proposal: &Proposal) -> Vec<AuditFinding> {
        let (graph, file, item) =
            (self.graph, proposal.item.file, proposal.item.get(&self.graph.corpus));
        if !has_all_sources(graph, proposal) {
            return Vec::new();
        }
        let stating = item.quotable[1]
            .iter()
            .copied()
            .flatten()
            .chain([item.passages.start])
            .map(|at| Place::whole(graph, file, at));
        let wordings = Place::of_wordings(graph, proposal.item);
        let all: Vec<_> =
            stating.chain(wordings).flat_map(|place| Written::all(graph, &place)).collect();
        let (sourced, others): (Vec<_>, Vec<_>) =
            all.iter().partition(|one| self.source_of(proposal, one.figure).is_some());
        let mut seen = FxHashSet::default();
        let is_explained = |one: &Written| {
            let beside = sourced.iter().filter(|other| other.place.passage == one.place.passage);
            is_derived(one.figure, &Vec::from_iter(beside.map(|other| other.figure)))
        };
        let explained: FxHashSet<_> =
            others.iter().filter(|one| is_explained(one)).map(|one| one.figure).collect();
        let unsourced = others.into_iter().filter(|one| {
            !explained.contains(&one.figure)
                && !self.is_the_docs(proposal, one)
                && seen.insert(one.figure)
        });
        unsourced.map(|one| self.finding(proposal, one, &all)).collect()
    }

    /// An item may quote what the doc has, to compare with it.
    fn is_the_docs(&self, proposal: &Proposal, written: &Written) -> bool {
        let (graph, place) = (self.graph, &written.place);
        let mut links = graph.links.starting_in(place.file, place.passage, place.sentence(graph));
        links.any(|link| matches!(link.target, Target::Version(doc, _) if doc == proposal.doc))
    }

    fn finding(&self, proposal: &Proposal, written: &Written, all: &[Written]) -> AuditFinding {
        let graph = self.graph;
        let subject = subject_of(graph, proposal);
        let path = |note: FileId| graph.corpus[note].article.path.to_string();
        let stated = written.text(graph);
        let message = match self.likely_original(proposal, written, all) {
            Some(own) => Message::new(
                "audit_figure_changed",
                [
                    ("subject", &subject),
                    ("stated", &stated),
                    ("actual", &own.text(graph)),
                    ("note", &path(own.place.file)),
                ],
            ),
            None => {
                let notes: Vec<_> = notes_of(graph, proposal).into_iter().map(path).collect();
                Message::new(
                    "audit_figure_unsourced",
                    [("subject", &subject), ("stated", &stated), ("note", &notes.join(", "))],
                )
            }
        };
        message.at(Code::UnsourcedFigure, written.place.clone())
    }

    /// A note's figure in the same unit that the item lacks, with the same words around it.
    fn likely_original(
        &self,
        proposal: &Proposal,
        written: &Written,
        all: &[Written],
    ) -> Option<Written> {
        let graph = self.graph;
        let around = |place: &Place| {
            Keywords::of(&place.leaf(graph).text[place.sentence(graph)], &graph.corpus.words)
        };
        let mut words = around(&written.place);
        words.add(&proposal.item.get(&graph.corpus).title, &graph.corpus.words);
        let passages = notes_of(graph, proposal).into_iter().flat_map(|note| {
            let tree = &graph.corpus[note].article.tree;
            tree.all().iter().map(move |at| Place::whole(graph, note, at))
        });
        let candidates = passages.flat_map(|place| Written::all(graph, &place));
        let unused = candidates.filter(|own| {
            own.figure.unit == written.figure.unit
                && all.iter().all(|used| used.figure != own.figure)
        });
        let scored = unused.map(|own| (around(&own.place).shared_with(&words), own));
        scored
            .filter(|(shared, _)| *shared > 0)
            .max_by_key(|(shared, _)| *shared)
            .map(|(_, own)| own)
    }
}

/// The files that an item's 来源 fields name.
fn notes_of(graph: &Graph, proposal: &Proposal) -> Vec<FileId> {
    let sources = proposal.item.get(&graph.corpus).sources.iter();
    let links =
        sources.flat_map(|source| graph.links.within(proposal.item.file, source.value.passages));
    distinct(
        links.filter_map(
            |link| if let Target::File(note, _) = link.target { Some(note) } else { None },
        ),
    )
}

/// Whether every source is a file of the site. An address or a paper after a note is only that note's own source.
fn has_all_sources(graph: &Graph, proposal: &Proposal) -> bool {
    let (file, sources) = (proposal.item.file, &proposal.item.get(&graph.corpus).sources);
    let passages = || sources.iter().flat_map(|source| source.value.passages);
    let is_absent = |passage| graph.links.unresolved(file).iter().any(|(at, _)| *at == passage);
    let opens_with_note = |passage: PassageId| {
        let mut links = graph.links.within(file, passage.alone()).iter();
        let first = links.find(|link| {
            matches!(link.target, Target::File(..) | Target::External(_) | Target::Paper(_))
        });
        // A line that names nothing is a label, or a source that cannot be looked up.
        first.map_or(graph.corpus[file].article.tree.text(passage).ends_with(['：', ':']), |link| {
            matches!(link.target, Target::File(..))
        })
    };
    !notes_of(graph, proposal).is_empty()
        && passages().all(|passage| !is_absent(passage) && opens_with_note(passage))
}
