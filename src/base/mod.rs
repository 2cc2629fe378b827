//! What every phase shares: `site.toml`, the team's words, ids, diagnostics and timings. It touches no file.
//!
//! It takes the text of `site.toml`, and gives a [`Config`]. The entry point is [`Config::parse`].

mod config;
mod diagnostic;
mod feature;
mod id;
mod lazy;
mod progress;
mod scan;
pub mod stored;
mod text;
mod timings;
mod topic;
mod vocabulary;
mod withholding;

pub use config::{
    CONFIG_FILE, CheckConfig, Config, DECISIONS_FILE, RoleSetting, SearchConfig, SectionRoles,
    Setting, fault_in_doc_name, folder_url,
};
pub use diagnostic::{Code, Diagnostic, Position, Printable, Severity, Sink, nearest};
pub use feature::Feature;
pub use id::{
    ArxivId, Date, DisputeId, Edition, SectionNumber, VersionLabel, find_date, han_number,
    split_date, split_digits,
};
pub use lazy::Lazy;
pub use progress::Progress;
pub use scan::{find_byte, split_at_each};
pub use text::{ellipsized, letters_and_digits, names_agree, toml_string};
pub use timings::Timings;
pub use topic::TopicConfig;
pub use vocabulary::{Vocabulary, Words, find_word, glossary};
pub use withholding::Withholding;

/// The same values with no room to spare. `shrink_to_fit` lets mimalloc keep up to half of it.
pub fn compacted<T>(mut values: Vec<T>) -> Vec<T> {
    let mut exact = Vec::with_capacity(values.len());
    exact.append(&mut values);
    exact
}

/// A hash that stands for a value in a cache. It may differ between platforms and releases.
pub fn content_hash(value: &impl std::hash::Hash) -> u128 {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.digest128()
}

/// Each value once, where it first comes.
pub fn distinct<T: Clone + Eq + std::hash::Hash>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = rustc_hash::FxHashSet::default();
    values.into_iter().filter(|value| seen.insert(value.clone())).collect()
}
