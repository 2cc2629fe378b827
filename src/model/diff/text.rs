//! The edits between two versions of one passage: clauses first, then tokens within changed ones.
//!
//! From `吞吐翻倍，命中率 70%。` to `吞吐翻倍，命中率 78%。` the first clause is equal, so only the
//! tokens of the second are compared, and the one edit replaces `70%` by `78%`.

use super::token::{clauses, tokens};
use super::{Edit, edits};
use crate::parse::CELL_BREAK;

/// A match this short between two edits is chance, and reads better as part of them.
const CHANCE_MATCH_CHARS: usize = 2;

/// When fewer of the shorter text's tokens than this survive, old and new are shown whole: marks
/// between so few kept words are harder to read than two texts.
const MIN_KEPT: f64 = 0.4;

/// Ranges are in bytes. Rows with the same number of cells are compared cell by cell.
pub fn compare(old: &str, new: &str) -> Vec<Edit> {
    let (old_cells, new_cells): (Vec<_>, Vec<_>) =
        (old.split(CELL_BREAK).collect(), new.split(CELL_BREAK).collect());
    if old_cells.len() != new_cells.len() {
        return compare_whole(old, new);
    }
    let (mut found, mut old_start, mut new_start) = (Vec::new(), 0, 0);
    for (old, new) in old_cells.into_iter().zip(new_cells) {
        found.extend(
            compare_whole(old, new).into_iter().map(|edit| edit.shifted(old_start, new_start)),
        );
        old_start += old.len() + 1;
        new_start += new.len() + 1;
    }
    found
}

fn compare_whole(old: &str, new: &str) -> Vec<Edit> {
    let mut found: Vec<Edit> = Vec::new();
    for clause in edits_in_bytes(&clauses(old), &clauses(new)) {
        let (old_tokens, new_tokens): (Vec<_>, Vec<_>) = (
            tokens(&old[clause.old.clone()]).collect(),
            tokens(&new[clause.new.clone()]).collect(),
        );
        for edit in edits_in_bytes(&old_tokens, &new_tokens) {
            let edit = edit.shifted(clause.old.start, clause.new.start);
            match found.last_mut() {
                Some(last) if is_chance(&old[last.old.end..edit.old.start]) => {
                    (last.old.end, last.new.end) = (edit.old.end, edit.new.end);
                }
                _ => found.push(edit),
            }
        }
    }
    let count = |text| tokens(text).count();
    let kept = count(old)
        .saturating_sub(found.iter().map(|edit| count(&old[edit.old.clone()])).sum::<usize>());
    if (kept as f64) < MIN_KEPT * count(old).min(count(new)) as f64 {
        return vec![Edit { old: 0..old.len(), new: 0..new.len() }];
    }
    found
}

fn is_chance(matched: &str) -> bool {
    matched.chars().nth(CHANCE_MATCH_CHARS).is_none() && !matched.contains([CELL_BREAK, '\n'])
}

fn edits_in_bytes(old: &[&str], new: &[&str]) -> Vec<Edit> {
    let offsets = |pieces: &[&str]| -> Vec<usize> {
        let ends = pieces.iter().scan(0, |end, piece| {
            *end += piece.len();
            Some(*end)
        });
        std::iter::once(0).chain(ends).collect()
    };
    let (old_at, new_at) = (offsets(old), offsets(new));
    let in_bytes = |Edit { old, new }| Edit {
        old: old_at[old.start]..old_at[old.end],
        new: new_at[new.start]..new_at[new.end],
    };
    edits(old.iter(), new.iter()).into_iter().map(in_bytes).collect()
}
