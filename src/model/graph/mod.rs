//! The wiki as a graph: every reference resolved, and every link turned around.
//!
//! [`Wiki::build`] resolves each file's references (`resolve`), gathers them by target (`mention`),
//! and from those builds the sections, disputes, filings and papers, stubs included. `outcome` says
//! what became of each filing, and `worklist` which are left.

mod card_fields;
mod dispute;
mod filing;
mod listing;
mod mention;
mod outcome;
mod paper;
mod resolve;
mod said;
mod section;
mod title;
mod trace;
mod worklist;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, Range};

pub use dispute::{Dispute, ItemReason, Register, StatusSource, have_one_subject};
pub use filing::{Basis, Filing, FilingId, FilingStatus, Proposal, ProposalId, Wording};
pub use mention::{Mention, MentionRole};
pub use paper::{Paper, PaperEvent, TitleSource};
use rayon::prelude::*;
pub use resolve::is_web_address;
use rustc_hash::FxHashMap;
pub use section::{Section, SectionState, Sections};
pub use title::cited_title;
pub use worklist::{Task, TaskKind, Worklist};

use crate::base::{ArxivId, Date, DisputeId, SectionNumber, Sink, Timings, VersionLabel};
use crate::model::corpus::{Corpus, DocId, FileId, Scope};
use crate::model::history::{LineageId, VersionId};
use crate::model::topic::Topics;
use crate::parse::{PassageId, Passages};
use crate::source::{Decisions, Inventory, Picture, Project, SourcePath};

/// The whole site with its references resolved: all that pages and reports are made from.
pub struct Wiki {
    pub corpus: Corpus,
    pub links: Links,
    /// One for each doc, like `disputes` and `worklists`.
    sections: Vec<Sections>,
    disputes: Vec<Register>,
    worklists: Vec<Worklist>,
    /// For each doc, the versions that are withheld, or cited but not at hand.
    absent_versions: Vec<BTreeSet<VersionLabel>>,
    /// The briefings' items, oldest briefing first.
    pub proposals: Vec<Proposal>,
    pub papers: BTreeMap<ArxivId, Paper>,
    pub topics: Topics,
    /// In a partial export, the day before which briefings and notes are left out. A first date or
    /// a count that those would change is then unknown.
    pub since: Option<Date>,
    /// The local images that pages show.
    pub pictures: BTreeMap<SourcePath, Picture>,
}

/// A reference that leads somewhere.
#[derive(Debug)]
pub struct Link {
    pub passage: PassageId,
    pub range: Range<usize>,
    /// The part of `range` to show, which is less only for a wikilink.
    pub shown: Range<usize>,
    pub target: Target,
    pub is_image: bool,
    /// The paper that it cites, even where it leads to arxiv.org or to a card.
    pub paper: Option<ArxivId>,
}

/// Where a link leads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Paper(ArxivId),
    Doc(DocId),
    Section(DocId, SectionKey),
    Dispute(DocId, DisputeId),
    DisputeRange(DocId, DisputeId, DisputeId),
    Version(DocId, VersionLabel),
    /// A file, or one of its passages.
    File(FileId, Option<PassageId>),
    /// A folder that holds notes.
    Folder(String),
    /// A local image, an attachment, or a file under `static/`.
    Asset(SourcePath),
    External(String),
}

/// Names a section within its doc, whatever it is numbered or titled today.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SectionKey {
    /// A section of some version at hand.
    Known(LineageId),
    /// A number that is cited, but that no version at hand has.
    Stub(SectionNumber),
}

/// A reference that leads nowhere, as written.
pub enum Unresolved {
    Link(String),
    Anchor(String),
    Image(String),
    /// A file that is named in passing, or that exists but is not published. That is no fault.
    Absent(String),
}

/// Links by where they are written, and by what they cite.
pub struct Links {
    /// For each file, in reading order.
    outgoing: Vec<Vec<Link>>,
    incoming: FxHashMap<Target, Vec<Mention>>,
    /// For each file, each with its passage.
    unresolved: Vec<Vec<(PassageId, Unresolved)>>,
}

impl Links {
    /// The links that are written in some passages of a file.
    pub fn within(&self, file: FileId, passages: Passages) -> &[Link] {
        let all = &self.outgoing[file.0];
        let from = |passage| all.partition_point(|link| link.passage < passage);
        &all[from(passages.start)..from(passages.end)]
    }

    pub fn unresolved(&self, file: FileId) -> &[(PassageId, Unresolved)] {
        &self.unresolved[file.0]
    }

    /// In file order, then reading order.
    pub fn mentions(&self, target: &Target) -> &[Mention] {
        self.incoming.get(target).map_or(&[], Vec::as_slice)
    }

    /// The link that a mention was made from.
    pub fn of(&self, mention: &Mention) -> &Link {
        &self.outgoing[mention.file.0][mention.link]
    }

    /// All that is mentioned, in no set order.
    fn targets(&self) -> impl Iterator<Item = &Target> {
        self.incoming.keys()
    }

    pub fn assets(&self) -> BTreeSet<&SourcePath> {
        self.outgoing.iter().flatten().filter_map(Link::asset).collect()
    }
}

impl Link {
    pub fn asset(&self) -> Option<&SourcePath> {
        if let Target::Asset(path) = &self.target { Some(path) } else { None }
    }
}

impl Wiki {
    /// Reads and links the files of `inventory`. One that cannot be read is reported and left out.
    pub fn build(
        project: &Project,
        inventory: &Inventory,
        scope: Scope,
        timings: &Timings,
        sink: &Sink,
    ) -> Self {
        let corpus =
            timings.stage("read and parse", || Corpus::read(project, inventory, scope, sink));
        let (mut outgoing, unresolved) =
            timings.stage("resolve references", || resolve::all(&corpus, project, inventory, sink));
        let pictures =
            timings.stage("measure images", || measure_pictures(&mut outgoing, project, sink));
        let (links, sections) = timings.stage("gather backlinks", || {
            let incoming = mention::gather(&corpus, &outgoing);
            let links = Links { incoming, outgoing, unresolved };
            let sections: Vec<_> =
                corpus.doc_ids().map(|doc| Sections::new(&corpus, &links, doc)).collect();
            (links, sections)
        });
        let (mut proposals, mut disputes) =
            timings.stage("trace filings and disputes", || trace_all(&corpus, &links));

        if scope.since.is_some() {
            // A briefing that is left out may have raised any of them.
            disputes
                .iter_mut()
                .flat_map(BTreeMap::values_mut)
                .for_each(|dispute| dispute.raised = None);
        }

        let decisions = sink.recover(Decisions::read(project, sink)).unwrap_or_default();
        // A decision on a briefing that `since` leaves out is no fault.
        let sink = if scope.since.is_some() { &Sink::ignored() } else { sink };
        worklist::apply_decisions(&corpus, &sections, &decisions, &mut proposals, sink);
        let worklist = |doc: DocId| Worklist::new(&corpus, doc, &sections[doc.0], &proposals);
        let worklists =
            timings.stage("list what is left", || corpus.doc_ids().map(worklist).collect());

        let papers = timings
            .stage("catalogue papers", || paper::catalogue(&corpus, &links, &proposals, &disputes));
        let absent_versions =
            corpus.doc_ids().map(|doc| absent_versions(&corpus, &links, doc)).collect();
        let mut wiki = Self {
            corpus,
            links,
            sections,
            disputes,
            worklists,
            absent_versions,
            proposals,
            papers,
            topics: Topics::default(),
            since: scope.since,
            pictures,
        };
        wiki.topics = timings.stage("find names", || Topics::find(&wiki, &project.config.topics));
        wiki
    }

    pub fn sections(&self, doc: DocId) -> &Sections {
        &self.sections[doc.0]
    }

    /// The innermost section that holds a passage, if the file is a doc.
    pub fn section_at(&self, file: FileId, passage: PassageId) -> Option<(DocId, &Section)> {
        let (doc, id) = self.corpus.section_at(file, passage)?;
        Some((doc, &self.sections(doc)[&SectionKey::Known(id)]))
    }

    pub fn disputes(&self, doc: DocId) -> &Register {
        &self.disputes[doc.0]
    }

    /// The disputes that put ⚠ on an item.
    pub fn open_disputes<'a>(
        &'a self,
        proposal: &'a Proposal,
    ) -> impl Iterator<Item = (DocId, &'a DisputeId, &'a Dispute)> {
        let all = proposal.disputes.iter().map(|(doc, id)| (*doc, id, &self.disputes(*doc)[id]));
        all.filter(|(_, _, dispute)| dispute.is_open())
    }

    pub fn worklist(&self, doc: DocId) -> &Worklist {
        &self.worklists[doc.0]
    }

    /// Every version of a doc, oldest first: its id, or `None` if only cited.
    pub fn versions(&self, doc: DocId) -> Vec<(&VersionLabel, Option<VersionId>)> {
        let history = &self.corpus[doc].history;
        let mut absent = self.absent_versions[doc.0].iter().peekable();
        let mut versions = Vec::new();
        for id in history.version_ids() {
            let label = &history[id].label;
            while let Some(stub) = absent.next_if(|&stub| stub < label) {
                versions.push((stub, None));
            }
            versions.push((label, Some(id)));
        }
        versions.extend(absent.map(|stub| (stub, None)));
        versions
    }

    /// The papers that a section cites, without its subsections. For a stub, those of the items
    /// filed under it.
    pub fn papers_of(&self, doc: DocId, section: &Section) -> Vec<&ArxivId> {
        match section.passages() {
            Some((file, passages)) => distinct(
                self.links.within(file, passages).iter().filter_map(|link| link.paper.as_ref()),
            ),
            None => distinct(
                self.filed_under(doc, |key| *key == section.key)
                    .flat_map(|proposal| &proposal.papers),
            ),
        }
    }

    /// The items that are filed under any wanted section, oldest first.
    pub fn filed_under(
        &self,
        doc: DocId,
        wanted: impl Fn(&SectionKey) -> bool,
    ) -> impl DoubleEndedIterator<Item = &Proposal> {
        self.proposals.iter().filter(move |item| {
            item.doc == doc && item.filings.iter().any(|filing| wanted(&filing.section))
        })
    }

    /// A briefing's items, in reading order.
    pub fn proposals_in(&self, file: FileId) -> &[Proposal] {
        let key = |file: FileId| (self.corpus[file].article.date, file);
        let start = self.proposals.partition_point(|proposal| key(proposal.item.file) < key(file));
        &self.proposals
            [start..start + self.corpus[file].briefing().map_or(0, |outline| outline.items.len())]
    }
}

impl Index<ProposalId> for Wiki {
    type Output = Proposal;

    fn index(&self, id: ProposalId) -> &Proposal {
        &self.proposals[id.0]
    }
}

impl Index<FilingId> for Wiki {
    type Output = Filing;

    fn index(&self, id: FilingId) -> &Filing {
        &self[id.proposal].filings[id.index]
    }
}

fn absent_versions(corpus: &Corpus, links: &Links, doc: DocId) -> BTreeSet<VersionLabel> {
    let cited = links.targets().filter_map(|target| match target {
        Target::Version(of, label) if *of == doc => Some(label.clone()),
        _ => None,
    });
    let baselines = corpus.briefings_of(doc).filter_map(|file| corpus.baseline_label(file));
    let withheld = corpus[doc].history.withheld.iter().map(|version| version.label.clone());
    cited
        .chain(baselines)
        .chain(withheld)
        .filter(|label| corpus[doc].history.find(label).is_none())
        .collect()
}

/// Every item with what became of it, and each doc's disputes, tied to each other.
fn trace_all(corpus: &Corpus, links: &Links) -> (Vec<Proposal>, Vec<Register>) {
    let (mut proposals, mut disputes): (_, Vec<_>) = rayon::join(
        || {
            let mut proposals = filing::proposals(corpus, links);
            outcome::trace_filings(corpus, &mut proposals);
            proposals
        },
        || corpus.doc_ids().map(|doc| dispute::register(corpus, links, doc)).collect(),
    );
    dispute::tie_to_items(corpus, links, &mut disputes, &mut proposals);
    (proposals, disputes)
}

/// An image that is refused is unlinked, so that its page shows the alt text.
fn measure_pictures(
    links: &mut [Vec<Link>],
    project: &Project,
    sink: &Sink,
) -> BTreeMap<SourcePath, Picture> {
    let shown: BTreeSet<_> = links
        .iter()
        .flatten()
        .filter(|link| link.is_image)
        .filter_map(Link::asset)
        .filter(|path| path.is_image())
        .cloned()
        .collect();
    let measure = |path: SourcePath| {
        (project.worktree.read_asset(&path).and_then(|bytes| Picture::measure(&path, &bytes)), path)
    };
    let mut pictures = BTreeMap::new();
    for (measured, path) in shown.into_par_iter().map(measure).collect::<Vec<_>>() {
        match measured {
            Ok(picture) => pictures.extend(picture.map(|picture| (path, picture))),
            Err(problem) => {
                if problem.is_error() {
                    links
                        .iter_mut()
                        .for_each(|links| links.retain(|link| link.asset() != Some(&path)));
                }
                sink.report(problem);
            }
        }
    }
    pictures
}

/// Each value once, where it first comes.
pub fn distinct<T: Clone + Eq + std::hash::Hash>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = rustc_hash::FxHashSet::default();
    values.into_iter().filter(|value| seen.insert(value.clone())).collect()
}
