//! A doc's whole history for the browser, in a size that follows what changed.
//!
//! Each version is one record: the blocks first seen in it, and the splices that make its sections
//! from those of the version before. A full pack of records never changes again. The records since
//! the last one travel in `index.js`. The reader is `themes/default/assets/history.js`.

mod block;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use self::block::{PackedBlock, splices};
use crate::base::Vocabulary;
use crate::model::{
    Block, Comparison, DocId, History, LineageId, SectionKey, SectionText, VersionId,
};
use crate::parse::Heading;
use crate::publish::route::{Atlas, SitePath};
use crate::publish::search::Data;

/// More make fewer files, but a new version rewrites its whole pack, and a reader loads it whole.
const VERSIONS_PER_PACK: usize = 32;

/// A shorter block is written whole each time that it is edited, since a patch would save little.
const SHORTEST_PATCHED_BYTES: usize = 1000;

pub fn history_files(atlas: &Atlas, doc: DocId) -> Vec<(SitePath, Data)> {
    let history = &atlas.wiki.corpus[doc].history;
    let mut packer = Packer {
        words: &atlas.wiki.corpus.words,
        numbers: FxHashMap::default(),
        sections: FxHashMap::default(),
        order: Vec::new(),
    };
    let records: Vec<_> = history.version_ids().map(|id| packer.record(history, id)).collect();
    let packs = records.chunks_exact(VERSIONS_PER_PACK);
    let tail = packs.remainder();
    let packs: Vec<_> = packs
        .map(|records| json!(records).to_string())
        .map(|json| (format!("pack-{:012x}", xxh3_64(json.as_bytes()) >> 16), json))
        .collect();

    let lineages = (0..).map(LineageId).zip(&history.lineages);
    let lineages: Vec<_> = lineages
        .map(|(id, lineage)| {
            json!([lineage.permanent_id, atlas.section_url(doc, &SectionKey::Known(id))])
        })
        .collect();
    let index = json!({
        "format": 1,
        "versions": history.versions.iter().map(|version| json!([version.label, version.date])).collect::<Vec<_>>(),
        "aliases": aliases(history),
        "lineages": lineages,
        "disputes": atlas.wiki.disputes(doc).keys().collect::<Vec<_>>(),
        "packs": packs.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        "tail": tail,
    });
    let files = packs.into_iter().chain([("index".to_owned(), index.to_string())]);
    files.map(|(name, json)| (atlas.history_file(doc, &name), Data::Json(json))).collect()
}

/// The other names that a comparison's address may use, for versions and for sections.
fn aliases(history: &History) -> BTreeMap<String, &str> {
    let mut aliases = BTreeMap::new();
    for version in &history.versions {
        let name = version.full_name().filter(|&name| *name != version.label);
        aliases.extend(name.map(|name| (name.to_string(), version.label.as_str())));
    }
    for lineage in &history.lineages {
        let id = lineage.permanent_id.as_str();
        aliases.extend(lineage.aliases.iter().map(|alias| (alias.clone(), id)));
    }
    aliases
}

struct Packer<'a> {
    words: &'a Vocabulary,
    /// Each block's number, in the order first seen.
    numbers: FxHashMap<*const Block, usize>,
    sections: FxHashMap<LineageId, Arc<SectionText>>,
    order: Vec<usize>,
}

impl Packer<'_> {
    fn record(&mut self, history: &History, id: VersionId) -> Value {
        let version = &history[id];
        let edited = history.changes_in(id).into_iter().flat_map(Comparison::edited_blocks);
        let earlier_forms: FxHashMap<_, _> = edited
            .filter(|(_, new)| new.leaf.text.len() >= SHORTEST_PATCHED_BYTES)
            .map(|(old, new)| (Arc::as_ptr(new), &**old))
            .collect();
        let (mut blocks, mut sections) = (Vec::new(), Vec::new());
        for (id, text) in &version.sections {
            let old = self.sections.insert(*id, Arc::clone(text));
            if old.as_ref().is_some_and(|old| Arc::ptr_eq(old, text)) {
                continue;
            }
            for block in &text.blocks {
                let (address, next) = (Arc::as_ptr(block), self.numbers.len());
                if *self.numbers.entry(address).or_insert(next) == next {
                    blocks.push(self.pack(block, earlier_forms.get(&address).copied()));
                }
            }
            let numbers = |text: &SectionText| -> Vec<_> {
                text.blocks.iter().map(|block| self.numbers[&Arc::as_ptr(block)]).collect()
            };
            let spliced = splices(&old.as_deref().map(numbers).unwrap_or_default(), &numbers(text));
            let papers = toggled(old.as_deref(), text, |text| text.papers.iter());
            let raised = toggled(old.as_deref(), text, SectionText::raised);
            let settled = toggled(old.as_deref(), text, SectionText::settled);
            let Heading { number, title, depth, .. } = &text.heading;
            sections.push(json!([id.0, number, title, depth, spliced, papers, raised, settled]));
        }
        let mut record = json!({ "blocks": blocks, "sections": sections });
        let order: Vec<_> = version.sections.iter().map(|(id, _)| id.0).collect();
        if order != self.order {
            record["order"] = json!(order);
            self.order = order;
        }
        record
    }

    fn pack(&self, block: &Block, earlier_form: Option<&Block>) -> Value {
        let packed = PackedBlock::new(block, self.words);
        match earlier_form {
            Some(base) => {
                let number = self.numbers[&std::ptr::from_ref(base)];
                packed.as_patch(&PackedBlock::new(base, self.words), number)
            }
            None => packed.whole(),
        }
    }
}

/// The ids that only one of the two has.
fn toggled<'a, Ids: Iterator<Item: Ord + Serialize>>(
    old: Option<&'a SectionText>,
    new: &'a SectionText,
    of: impl Fn(&'a SectionText) -> Ids,
) -> Value {
    let old: BTreeSet<_> = old.into_iter().flat_map(&of).collect();
    json!(old.symmetric_difference(&of(new).collect()).collect::<Vec<_>>())
}
