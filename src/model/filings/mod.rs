//! What each item proposes: its papers, and for each section its wordings.
//!
//! `outcome` says what became of each filing, by its citations or with the help of `trace`.
//! `weigh` then corrects that by what the doc says there, as `remark` reads it. `earlier` finds the
//! items that came before on the same subject.

mod earlier;
mod outcome;
mod remark;
mod trace;
mod weigh;

use std::ops::Range;

use rayon::prelude::*;

pub use self::remark::Remark;
use self::trace::Trace;
pub(super) use self::trace::{Clue, ClueSet, Clues, Holding, Key};
use crate::base::{
    ArxivId, DisputeId, SectionNumber, compacted, distinct, letters_and_digits, names_agree,
};
use crate::model::corpus::{Corpus, DocId, FileId};
use crate::model::history::{LineageId, VersionId};
use crate::model::links::{Link, Links, SectionKey, Target};
use crate::model::titles::proposed_title;
use crate::parse::{Figure, Item, Tree, WordingPlace};
use crate::source::{Decision, DecisionState};

/// An item, by its briefing and its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemId {
    pub file: FileId,
    pub index: usize,
}

/// A proposal, by its place among all the wiki's. Those of later briefings compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProposalId(pub(super) usize);

/// One filing of a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FilingId {
    pub proposal: ProposalId,
    /// Its place among the item's filings.
    pub index: usize,
}

/// An item, with its references resolved.
pub struct Proposal {
    pub id: ProposalId,
    pub item: ItemId,
    pub doc: DocId,
    /// The version that its briefing was written against. `None` if all at hand are later.
    pub baseline: Option<VersionId>,
    /// The papers that it is about.
    pub papers: Vec<ArxivId>,
    pub filings: Vec<Filing>,
    /// Those that are about it, whatever their status.
    pub disputes: Vec<(DocId, DisputeId)>,
    /// Of these, the ones that put ⚠ on it.
    pub(super) open_disputes: Vec<(DocId, DisputeId)>,
    /// The items of earlier briefings on the same subject, oldest first.
    pub earlier: Vec<ProposalId>,
    /// All the editor's decisions on it, those that others outrank included.
    pub decisions: Vec<Decision>,
    /// The first name in its title, if the doc had not used that name by the baseline.
    pub(super) new_name: Option<String>,
}

/// One section that an item is filed under, and what became of it there.
pub struct Filing {
    pub section: SectionKey,
    /// The section's number as the briefing writes it, which no renumbering changes.
    pub written_number: Option<SectionNumber>,
    /// The number and title of a section that it asks for: `§1.(4) 图检索`, after `新增`.
    pub new_section: Option<String>,
    pub wordings: Vec<Wording>,
    pub status: FilingStatus,
    /// What the status was told by. None if it is untraceable.
    pub basis: Option<Basis>,
    /// The doc's own words behind the status.
    pub evidence: Vec<Remark>,
    /// The editor's word on it.
    pub decision: Option<Decision>,
}

/// One text that a filing proposes.
pub struct Wording {
    /// As the briefing has it.
    pub text: String,
    /// What the clues point into. It is blank where the wording is struck out.
    traced: String,
    pub(super) clues: Clues,
    /// The papers that it names, its item's own or not.
    cited: Vec<ArxivId>,
    /// Where the item has papers, this follows only the wording's figures.
    pub trace: Trace,
}

/// What a filing is traced by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    Paper,
    /// An inference, from the terms of its wordings.
    Wording,
}

/// Whether the section holds the item today.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilingStatus {
    /// The doc's text is not at hand, or there is nothing distinctive to trace.
    Untraceable,
    /// The section held it in the baseline, and still does.
    Already,
    /// The section has held it since this later version.
    Landed(VersionId),
    /// This other section holds it.
    Elsewhere(LineageId),
    /// The doc has it, with another value for one of its figures.
    Differs,
    /// The doc names it only to turn it down.
    Declined,
    Pending,
}

impl FilingStatus {
    /// As the JSON and the theme spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Untraceable => "untraceable",
            Self::Already => "already",
            Self::Landed(_) => "landed",
            Self::Elsewhere(_) => "elsewhere",
            Self::Differs => "differs",
            Self::Declined => "declined",
            Self::Pending => "pending",
        }
    }

    /// Whether the section that it is filed under has absorbed it.
    pub fn is_held(self) -> bool {
        matches!(self, Self::Already | Self::Landed(_))
    }
}

impl Proposal {
    /// Its filings, each with its id.
    pub fn identified_filings(&self) -> impl Iterator<Item = (FilingId, &Filing)> {
        (0..).map(|index| FilingId { proposal: self.id, index }).zip(&self.filings)
    }
}

impl Filing {
    pub fn is_rejected(&self) -> bool {
        self.decision.as_ref().is_some_and(|decision| decision.state == DecisionState::Rejected)
    }

    /// Whether the editor's decision is its one verdict, so that its status is not to be shown.
    pub fn is_overruled(&self) -> bool {
        self.is_rejected() || self.decision.is_some() && !self.status.is_held()
    }

    /// Whether the editor has rejected it, or the doc has declined it and the editor has let that stand.
    pub fn is_turned_down(&self) -> bool {
        self.is_rejected() || self.status == FilingStatus::Declined && self.decision.is_none()
    }

    /// Whether the section holds one of its wordings.
    pub fn holds(&self, wording: &Wording) -> bool {
        let is_here = match self.basis {
            Some(Basis::Paper) => self.status.is_held(),
            _ => !matches!(self.status, FilingStatus::Elsewhere(_)),
        };
        is_here && wording.is_held()
    }
}

impl Wording {
    /// The measurements that it proposes.
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        self.clues.figures(self.clues.measurements)
    }

    /// Whether the section that it was traced in holds it. See also [`Filing::holds`].
    pub fn is_held(&self) -> bool {
        self.trace.holding.is_held()
    }

    /// The evidence that the doc has, as the wording spells it.
    pub fn found(&self) -> Vec<&str> {
        self.quote(&self.trace.found)
    }

    /// The evidence that it lacks.
    pub fn missing(&self) -> Vec<&str> {
        self.quote(&self.trace.missing)
    }

    fn quote(&self, ranges: &[Range<usize>]) -> Vec<&str> {
        ranges.iter().map(|range| &self.traced[range.clone()]).collect()
    }

    fn new(corpus: &Corpus, links: &Links, file: FileId, place: &WordingPlace) -> Self {
        let (passage, start) = (place.passage, place.range.start);
        let leaf = corpus[file].article.tree.leaf(passage);
        let traced = leaf.standing_text(place.range.clone());
        let links = || links.starting_in(file, passage, place.range.clone());
        let bookkeeping =
            links().filter(|link| !matches!(link.target, Target::Paper(_) | Target::External(_)));
        let bookkeeping: Vec<_> =
            bookkeeping.map(|link| link.range.start - start..link.range.end - start).collect();
        let clues = Clues::of(&traced, &bookkeeping, &corpus.words);
        let text = leaf.plain_text(place.range.clone()).into_owned();
        let cited = links().filter_map(|link| link.paper.clone()).collect();
        Self { text, traced, clues, cited, trace: Trace::default() }
    }
}

impl ItemId {
    pub fn get(self, corpus: &Corpus) -> &Item {
        &corpus[self.file].briefing().expect("only briefings have items").items[self.index]
    }

    /// `2026-09-30-llm-infra-e1prep#item-3`: what `decisions.toml` and the commands call it. Where
    /// several briefings have one stem, that is its [`Self::long_name`].
    pub fn name(self, corpus: &Corpus) -> String {
        if corpus.shares_stem(self.file) { self.long_name(corpus) } else { self.short_name(corpus) }
    }

    /// Both names that users may type for it.
    pub fn names(self, corpus: &Corpus) -> [String; 2] {
        [self.short_name(corpus), self.long_name(corpus)]
    }

    fn short_name(self, corpus: &Corpus) -> String {
        let file = &corpus[self.file];
        format!(
            "{}#{}",
            file.article.path.stem(),
            file.anchors.get(self.get(corpus).passages.start)
        )
    }

    /// With its briefing's folder: `inbox/jay/2026-09-30#item-3`.
    pub fn long_name(self, corpus: &Corpus) -> String {
        match corpus[self.file].article.path.folder() {
            "" => format!("./{}", self.short_name(corpus)),
            folder => format!("{folder}/{}", self.short_name(corpus)),
        }
    }
}

/// Finds what became of each filing, and which items came before each on its subject.
pub(super) fn trace(corpus: &Corpus, proposals: &mut [Proposal]) {
    outcome::trace_filings(corpus, proposals);
    earlier::link_to_earlier(corpus, proposals);
}

/// The items of all briefings, oldest first. Their filings have yet to be traced.
pub(super) fn proposals(corpus: &Corpus, links: &Links) -> Vec<Proposal> {
    let briefings = corpus.briefings().into_iter();
    let items = briefings.flat_map(|(file, doc, outline)| {
        let baseline = corpus.baseline(file);
        (0..outline.items.len()).map(move |index| (ItemId { file, index }, doc, baseline))
    });
    let proposal = |(place, (id, doc, baseline)): (usize, (ItemId, _, _))| {
        let (file, item) = (id.file, id.get(corpus));
        Proposal {
            id: ProposalId(place),
            item: id,
            doc,
            baseline,
            papers: papers(&corpus[file].article.tree, item, links.within(file, item.passages)),
            filings: compacted(filings(corpus, links, doc, file, item)),
            disputes: Vec::new(),
            open_disputes: Vec::new(),
            earlier: Vec::new(),
            decisions: Vec::new(),
            new_name: None,
        }
    };
    Vec::from_iter(items).into_par_iter().enumerate().map(proposal).collect()
}

/// Those in its heading and its fields for papers. Failing those, any that is itself its source.
fn papers(tree: &Tree, item: &Item, cited: &[Link]) -> Vec<ArxivId> {
    let among = |is_wanted: &dyn Fn(&Link) -> bool| {
        distinct(cited.iter().filter(|link| is_wanted(link)).filter_map(|link| link.paper.clone()))
    };
    let stated = among(&|link| item.is_about(link.passage, link.range.start));
    let is_source = |link: &Link| {
        let mut own = item.sources.iter().filter(|source| source.scope == item.passages);
        // A card is one more note that the briefing has read.
        !matches!(link.target, Target::File(..))
            && own.any(|source| source.is_cited_at(tree, link.passage, &link.range))
    };
    if stated.is_empty() { among(&is_source) } else { stated }
}

/// Whether a briefing's baseline had a section under that title, so that `新增` is only about its text.
fn had_section(
    corpus: &Corpus,
    doc: DocId,
    file: FileId,
    section: &SectionKey,
    title: &str,
) -> bool {
    let (SectionKey::Known(id), Some(baseline)) = (section, corpus.baseline(file)) else {
        return false;
    };
    corpus[doc].history.text_in(baseline, *id).is_some_and(|text| {
        text.heading.depth > 0
            && names_agree(&letters_and_digits(&text.heading.title), &letters_and_digits(title))
    })
}

/// One for each section, however many wordings the item gives it.
fn filings(corpus: &Corpus, links: &Links, doc: DocId, file: FileId, item: &Item) -> Vec<Filing> {
    let mut filings: Vec<Filing> = Vec::new();
    let mut places = rustc_hash::FxHashMap::default();
    for link in links.within(file, item.passages) {
        let Target::Section(of, section) = &link.target else { continue };
        if *of != doc || !item.files_at(link.passage, link.range.start) {
            continue;
        }
        let place = *places.entry(section).or_insert_with(|| {
            let text = corpus[file].article.tree.text(link.passage);
            let written = &text[link.range.clone()];
            let new_title = proposed_title(text, &link.range, &corpus.words)
                .filter(|title| !had_section(corpus, doc, file, section, title));
            filings.push(Filing {
                section: section.clone(),
                written_number: SectionNumber::parse(written),
                new_section: new_title.map(|title| format!("{written} {title}")),
                wordings: Vec::new(),
                status: FilingStatus::Untraceable,
                basis: None,
                evidence: Vec::new(),
                decision: None,
            });
            filings.len() - 1
        });
        let wordings = item.wordings_for(link.passage, link.range.start).iter();
        filings[place].wordings.reserve_exact(wordings.len());
        filings[place].wordings.extend(wordings.map(|at| Wording::new(corpus, links, file, at)));
    }
    filings
}
