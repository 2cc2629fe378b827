//! What a briefing says that a version of its doc has or lacks.
//!
//! | Text | Claims |
//! |---|---|
//! | `arXiv:2609.25963 GeoPair（v3.43 已实质锚入）` | v3.43 has that paper |
//! | `v3.47 §1.(1) 已锚定 A + v3.42 B，但未明文锚定 C` | That section has A and B, and lacks C. v3.42 has B |
//! | `C 是 v3.47 未明文锚定的数据` | v3.47 lacks C |
//! | `NET-new 2 个（2609.27746 · 2604.03143）` | The baseline lacks each |
//!
//! `statement` finds the verbs and their versions, `list` cuts what they govern into entries, and
//! `verdict` holds each entry against the version.

mod list;
mod novelty;
mod statement;
mod verdict;

use std::ops::{Deref, Range};

use serde::Serialize;
pub(super) use verdict::judge;

use self::statement::Reader;
use super::presence::Wanted;
use crate::base::{ArxivId, VersionLabel};
use crate::model::corpus::{DocId, FileId};
use crate::model::filings::Clues;
use crate::model::graph::Graph;
use crate::model::links::SectionKey;
use crate::parse::PassageId;

/// That one version has, or lacks, one thing.
pub struct Claim {
    pub passage: PassageId,
    /// The entry that names the thing.
    pub entry: Range<usize>,
    /// The version and the verb.
    pub lead: Range<usize>,
    pub version: VersionLabel,
    pub says: Says,
    pub paper: Option<ArxivId>,
    pub verdict: Verdict,
}

/// A claim as it was read, with what only judging it needs. That is most of its memory.
pub(super) struct OpenClaim {
    claim: Claim,
    /// Those that it names. With none, it is about the whole doc.
    sections: Vec<SectionKey>,
    /// Of the entry up to its first bracket, and of all of it.
    head: Clues,
    whole: Clues,
    /// False where the grammar leaves open whether the verb governs this entry. It can then be
    /// borne out, but never found false.
    is_firm: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Says {
    Has,
    Lacks,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    True,
    False,
    /// The version's text is not at hand, or does not decide it.
    Unknown,
}

impl Claim {
    /// Its paper's id, or else its entry. `text` is that of its passage.
    pub fn subject<'a>(&'a self, text: &'a str) -> &'a str {
        self.paper.as_ref().map_or(&text[self.entry.clone()], ArxivId::as_str)
    }

    /// Its words, without the other entries that stand between its verb and its own.
    pub fn quote(&self, text: &str) -> String {
        const LONGEST_GAP_BYTES: usize = 12;
        let mut parts = [&self.lead, &self.entry];
        parts.sort_by_key(|part| part.start);
        let [first, second] = parts;
        if second.start <= first.end + LONGEST_GAP_BYTES {
            text[first.start..first.end.max(second.end)].to_owned()
        } else {
            format!("{} … {}", &text[first.clone()], &text[second.clone()])
        }
    }
}

impl Deref for OpenClaim {
    type Target = Claim;

    fn deref(&self) -> &Claim {
        &self.claim
    }
}

/// What must be looked up in the doc's versions to judge some claims.
pub(super) fn wanted(claims: &[OpenClaim]) -> Wanted {
    let clues = claims.iter().flat_map(|claim| claim.whole.iter());
    Wanted {
        papers: claims.iter().filter_map(|claim| claim.paper.clone()).collect(),
        keys: clues.map(|(_, clue)| clue.key).collect(),
    }
}

/// A briefing's claims, in reading order, each with its verdict unknown.
pub(super) fn read(graph: &Graph, doc: DocId, file: FileId) -> Vec<OpenClaim> {
    let passages = graph.corpus[file].article.tree.all().iter();
    passages
        .filter_map(|passage| Reader::new(graph, doc, file, passage))
        .flat_map(Reader::claims)
        .collect()
}
