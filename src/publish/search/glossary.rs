//! The terms that find each other: those of `glossary.txt`, and of `[search.synonyms]`.

use super::normalize::folded;
use crate::base::{SearchConfig, distinct, glossary};

/// Folded. A team's group comes first, and takes in the built-in groups that share a term with it.
pub fn groups(config: &SearchConfig) -> Vec<Vec<String>> {
    let built_in: Vec<Vec<_>> = glossary().map(|group| group.map(folded).collect()).collect();
    let own = config.synonyms.iter().map(|(term, others)| {
        let own: Vec<_> = [term].into_iter().chain(others).map(|term| folded(term)).collect();
        let joined = built_in.iter().filter(|group| group.iter().any(|term| own.contains(term)));
        distinct(own.iter().chain(joined.flatten()).filter(|term| !term.is_empty()).cloned())
    });
    own.chain(built_in.iter().cloned()).collect()
}
