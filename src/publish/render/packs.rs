//! A doc's whole history for the browser, in a size that follows what changed.
//!
//! Each version is one record: the blocks first seen in it, and the splices that make its sections
//! from those of the version before. A full pack of records never changes again. The records since
//! the last one travel in `index.js`. The reader is `themes/default/assets/history.js`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::base::Vocabulary;
use crate::model::{Block, DocId, History, LineageId, SectionKey, SectionText, Version, edits};
use crate::parse::{Cited, Kind, Style, find_references};
use crate::publish::route::{Atlas, SitePath};
use crate::publish::search::Data;

const VERSIONS_PER_PACK: usize = 32;

pub fn history_files(atlas: &Atlas, doc: DocId) -> Vec<(SitePath, Data)> {
    let history = &atlas.wiki.corpus[doc].history;
    let mut packer = Packer::default();
    let records: Vec<_> = history
        .versions
        .iter()
        .map(|version| packer.record(version, &atlas.wiki.corpus.words))
        .collect();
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

#[derive(Default)]
struct Packer {
    /// Each block's number, in the order first seen.
    numbers: FxHashMap<*const Block, usize>,
    sections: FxHashMap<LineageId, Arc<SectionText>>,
    order: Vec<usize>,
}

impl Packer {
    fn record(&mut self, version: &Version, words: &Vocabulary) -> Value {
        let (mut blocks, mut sections) = (Vec::new(), Vec::new());
        for (id, text) in &version.sections {
            let old = self.sections.insert(*id, Arc::clone(text));
            if old.as_ref().is_some_and(|old| Arc::ptr_eq(old, text)) {
                continue;
            }
            let papers = toggled(old.as_ref().map_or(&[], |old| &old.papers), &text.papers);
            let disputes = toggled(old.as_ref().map_or(&[], |old| &old.disputes), &text.disputes);
            let old =
                self.numbered(old.as_ref().map_or(&[], |old| &old.blocks), &mut blocks, words);
            let new = self.numbered(&text.blocks, &mut blocks, words);
            // Last first, so that each splice leaves the earlier positions as they are.
            let edits = edits(old.iter(), new.iter()).into_iter().rev();
            let splices: Vec<_> =
                edits.map(|edit| json!([edit.old.start, edit.old.len(), new[edit.new]])).collect();
            sections.push(json!([
                id.0,
                text.heading.number,
                text.heading.title,
                text.heading.depth,
                splices,
                papers,
                disputes
            ]));
        }
        let mut record = json!({ "blocks": blocks, "sections": sections });
        let order: Vec<_> = version.sections.iter().map(|(id, _)| id.0).collect();
        if order != self.order {
            record["order"] = json!(order);
            self.order = order;
        }
        record
    }

    fn numbered(
        &mut self,
        blocks: &[Arc<Block>],
        first_seen: &mut Vec<Value>,
        words: &Vocabulary,
    ) -> Vec<usize> {
        let number = |block: &Arc<Block>| {
            let next = self.numbers.len();
            *self.numbers.entry(Arc::as_ptr(block)).or_insert_with(|| {
                first_seen.push(packed(block, words));
                next
            })
        };
        blocks.iter().map(number).collect()
    }
}

/// The ids that only one of the two has.
fn toggled<T: Ord + Serialize>(old: &[T], new: &[T]) -> Value {
    let [old, new] = [old, new].map(BTreeSet::from_iter);
    json!(old.symmetric_difference(&new).collect::<Vec<_>>())
}

/// `[element, text, marks, nesting, start]`, where a mark is `[start, end, element, value]` and
/// offsets count UTF-16 units, as JavaScript does.
fn packed(block: &Block, words: &Vocabulary) -> Value {
    let leaf = &block.leaf;
    let element = match &leaf.kind {
        Kind::Paragraph => "p".into(),
        Kind::Heading(level) => format!("h{level}"),
        Kind::Row { is_header } => if *is_header { "th" } else { "td" }.into(),
        Kind::Code { language } => format!("pre {language}"),
        Kind::Summary => "summary".into(),
        Kind::Rule => "hr".into(),
    };
    let written = leaf.marks.iter().map(|mark| match &mark.style {
        Style::Element(element) => (mark.range.clone(), *element, String::new()),
        Style::Math => (mark.range.clone(), "code", String::new()),
        Style::Link(link) => (mark.range.clone(), "link", link.url.clone()),
        Style::Image(image) => (mark.range.clone(), "image", image.url.clone()),
        Style::Class(_) | Style::Anchor(_) | Style::Task { .. } => {
            (mark.range.clone(), "span", String::new())
        }
    });
    let links = leaf.marks.iter().filter(|mark| matches!(mark.style, Style::Link(_)));
    let links: FxHashSet<_> = links.map(|mark| &mark.range).collect();
    let found = find_references(leaf, words).into_iter().filter_map(|found| match found.cited {
        Cited::Url(url, _) => (!links.contains(&found.range)).then_some((found.range, "url", url)),
        cited => Some((found.range, "paper", cited.paper()?.to_string())),
    });
    let mut units = vec![0; leaf.text.len() + 1];
    leaf.text
        .char_indices()
        .for_each(|(at, c)| units[at + c.len_utf8()] = units[at] + c.len_utf16());
    let marks: Vec<_> = written
        .chain(found)
        .map(|(range, element, value)| {
            json!([units[range.start], units[range.end], element, value])
        })
        .collect();
    json!([element, leaf.text, marks, block.nesting, block.start])
}
