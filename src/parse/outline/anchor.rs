//! A fragment id for every passage.

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::Article;
use crate::parse::syntax::{Leaf, PassageId};

/// Anchors hold no `.`, and the theme's own ids all do, so the two never clash.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Anchors {
    /// The ids of all passages, end to end, and where each ends.
    ids: String,
    ends: Vec<u32>,
    /// The passages that a link can name, by a hash of GitHub's heading slug or of the author's id.
    named: FxHashMap<u64, PassageId>,
}

impl Anchors {
    /// Headings are named by their words, unless `fixed` names them. Any other passage is named by
    /// a hash of its whole text, so a link to it outlives edits elsewhere.
    pub fn new(article: &Article, fixed: impl IntoIterator<Item = (PassageId, String)>) -> Self {
        let tree = &article.tree;
        let mut fixed: FxHashMap<_, _> = fixed.into_iter().collect();
        let (mut used, mut used_slugs) = (Counter::default(), Counter::default());
        let mut anchors = Self {
            ids: String::new(),
            ends: Vec::with_capacity(tree.passages.len()),
            named: FxHashMap::default(),
        };
        for (index, passage) in tree.iter() {
            let leaf = &passage.leaf;
            let words = heading_slug(leaf);
            let fixed = fixed.remove(&index);
            let names = leaf.anchors().map(str::to_owned).chain(fixed.clone());
            for name in names.chain(words.clone().map(|slug| used_slugs.unique(slug))) {
                // A `^block-id` on a line of its own names the block above.
                let is_apart = name.starts_with('^') && leaf.text.is_empty();
                let passage = index.previous().filter(|_| is_apart).unwrap_or(index);
                anchors.named.entry(xxh3_64(name.to_lowercase().as_bytes())).or_insert(passage);
            }
            anchors.ids.push_str(&used.unique(fixed.or(words).unwrap_or_else(|| hashed(leaf))));
            anchors.ends.push(anchors.ids.len() as u32);
        }
        anchors.ids = anchors.ids.as_str().to_owned();
        anchors
    }

    pub fn get(&self, passage: PassageId) -> &str {
        let end = |passage: PassageId| self.ends[passage.index()] as usize;
        &self.ids[passage.previous().map_or(0, end)..end(passage)]
    }

    /// The passage that a link's fragment names.
    pub fn find(&self, fragment: &str) -> Option<PassageId> {
        let by_words = (!fragment.starts_with('^')).then(|| slug(fragment));
        let mut names = [fragment.to_lowercase()].into_iter().chain(by_words);
        names.find_map(|name| self.named.get(&xxh3_64(name.as_bytes())).copied())
    }
}

fn heading_slug(leaf: &Leaf) -> Option<String> {
    leaf.level().map(|_| slug(&leaf.text)).filter(|slug| slug.contains(char::is_alphanumeric))
}

fn hashed(leaf: &Leaf) -> String {
    let hash = xxh3_64(leaf.text.as_bytes());
    let digit = |place: usize| char::from(b"0123456789abcdef"[(hash >> (4 * place)) as usize & 15]);
    // `format!` would take longer than the hash.
    ['p', '-'].into_iter().chain((0..8).rev().map(digit)).collect()
}

/// A heading's id as GitHub makes it, so that existing `#links` work.
pub fn slug(text: &str) -> String {
    let mut slug = String::with_capacity(text.len());
    for c in text.trim().chars() {
        match c {
            ' ' => slug.push('-'),
            // Asking Unicode's tables about each Han character is slow.
            '-' | '_' | '一'..='鿿' => slug.push(c),
            _ if c.is_alphanumeric() => slug.extend(c.to_lowercase()),
            _ => {}
        }
    }
    slug
}

/// Tells repeats apart: `小结`, `小结-1`. By a hash of each name given, it counts that name's repeats.
#[derive(Default)]
struct Counter(FxHashMap<u64, usize>);

impl Counter {
    fn has(&self, name: &str) -> bool {
        self.0.contains_key(&xxh3_64(name.as_bytes()))
    }

    fn unique(&mut self, mut name: String) -> String {
        let (base, base_length) = (xxh3_64(name.as_bytes()), name.len());
        while self.has(&name) {
            let repeats = self.0.entry(base).or_default();
            *repeats += 1;
            name.replace_range(base_length.., &format!("-{repeats}"));
        }
        self.0.insert(xxh3_64(name.as_bytes()), 0);
        name
    }
}
