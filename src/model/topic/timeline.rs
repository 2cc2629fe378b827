//! What has been said of a topic: each clause once, where it was first written.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::clause::{clause_around, fingerprint};
use super::{Period, Topic, TopicMention};
use crate::model::corpus::{FileId, FileRole};
use crate::model::graph::{Target, Wiki};
use crate::parse::PassageId;

/// A clause that names a topic, with its repeats.
pub struct Clause {
    /// The mention to quote, by its place in [`Topic::by_date`]. It is in the first file to say it.
    pub mention: usize,
    /// Within the mention's passage.
    pub range: Range<usize>,
    /// The mentions that say it again, one for each further passage.
    pub repeats: Vec<usize>,
}

/// Where a passage stands in its file, from the most telling place to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    InItem,
    InText,
    /// In an inventory of sources, a list of ids or the change log.
    Listed,
}

impl Topic {
    /// The clauses that were first written in a period, from the oldest.
    pub fn clauses(&self, wiki: &Wiki, period: &Period) -> &[Clause] {
        let all = self.clauses.get_or_init(|| distinct_clauses(wiki, &self.by_date));
        let from = |mention| all.partition_point(|clause| clause.mention < mention);
        &all[from(period.start)..from(period.end)]
    }
}

impl Wiki {
    pub fn standing(&self, file: FileId, passage: PassageId) -> Standing {
        let file = &self.corpus[file];
        let is_listed = match &file.role {
            FileRole::Doc(_, outline) => {
                outline.sections[outline.section_at(passage)].heading.is_listing
            }
            _ => file.part_at(passage).is_some_and(|part| part.is_listing),
        };
        match file.item_at(passage) {
            Some(_) => Standing::InItem,
            None if is_listed => Standing::Listed,
            None => Standing::InText,
        }
    }

    /// Equal for two clauses that say the same. `v3.45 Mooncake 已发布` is `Mooncake 已发布` again.
    pub(super) fn fingerprint(
        &self,
        file: FileId,
        passage: PassageId,
        clause: &Range<usize>,
    ) -> u64 {
        let text = self.corpus[file].article.tree.text(passage);
        let (mut pieces, mut start) = (Vec::new(), clause.start);
        for link in self.links.within(file, passage.alone()) {
            let is_inside = start <= link.range.start && link.range.end <= clause.end;
            if is_inside && matches!(link.target, Target::Version(..)) {
                pieces.push(&text[start..link.range.start]);
                start = link.range.end;
            }
        }
        pieces.push(&text[start..clause.end]);
        fingerprint(pieces.into_iter().map(|piece| self.corpus.words.filler.strip(piece)))
    }
}

fn distinct_clauses(wiki: &Wiki, mentions: &[TopicMention]) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    let mut known: FxHashMap<u64, usize> = FxHashMap::default();
    let mut previous: Option<(FileId, PassageId, usize)> = None;
    for (index, TopicMention { file, passage, range: name, standing, .. }) in
        mentions.iter().enumerate()
    {
        // A clause that uses the name twice is still said once.
        if previous.is_some_and(|last| (last.0, last.1) == (*file, *passage) && name.end <= last.2)
        {
            continue;
        }
        let range = clause_around(wiki.corpus[*file].article.tree.text(*passage), name);
        previous = Some((*file, *passage, range.end));
        let place =
            *known.entry(wiki.fingerprint(*file, *passage, &range)).or_insert(clauses.len());
        let Some(clause) = clauses.get_mut(place) else {
            clauses.push(Clause { mention: index, range, repeats: Vec::new() });
            continue;
        };
        // A briefing's summary and inventory come before the item that they repeat.
        let quoted = &mentions[clause.mention];
        if quoted.file == *file && *standing < quoted.standing {
            clause.repeats.push(clause.mention);
            (clause.mention, clause.range) = (index, range);
        } else {
            clause.repeats.push(index);
        }
    }
    clauses.sort_by_key(|clause| clause.mention);
    clauses
}
