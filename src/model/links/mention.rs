//! Turns links around, and gives each mention its role.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Link, SectionKey, Target};
use crate::model::corpus::{Corpus, File, FileId};
use crate::parse::{PassageId, is_bare_list};

/// A link, as seen from what it leads to: a backlink.
pub struct Mention {
    pub file: FileId,
    /// The link's place among those of its file.
    pub(super) link: usize,
    pub role: MentionRole,
}

/// What a mention does with its subject, from the most telling to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MentionRole {
    /// An item on its paper, or a dispute's own heading.
    Defines,
    /// A 建议归入章节 field on a section.
    Files,
    Cites,
    /// An inventory, a bare list of ids or the change log.
    Lists,
}

/// The mentions of each target. `outgoing` has the links of each file.
pub fn gather(corpus: &Corpus, outgoing: &[Vec<Link>]) -> FxHashMap<Target, Vec<Mention>> {
    let mut incoming: FxHashMap<Target, Vec<Mention>> = FxHashMap::default();
    for ((id, file), links) in corpus.files().zip(outgoing) {
        let mut index = 0..;
        for of_passage in links.chunk_by(|a, b| a.passage == b.passage) {
            let is_listed = is_listed(file, of_passage);
            for (link, index) in of_passage.iter().zip(&mut index) {
                for subject in subjects(corpus, id, link).into_iter().flatten() {
                    let role = role(file, link, &subject).unwrap_or(if is_listed {
                        MentionRole::Lists
                    } else {
                        MentionRole::Cites
                    });
                    incoming.entry(subject).or_default().push(Mention {
                        file: id,
                        link: index,
                        role,
                    });
                }
            }
        }
    }
    incoming
}

/// What a link counts as a mention of. A link to a card mentions its paper too.
fn subjects(corpus: &Corpus, from: FileId, link: &Link) -> [Option<Target>; 2] {
    let destination = match link.target {
        Target::File(file, _) if file == from => None,
        Target::File(file, passage) => {
            Some(match corpus.section_at(file, passage.unwrap_or(PassageId::FIRST)) {
                Some((doc, section)) => Target::Section(doc, SectionKey::Known(section)),
                None => Target::File(file, None),
            })
        }
        Target::Section(..) | Target::Dispute(..) | Target::Version(..) => {
            Some(link.target.clone())
        }
        Target::Paper(_)
        | Target::Doc(_)
        | Target::DisputeRange(..)
        | Target::Folder(_)
        | Target::Asset(_)
        | Target::External(_)
        | Target::Nowhere => None,
    };
    [destination, link.paper.clone().map(Target::Paper)]
}

/// Whether the passage that holds `links` only lists things, rather than citing them.
fn is_listed(file: &File, links: &[Link]) -> bool {
    let passage = links[0].passage;
    let ids = links.iter().filter(|link| link.paper.is_some()).map(|link| link.range.clone());
    file.is_listing_at(passage) || is_bare_list(file.article.tree.text(passage), ids)
}

/// A role that outranks plain citing.
fn role(file: &File, link: &Link, subject: &Target) -> Option<MentionRole> {
    let (passage, offset) = (link.passage, link.range.start);
    let item = file.item_at(passage);
    match subject {
        Target::Paper(id) if file.card().is_some_and(|card| card.paper == *id) => {
            Some(MentionRole::Defines)
        }
        Target::Paper(_) => item?.is_about(passage, offset).then_some(MentionRole::Defines),
        Target::Section(..) => item?.files_at(passage, offset).then_some(MentionRole::Files),
        Target::Dispute(_, id) => {
            (file.definition_at(passage)?.id == *id).then_some(MentionRole::Defines)
        }
        _ => None,
    }
}
