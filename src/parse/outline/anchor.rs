//! A fragment id for every passage.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::parse::syntax::{PassageId, Tree};

/// Anchors hold no `.`, and the theme's own ids all do, so the two never clash.
pub struct Anchors {
    ids: Vec<Box<str>>,
    /// The passages that a link can name: by GitHub's heading slugs, and by the author's ids.
    named: FxHashMap<Box<str>, PassageId>,
}

impl Anchors {
    /// Headings are named by their words, unless `fixed` names them. Any other passage is named by
    /// a hash of its whole text, so a link to it outlives edits elsewhere.
    pub fn new(tree: &Tree, fixed: impl IntoIterator<Item = (PassageId, String)>) -> Self {
        let mut fixed: FxHashMap<_, _> = fixed.into_iter().collect();
        let (mut used, mut used_slugs) = (Counter::default(), Counter::default());
        let mut anchors =
            Self { ids: Vec::with_capacity(tree.passages.len()), named: FxHashMap::default() };
        for (index, passage) in tree.iter() {
            let leaf = &passage.leaf;
            let words = leaf
                .level()
                .map(|_| slug(&leaf.text))
                .filter(|slug| slug.contains(char::is_alphanumeric));
            let fixed = fixed.remove(&index);
            let names = leaf.anchors().map(str::to_owned).chain(fixed.clone());
            for name in names.chain(words.clone().map(|slug| used_slugs.unique(slug))) {
                anchors.named.entry(name.to_lowercase().into()).or_insert(index);
            }
            let hashed = || format!("p-{:08x}", xxh3_64(leaf.text.as_bytes()) as u32);
            anchors.ids.push(used.unique(fixed.or(words).unwrap_or_else(hashed)).into());
        }
        anchors
    }

    pub fn get(&self, passage: PassageId) -> &str {
        &self.ids[passage.index()]
    }

    /// The passage that a link's fragment names.
    pub fn find(&self, fragment: &str) -> Option<PassageId> {
        [fragment.to_lowercase(), slug(fragment)]
            .iter()
            .find_map(|name| self.named.get(name.as_str()))
            .copied()
    }
}

/// A heading's id as GitHub makes it, so that existing `#links` work.
pub fn slug(text: &str) -> String {
    let kept = text.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.flat_map(char::to_lowercase).map(|c| if c == ' ' { '-' } else { c }).collect()
}

/// Tells repeats apart: `小结`, `小结-1`.
#[derive(Default)]
struct Counter(FxHashMap<String, usize>);

impl Counter {
    fn unique(&mut self, base: String) -> String {
        let mut name = base.clone();
        while self.0.contains_key(&name) {
            let repeats = self.0.entry(base.clone()).or_default();
            *repeats += 1;
            name = format!("{base}-{repeats}");
        }
        self.0.insert(name.clone(), 0);
        name
    }
}
