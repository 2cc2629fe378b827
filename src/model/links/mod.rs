//! Every reference resolved (`resolve`), and every link turned around (`mention`).

mod mention;
mod pictures;
mod resolve;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub use mention::{Mention, MentionRole};
pub use resolve::is_web_address;
use rustc_hash::FxHashMap;

use crate::base::{ArxivId, DisputeId, SectionNumber, Sink, Timings, VersionLabel};
use crate::model::corpus::{Corpus, DocId, FileId};
use crate::model::history::LineageId;
use crate::parse::{PassageId, Passages};
use crate::source::{Inventory, Picture, Project, SourcePath};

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
    /// A wikilink that shows only its label: it fits two files equally, or none.
    Nowhere,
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
    /// Also measures the local images that pages show.
    pub(super) fn resolve(
        corpus: &Corpus,
        project: &Project,
        inventory: &Inventory,
        timings: &Timings,
        sink: &Sink,
    ) -> (Self, BTreeMap<SourcePath, Picture>) {
        let (mut outgoing, unresolved) =
            timings.stage("resolve references", || resolve::all(corpus, project, inventory, sink));
        let pictures =
            timings.stage("measure images", || pictures::measure(&mut outgoing, project, sink));
        let incoming = timings.stage("gather backlinks", || mention::gather(corpus, &outgoing));
        (Self { outgoing, incoming, unresolved }, pictures)
    }

    /// The links that are written in some passages of a file.
    pub fn within(&self, file: FileId, passages: Passages) -> &[Link] {
        let all = &self.outgoing[file.0];
        let from = |passage| all.partition_point(|link| link.passage < passage);
        &all[from(passages.start)..from(passages.end)]
    }

    /// The links that start in a part of a passage.
    pub(super) fn starting_in(
        &self,
        file: FileId,
        passage: PassageId,
        part: Range<usize>,
    ) -> impl Iterator<Item = &Link> {
        let links = self.within(file, passage.alone()).iter();
        links.filter(move |link| part.contains(&link.range.start))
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
    pub(super) fn targets(&self) -> impl Iterator<Item = &Target> {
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
