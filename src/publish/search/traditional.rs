//! Folds traditional characters to simplified ones, one for one, so that either finds both.
//!
//! The table is too large for every first query. A text block brings the pairs of its own text, and the
//! browser loads the rest only for a query that finds nothing as it is typed.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::base::distinct;

const HAN: RangeInclusive<char> = '\u{4e00}'..='\u{9fff}';

/// The simplified form of each character of [`HAN`].
static SIMPLIFIED: LazyLock<Vec<char>> = LazyLock::new(|| {
    // Alone, since the crate would read some characters by their neighbours. Twice, since it maps
    // a few to forms that it maps again.
    let convert = |c: char| fast2s::convert(c.encode_utf8(&mut [0; 4])).chars().next();
    HAN.map(|c| convert(c).and_then(convert).filter(|to| HAN.contains(to)).unwrap_or(c)).collect()
});

fn simplified(c: char) -> char {
    if HAN.contains(&c) { SIMPLIFIED[c as usize - *HAN.start() as usize] } else { c }
}

pub fn simplify(text: &mut String) {
    if let Some(first) = text.find(|c| simplified(c) != c) {
        let rest = text.split_off(first);
        text.extend(rest.chars().map(simplified));
    }
}

/// Each traditional one among `characters`, followed by its simplified form.
pub fn pairs(characters: impl Iterator<Item = char>) -> String {
    let traditional = distinct(characters.filter(|&c| simplified(c) != c));
    traditional.into_iter().flat_map(|c| [c, simplified(c)]).collect()
}

pub fn all_pairs() -> String {
    pairs(HAN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_twice_changes_nothing() {
        assert_eq!(pairs("KV 緩存緩".chars()), "緩缓");
        assert_eq!(pairs(HAN.map(simplified)), "");
    }
}
