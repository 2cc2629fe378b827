//! The ids that sections are bookmarked by. Each is a hash of a heading, so no file has to keep them.
//!
//! A section's id comes from its heading in the first version that has it. Earlier editions and slips
//! are passed over, so that adding one never changes a published id. A
//! section can so have been published under other ids, and those redirect.
//!
//! ```text
//! v3.45-morning   §1.(6) 长文本       an alias: its id while the morning was the newest text
//! v3.45           §1.(6) 长上下文     its id
//! ```

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::{Lineage, Version};

/// Gives each lineage its `permanent_id` and its `aliases`.
pub fn assign(lineages: &mut [Lineage], versions: &[Version]) {
    let (passed_over, others): (Vec<_>, Vec<_>) =
        versions.iter().partition(|version| version.is_slip || version.label.edition().is_some());
    let mut used = FxHashSet::default();
    let mut repeats = FxHashMap::default();
    for (id, text) in others.iter().chain(&passed_over).flat_map(|version| &version.sections) {
        if lineages[id.0].permanent_id.is_empty() {
            let name = text.heading.name();
            let repeats = repeats.entry(name.clone()).or_insert(0..);
            let mut ids = repeats.map(|repeat| hash(&name, repeat));
            lineages[id.0].permanent_id =
                ids.find(|id| used.insert(id.clone())).unwrap_or_default();
        }
    }
    for lineage in lineages.iter_mut() {
        let first = lineage.texts().next().map(|text| hash(&text.heading.name(), 0));
        lineage.aliases.extend(first.filter(|id| used.insert(id.clone())));
    }
    // A slip's heading may have given a published id, so it becomes an alias.
    let slips = versions.iter().filter(|version| version.is_slip);
    for (id, text) in slips.flat_map(|version| &version.sections) {
        let alias = hash(&text.heading.name(), 0);
        lineages[id.0].aliases.extend(used.insert(alias.clone()).then_some(alias));
    }
}

/// `repeat` tells sections of one name apart.
fn hash(name: &str, repeat: u64) -> String {
    format!("{:08x}", xxh3_64(format!("{name} {repeat}").as_bytes()) as u32)
}
