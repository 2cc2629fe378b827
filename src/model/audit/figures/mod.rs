//! Follows figures from a note to the item that cites it (`sources`), and from the item to the doc.

mod sources;

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::sources::Notes;
use super::presence::Presence;
use super::{AuditFinding, Message, Place, subject_of};
use crate::base::{Code, ellipsized};
use crate::model::corpus::{DocId, FileId};
use crate::model::filings::{Filing, FilingStatus, Key, Proposal, ProposalId, Remark};
use crate::model::graph::Graph;
use crate::parse::{Decimal, Figure, Kind, PassageId, TokenValue, find_tokens};

/// All that following the figures has shown.
#[derive(Default)]
pub struct Trail {
    pub findings: Vec<AuditFinding>,
    pub origins: BTreeMap<(FileId, PassageId), Vec<Origin>>,
    pub strays: Vec<Stray>,
}

/// Where the figures of a doc's sentence came from.
pub struct Origin {
    /// The end of the sentence.
    pub at: usize,
    pub proposal: ProposalId,
    /// The first of the item's sources that has one of the figures.
    pub note: Option<FileId>,
}

/// A figure of today's doc that no other file has.
pub struct Stray {
    pub doc: DocId,
    written: Written,
}

/// A figure, and where a file has it.
struct Written {
    figure: Figure,
    place: Place,
}

impl Written {
    /// Those of a part of a passage, but for any that are struck out or in code.
    fn all(graph: &Graph, place: &Place) -> Vec<Self> {
        let leaf = place.leaf(graph);
        if matches!(leaf.kind, Kind::Code { .. }) {
            return Vec::new();
        }
        let figures = Self::read(graph, place.clone(), |value| match value {
            TokenValue::Figure(figure) if !figure.is_one_day() => Some(figure),
            _ => None,
        });
        figures.filter(|one| !leaf.is_struck_at(one.place.range.start)).collect()
    }

    /// The tokens of a part of a passage for which `pick` gives a figure.
    fn read(
        graph: &Graph,
        place: Place,
        pick: fn(TokenValue) -> Option<Figure>,
    ) -> impl Iterator<Item = Self> {
        let tokens = find_tokens(&place.leaf(graph).text[place.range.clone()]);
        tokens.into_iter().filter_map(move |token| {
            let range = place.range.start + token.range.start..place.range.start + token.range.end;
            Some(Self { figure: pick(token.value)?, place: Place { range, ..place } })
        })
    }

    /// With the sign and the currency that stand before its number.
    fn text<'a>(&self, graph: &'a Graph) -> &'a str {
        let text = &self.place.leaf(graph).text;
        let before = text[..self.place.range.start].trim_end_matches(['-', '−', '+', '$', '¥']);
        let is_in_a_range = before.ends_with(|c: char| c.is_ascii_alphanumeric());
        &text[if is_in_a_range { self.place.range.start } else { before.len() }
            ..self.place.range.end]
    }
}

/// Whether a writer may have worked a figure out from two others: `4.5×`, from 85 ms and 380 ms.
fn is_derived(figure: Figure, others: &[Figure]) -> bool {
    /// Among more figures than this, some two would give any ratio.
    const MOST_COMPARED: usize = 24;
    let others = &others[..others.len().min(MOST_COMPARED)];
    others.iter().any(|&a| others.iter().any(|&b| figure.compares(a, b)))
}

impl Trail {
    /// A doc's figures may come from any item, while a briefing's come from its own items' notes.
    pub fn follow(graph: &Graph, only: Option<FileId>) -> Self {
        let only_item_file = only.filter(|&file| !graph.corpus[file].is_doc());
        let items = only_item_file.map_or(&graph.proposals[..], |file| graph.proposals_in(file));
        let notes = Notes::cited_by(graph, items);
        let mut trail = Self::default();
        trail.findings.par_extend(items.par_iter().flat_map_iter(|item| notes.unsourced(item)));
        if only_item_file.is_some() {
            return trail;
        }
        let mut differing = FxHashSet::default();
        for proposal in &graph.proposals {
            for (filing, remark) in proposal
                .filings
                .iter()
                .flat_map(|filing| filing.evidence.iter().map(move |remark| (filing, remark)))
            {
                let Some(place) = place_of(graph, proposal.doc, remark) else { continue };
                match filing.status {
                    FilingStatus::Differs => {
                        let found = differences(graph, proposal, &place).into_iter();
                        let new = found.filter(|found| {
                            differing.insert((found.place.passage, found.place.range.start))
                        });
                        trail.findings.extend(new.filter(|_| !filing.is_overruled()));
                    }
                    FilingStatus::Landed(_) | FilingStatus::Elsewhere(_) => {
                        trail.add_origin(graph, &notes, (proposal, filing), &place)
                    }
                    _ => {}
                }
            }
        }
        trail.strays = strays(graph);
        trail.strays.retain(|stray| {
            let place = &stray.written.place;
            !differing.contains(&(place.passage, place.range.start))
        });
        trail
    }

    fn add_origin(
        &mut self,
        graph: &Graph,
        notes: &Notes,
        (proposal, filing): (&Proposal, &Filing),
        place: &Place,
    ) {
        let proposed: Vec<_> =
            filing.wordings.iter().flat_map(|wording| wording.figures()).collect();
        let mut taken = Written::all(graph, place);
        taken.retain(|stated| proposed.iter().any(|figure| figure.agrees_with(stated.figure)));
        let Some(last) = taken.last() else { return };
        let (origins, at) =
            (self.origins.entry((place.file, place.passage)).or_default(), last.place.range.end);
        if origins.iter().all(|origin| origin.at != at) {
            let note = taken.iter().find_map(|stated| notes.source_of(proposal, stated.figure));
            origins.push(Origin { at, proposal: proposal.id, note });
        }
    }
}

fn place_of(graph: &Graph, doc: DocId, remark: &Remark) -> Option<Place> {
    let (file, passage) = graph.place_of(doc, remark)?;
    Some(Place { file, passage, range: remark.range.clone() })
}

/// Each number of a remark that the item does not have, beside one of the item's that the remark lacks.
fn differences(graph: &Graph, proposal: &Proposal, remark: &Place) -> Vec<AuditFinding> {
    let (file, item) = (proposal.item.file, proposal.item.get(&graph.corpus));
    let numbers = |place| Written::read(graph, place, |value| value.number());
    let wordings = Place::of_wordings(graph, proposal.item);
    let mut lost: Vec<_> = wordings
        .chain([Place::whole(graph, file, item.passages.start)])
        .flat_map(numbers)
        .collect();
    let known: Vec<_> =
        item.passages.iter().flat_map(|at| numbers(Place::whole(graph, file, at))).collect();
    let mut stated: Vec<_> = numbers(remark.clone()).collect();
    lost.retain(|own| !stated.iter().any(|other| other.figure.agrees_with(own.figure)));
    stated.retain(|new| !known.iter().any(|own| new.figure.may_be_written_for(own.figure)));
    // Numbers without a unit are paired only where no figure differs.
    let has_unit = stated.iter().any(|new| {
        new.figure.unit.is_some() && lost.iter().any(|own| own.figure.unit == new.figure.unit)
    });
    let subject = subject_of(graph, proposal);
    let finding = |new: Written| {
        let own = lost.remove(lost.iter().position(|own| own.figure.unit == new.figure.unit)?);
        lost.retain(|other| other.figure != own.figure);
        let values: [(_, &dyn ToString); 4] = [
            ("subject", &subject),
            ("stated", &new.text(graph)),
            ("actual", &own.text(graph)),
            ("item", &proposal.item.name(&graph.corpus)),
        ];
        Some(Message::new("audit_figure_differs", values).at(Code::FigureDiffers, new.place))
    };
    stated
        .into_iter()
        .filter(|new| new.figure.unit.is_some() == has_unit)
        .filter_map(finding)
        .collect()
}

/// The figures of each briefed doc that no briefing, note or card has.
fn strays(graph: &Graph) -> Vec<Stray> {
    let (corpus, mut strays) = (&graph.corpus, Vec::new());
    for doc in corpus
        .doc_ids()
        .filter(|&doc| graph.since.is_none() && corpus.briefings_of(doc).next().is_some())
    {
        let Some((file, outline)) = corpus.current(doc) else { continue };
        let stating = outline.sections.iter().filter(|section| !section.heading.is_listing);
        for passage in stating.flat_map(|section| section.passages) {
            let all = Written::all(graph, &Place::whole(graph, file, passage));
            let figures: Vec<_> = all.iter().map(|one| one.figure).collect();
            let own = all.into_iter().filter(|one| !is_derived(one.figure, &figures));
            strays.extend(own.map(|written| Stray { doc, written }));
        }
    }
    // Most figures are found in the first files that are read, so the rest are searched for few.
    const FILES_AT_ONCE: usize = 64;
    let others: Vec<_> =
        corpus.files().filter(|(_, file)| !file.is_doc()).map(|(_, file)| file).collect();
    for files in others.chunks(FILES_AT_ONCE) {
        if strays.is_empty() {
            break;
        }
        let passages = files.par_iter().flat_map_iter(|file| &file.article.tree.passages);
        let numbers = passages
            .flat_map_iter(|passage| find_tokens(&passage.leaf.text))
            .filter_map(|token| token.value.number());
        let mut by_number: FxHashMap<Decimal, Vec<Figure>> = FxHashMap::default();
        for figure in numbers.collect::<FxHashSet<_>>().into_iter().flat_map(Figure::with_roundings)
        {
            by_number.entry(figure.number).or_default().push(figure);
        }
        strays.retain(|Stray { written, .. }| {
            !by_number
                .get(&written.figure.number)
                .is_some_and(|all| all.iter().any(|one| one.agrees_with(written.figure)))
        });
    }
    strays
}

impl Stray {
    pub fn key(&self) -> Key {
        Key::Number(self.written.figure.number)
    }

    /// None if the doc had the figure before the briefings at hand were written.
    pub fn finding(&self, graph: &Graph, presence: &Presence) -> Option<AuditFinding> {
        let (history, written) = (&graph.corpus[self.doc].history, &self.written);
        let since = presence
            .of(self.key(), Some(written.figure))
            .map(|seen| *seen.versions.start())
            .min()?;
        let first_baseline = graph.corpus.baseline(graph.corpus.briefings_of(self.doc).next()?);
        (history.is_known_to_bring(since) && Some(since) > first_baseline).then(|| {
            let values: [(_, &dyn ToString); 3] = [
                ("stated", &written.text(graph)),
                ("version", &history[since].label),
                ("subject", &subject_beside(graph, &written.place)),
            ];
            Message::new("audit_figure_stray", values)
                .at(Code::UnsourcedFigure, written.place.clone())
        })
    }
}

/// The paper that a sentence cites, or else its words.
fn subject_beside(graph: &Graph, place: &Place) -> String {
    let (text, sentence) = (&place.leaf(graph).text, place.sentence(graph));
    let mut links = graph.links.starting_in(place.file, place.passage, sentence.clone());
    let paper = links.find_map(|link| link.paper.as_ref());
    paper
        .map_or_else(|| format!("“{}”", ellipsized(text[sentence].trim(), 60)), ToString::to_string)
}
