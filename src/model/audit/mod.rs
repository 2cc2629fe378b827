//! What the models got wrong, as far as the site's own files can show it.
//!
//! `claim` holds what briefings say of the doc against its versions, `figures` follows each figure
//! from note to briefing to doc, and `slips` checks the rest. A false alarm costs more than a miss,
//! so what cannot be checked gives no finding.

mod claim;
mod figures;
mod presence;
mod slips;

use std::collections::BTreeMap;
use std::ops::Range;

pub use claim::{Claim, Says, Verdict};
pub use figures::Origin;
use rayon::prelude::*;

use self::figures::Trail;
use self::presence::{Presence, Wanted};
use crate::base::{CheckConfig, Code};
use crate::model::corpus::FileId;
use crate::model::filings::{ItemId, Proposal};
use crate::model::graph::Graph;
use crate::parse::{Break, Leaf, PassageId, piece_around};

/// The audit of a site, or of one file.
#[derive(Default)]
pub struct Audit {
    /// Each briefing's, in reading order.
    claims: BTreeMap<FileId, Vec<Claim>>,
    /// By file, then in reading order.
    pub findings: Vec<AuditFinding>,
    origins: BTreeMap<(FileId, PassageId), Vec<Origin>>,
}

/// Something false, and what is true instead.
pub struct AuditFinding {
    pub code: Code,
    pub place: Place,
    pub message: Message,
}

/// The words of a file that a finding is about.
#[derive(Clone)]
pub struct Place {
    pub file: FileId,
    pub passage: PassageId,
    pub range: Range<usize>,
}

/// One of the theme's words, and the values of its `{names}`, so that it can be said in any language.
#[derive(Clone)]
pub struct Message {
    pub word: &'static str,
    pub values: Vec<(&'static str, String)>,
}

impl Place {
    fn whole(graph: &Graph, file: FileId, passage: PassageId) -> Self {
        Self { file, passage, range: 0..graph.corpus[file].article.tree.text(passage).len() }
    }

    /// Where an item has its wordings.
    fn of_wordings(graph: &Graph, item: ItemId) -> impl Iterator<Item = Self> {
        let wordings = item.get(&graph.corpus).wordings.iter();
        wordings.map(move |one| Self {
            file: item.file,
            passage: one.passage,
            range: one.range.clone(),
        })
    }

    fn leaf<'a>(&self, graph: &'a Graph) -> &'a Leaf {
        graph.corpus[self.file].article.tree.leaf(self.passage)
    }

    /// The sentence around it, as a range of its passage.
    fn sentence(&self, graph: &Graph) -> Range<usize> {
        piece_around(&self.leaf(graph).text, &self.range, Break::Sentence)
    }
}

/// What a finding calls an item: its first paper, or else its title.
fn subject_of(graph: &Graph, proposal: &Proposal) -> String {
    let title = proposal.item.get(&graph.corpus).title_or_label();
    proposal.papers.first().map_or(format!("“{title}”"), ToString::to_string)
}

impl Message {
    fn new<const N: usize>(word: &'static str, values: [(&'static str, &dyn ToString); N]) -> Self {
        Self { word, values: values.map(|(name, value)| (name, value.to_string())).into() }
    }

    fn at(self, code: Code, place: Place) -> AuditFinding {
        AuditFinding { code, place, message: self }
    }
}

impl Audit {
    /// With `only`, what it says of other files may be incomplete.
    pub(super) fn new(graph: &Graph, check: &CheckConfig, only: Option<FileId>) -> Self {
        let is_wanted = |file: FileId| only.is_none_or(|only| only == file);
        let trail = Trail::follow(graph, only);
        let mut audit =
            Self { origins: trail.origins, findings: trail.findings, ..Self::default() };
        for doc in graph.corpus.doc_ids() {
            let briefings: Vec<_> =
                graph.corpus.briefings_of(doc).filter(|&file| is_wanted(file)).collect();
            let strays = trail.strays.iter().filter(|stray| stray.doc == doc);
            // Each briefing is read twice. Keeping all open claims in between would take more memory
            // than the rest of the audit.
            let wanted_by = |&file: &FileId| claim::wanted(&claim::read(graph, doc, file));
            let mut wanted =
                briefings.par_iter().map(wanted_by).reduce(Wanted::default, Wanted::merged);
            wanted.keys.extend(strays.clone().map(|stray| stray.key()));
            let presence = Presence::new(&graph.corpus[doc].history, &wanted);
            let judge = |&file| claim::judge(graph, &presence, file, claim::read(graph, doc, file));
            let (claims, findings): (Vec<_>, Vec<_>) = briefings.par_iter().map(judge).unzip();
            audit.findings.extend(findings.into_iter().flatten());
            audit.findings.extend(strays.filter_map(|stray| stray.finding(graph, &presence)));
            audit.claims.extend(briefings.into_iter().zip(claims));
        }
        audit.findings.extend(slips::find(graph, is_wanted));
        audit.findings.retain(|finding| !check.silences(finding.code));
        audit.findings.sort_by_key(|AuditFinding { place, .. }| {
            (place.file, place.passage, place.range.start)
        });
        audit
    }

    pub fn claims(&self, briefing: FileId) -> &[Claim] {
        self.claims.get(&briefing).map_or(&[], Vec::as_slice)
    }

    pub fn findings_in(&self, file: FileId) -> &[AuditFinding] {
        let from = |file| self.findings.partition_point(|finding| finding.place.file.0 < file);
        &self.findings[from(file.0)..from(file.0 + 1)]
    }

    pub fn findings_at(&self, file: FileId, passage: PassageId) -> &[AuditFinding] {
        let all = self.findings_in(file);
        let from = |passage| all.partition_point(|finding| finding.place.passage < passage);
        &all[from(passage)..from(passage.next())]
    }

    /// Where the figures of a doc's passage came from.
    pub fn origins_at(&self, file: FileId, passage: PassageId) -> &[Origin] {
        self.origins.get(&(file, passage)).map_or(&[], Vec::as_slice)
    }
}
