//! In which versions, and where, a doc had each paper, name and figure that the audit asks about.

use std::hash::Hash;
use std::ops::RangeInclusive;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::ArxivId;
use crate::model::filings::Key;
use crate::model::history::{Block, History, Lineage, LineageId, VersionId};
use crate::parse::{Figure, TokenValue, find_tokens};

#[derive(Default)]
pub struct Wanted {
    pub papers: FxHashSet<ArxivId>,
    pub keys: FxHashSet<Key>,
}

impl Wanted {
    pub fn merged(mut self, other: Self) -> Self {
        self.papers.extend(other.papers);
        self.keys.extend(other.keys);
        self
    }
}

/// One passage that has something, for as long as it stood.
#[derive(Clone)]
pub struct Sighting<'a> {
    pub section: LineageId,
    pub versions: RangeInclusive<VersionId>,
    pub block: &'a Block,
    /// False in a dispute, the change log or a list of ids, which only name things.
    pub is_stated: bool,
    pub figure: Option<Figure>,
}

#[derive(Default)]
pub struct Presence<'a> {
    papers: FxHashMap<&'a ArxivId, Vec<Sighting<'a>>>,
    keys: FxHashMap<Key, Vec<Sighting<'a>>>,
}

impl<'a> Presence<'a> {
    pub fn new(history: &'a History, wanted: &Wanted) -> Self {
        let is_needed = !wanted.papers.is_empty() || !wanted.keys.is_empty();
        let Some(newest) = history.newest().filter(|_| is_needed) else { return Self::default() };
        let of_section = |(index, lineage)| {
            let mut presence = Self::default();
            stays(LineageId(index), lineage, newest)
                .into_iter()
                .for_each(|stay| presence.add(stay, wanted));
            presence
        };
        history.lineages.par_iter().enumerate().map(of_section).reduce(
            Self::default,
            |mut all, more| {
                append(&mut all.papers, more.papers);
                append(&mut all.keys, more.keys);
                all
            },
        )
    }

    pub fn of_paper(&self, id: &ArxivId) -> &[Sighting<'a>] {
        self.papers.get(id).map_or(&[], Vec::as_slice)
    }

    /// With a figure, only those whose unit agrees.
    pub fn of(
        &self,
        key: Key,
        figure: Option<Figure>,
    ) -> impl Iterator<Item = &Sighting<'a>> + Clone {
        let agrees =
            move |seen: &&Sighting| figure.zip(seen.figure).is_none_or(|(a, b)| a.agrees_with(b));
        self.keys.get(&key).into_iter().flatten().filter(agrees)
    }

    fn add(&mut self, stay: Sighting<'a>, wanted: &Wanted) {
        for id in stay.block.standing_papers().iter().filter(|id| wanted.papers.contains(id)) {
            extend(self.papers.entry(id).or_default(), stay.clone());
        }
        if wanted.keys.is_empty() || stay.block.is_bare_list {
            return;
        }
        let leaf = &stay.block.leaf;
        for token in find_tokens(&leaf.text)
            .into_iter()
            .filter(|token| !leaf.is_struck_at(token.range.start))
        {
            let (key, figure) = Key::of_token(token.value);
            // A text that has `vLLM-based` has vLLM, and one that has a day has its month.
            let implied: Vec<_> = match token.value {
                TokenValue::Name(name) if name.contains('-') => {
                    name.split('-').map(Key::of_text).collect()
                }
                TokenValue::Date((year, month, Some(_))) => vec![Key::Date((year, month, None))],
                _ => Vec::new(),
            };
            for key in implied.into_iter().chain([key]).filter(|key| wanted.keys.contains(key)) {
                extend(self.keys.entry(key).or_default(), Sighting { figure, ..stay.clone() });
            }
        }
    }
}

/// A list of ids is a new block in every version. As one sighting, it takes no more memory for that.
fn extend<'a>(all: &mut Vec<Sighting<'a>>, new: Sighting<'a>) {
    let goes_on = |last: &&mut Sighting| {
        (std::ptr::eq(last.block, new.block) || !last.is_stated && !new.is_stated)
            && last.figure == new.figure
            && new.versions.start().previous() <= Some(*last.versions.end())
    };
    match all.last_mut().filter(goes_on) {
        Some(last) => {
            last.versions = *last.versions.start()..=*last.versions.end().max(new.versions.end())
        }
        None => all.push(new),
    }
}

/// Each time that a block stood in a section without a break, by when that began.
fn stays(section: LineageId, lineage: &Lineage, newest: VersionId) -> Vec<Sighting<'_>> {
    let (mut stays, mut latest) = (Vec::<Sighting>::new(), FxHashMap::<u64, usize>::default());
    let ends =
        lineage.states.iter().skip(1).filter_map(|(next, _)| next.previous()).chain([newest]);
    for ((since, text), until) in lineage.states.iter().zip(ends) {
        let Some(text) = text else { continue };
        for (position, block) in text.blocks.iter().enumerate() {
            let place = latest.entry(block.key).or_insert(usize::MAX);
            match stays
                .get_mut(*place)
                .filter(|stay| Some(*stay.versions.end()) >= since.previous())
            {
                Some(stay) => stay.versions = *stay.versions.start()..=until,
                None => {
                    *place = stays.len();
                    let is_stated = text.states_at(position, false);
                    stays.push(Sighting {
                        section,
                        versions: *since..=until,
                        block,
                        is_stated,
                        figure: None,
                    });
                }
            }
        }
    }
    stays
}

fn append<K: Eq + Hash, V>(all: &mut FxHashMap<K, Vec<V>>, more: FxHashMap<K, Vec<V>>) {
    for (key, mut values) in more {
        all.entry(key).or_default().append(&mut values);
    }
}
