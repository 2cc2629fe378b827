//! The terms that find each other: those of `glossary.txt`, and of `[search.synonyms]`.

use super::normalize::folded;
use crate::base::{SearchConfig, distinct};

/// Folded. A team's group comes first, and takes in the built-in groups that share a term with it.
pub fn groups(config: &SearchConfig) -> Vec<Vec<String>> {
    let lines = include_str!("glossary.txt").lines();
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let built_in: Vec<Vec<_>> = lines.map(|line| line.split('|').map(folded).collect()).collect();
    let own = config.synonyms.iter().map(|(term, others)| {
        let own: Vec<_> = [term].into_iter().chain(others).map(|term| folded(term)).collect();
        let joined = built_in.iter().filter(|group| group.iter().any(|term| own.contains(term)));
        distinct(own.iter().chain(joined.flatten()).filter(|term| !term.is_empty()).cloned())
    });
    own.chain(built_in.iter().cloned()).collect()
}
