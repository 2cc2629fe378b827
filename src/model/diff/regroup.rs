//! Finds the paragraphs that were split or joined, so that their text does not show as lost and new.
//!
//! ```text
//! old                        new
//! 吞吐翻倍。延迟不变。       吞吐翻倍。          each piece is mostly in the whole, and together
//!                            延迟基本不变。      they are more like it than either is alone
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use super::{BAND, Edit, Fingerprint};
use crate::parse::{Kind, Leaf, Mark};

/// How much of a piece must be found in the whole.
const PIECE_IN_WHOLE: f64 = 0.5;

/// How alike the whole and all its pieces must be.
const REGROUPED: f64 = 0.7;

/// Shows where one piece ends and the next starts.
const PARAGRAPH_BREAK: &str = "¶\n";

struct Paragraph<'a> {
    text: &'a str,
    fingerprint: Fingerprint,
}

/// The splits and joins between two runs of blocks, in order. `None` is a block that is spoken for.
pub fn regroupings(old: &[Option<&Leaf>], new: &[Option<&Leaf>]) -> Vec<Edit> {
    if old.is_empty() || new.is_empty() || old.len() + new.len() < 3 {
        return Vec::new();
    }
    let [old, new] = [old, new].map(|leaves| leaves.iter().map(paragraph).collect::<Vec<_>>());
    let splits = wholes_with_pieces(&old, &new).map(|(score, old, new)| (score, Edit { old, new }));
    let joins = wholes_with_pieces(&new, &old).map(|(score, new, old)| (score, Edit { old, new }));
    let mut scored: Vec<_> = splits.chain(joins).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));

    let precedes = |a: &Edit, b: &Edit| a.old.end <= b.old.start && a.new.end <= b.new.start;
    let mut taken: BTreeMap<usize, Edit> = BTreeMap::new();
    for (_, edit) in scored {
        let before = taken.range(..edit.old.start).next_back();
        let after = taken.range(edit.old.start..).next();
        if before.is_none_or(|(_, before)| precedes(before, &edit))
            && after.is_none_or(|(_, after)| precedes(&edit, after))
        {
            taken.insert(edit.old.start, edit);
        }
    }
    taken.into_values().collect()
}

fn paragraph<'a>(leaf: &Option<&'a Leaf>) -> Option<Paragraph<'a>> {
    let text = leaf.filter(|leaf| leaf.kind == Kind::Paragraph)?.text.as_str();
    Some(Paragraph { text, fingerprint: Fingerprint::new([text]) })
}

/// Each of `wholes` that some run of `others` makes up: how alike they are, the whole, the run.
fn wholes_with_pieces(
    wholes: &[Option<Paragraph>],
    others: &[Option<Paragraph>],
) -> impl Iterator<Item = (f64, Range<usize>, Range<usize>)> {
    wholes.iter().enumerate().filter_map(|(index, whole)| {
        let centre = index * others.len() / wholes.len();
        let starts = centre.saturating_sub(BAND)..others.len().min(centre + BAND + 1);
        let (score, pieces) = most_alike_run(whole.as_ref()?, others, starts)?;
        (pieces.len() > 1 && score >= REGROUPED).then_some((score, index..index + 1, pieces))
    })
}

/// A run grows from each start for as long as it becomes more like the whole.
fn most_alike_run(
    whole: &Paragraph,
    others: &[Option<Paragraph>],
    starts: Range<usize>,
) -> Option<(f64, Range<usize>)> {
    let piece = |index: usize| {
        let other = others.get(index)?.as_ref()?;
        (other.fingerprint.share_in(&whole.fingerprint) >= PIECE_IN_WHOLE).then_some(other.text)
    };
    let mut best: Option<(f64, Range<usize>)> = None;
    for start in starts {
        let (mut texts, mut score) = (Vec::new(), 0.0);
        while let Some(text) = piece(start + texts.len()).filter(|_| texts.len() < BAND) {
            texts.push(text);
            let grown = Fingerprint::new(texts.iter().copied()).similarity(&whole.fingerprint);
            if grown <= score {
                break;
            }
            score = grown;
            if best.as_ref().is_none_or(|(best, _)| score > *best) {
                best = Some((score, start..start + texts.len()));
            }
        }
    }
    best
}

/// Several paragraphs as one, with a sign at each break.
pub fn with_breaks<'a>(pieces: impl Iterator<Item = &'a Leaf>) -> Leaf {
    let mut all = Leaf::default();
    for (index, piece) in pieces.enumerate() {
        all.text.extend((index > 0).then_some(PARAGRAPH_BREAK));
        append(&mut all, piece);
    }
    all
}

/// Adds the text and the marks of `more` to the end of a leaf.
pub fn append(leaf: &mut Leaf, more: &Leaf) {
    let start = leaf.text.len();
    leaf.text.push_str(&more.text);
    leaf.marks.extend(more.marks.iter().map(|Mark { range, style }| Mark {
        range: start + range.start..start + range.end,
        style: style.clone(),
    }));
}
