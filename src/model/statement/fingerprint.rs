//! What makes two clauses the same.

use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::FxHasher;

use crate::model::corpus::FileId;
use crate::model::graph::Graph;
use crate::model::links::Target;
use crate::parse::{CELL_BREAK, PassageId, is_letter};

impl Graph {
    /// Equal for two clauses that say the same. `v3.45 Mooncake 已发布` is `Mooncake 已发布` again.
    pub(in crate::model) fn fingerprint(
        &self,
        file: FileId,
        passage: PassageId,
        clause: &Range<usize>,
    ) -> u64 {
        let tree = &self.corpus[file].article.tree;
        let (leaf, mut start) = (tree.leaf(passage), clause.start);
        // Cells say something else under other headers.
        let spans_cells = leaf.is_row() && leaf.text[clause.clone()].contains(CELL_BREAK);
        let header = spans_cells.then(|| tree.header_of(passage)).flatten();
        let mut pieces = Vec::from_iter(header.map(|header| tree.text(header).into()));
        for link in self.links.within(file, passage.alone()) {
            let is_inside = start <= link.range.start && link.range.end <= clause.end;
            if is_inside && matches!(link.target, Target::Version(..)) {
                pieces.push(leaf.plain_text(start..link.range.start));
                start = link.range.end;
            }
        }
        pieces.push(leaf.plain_text(start..clause.end));
        fingerprint(pieces.iter().map(|piece| self.corpus.words.filler.strip(piece)))
    }
}

/// Equal for clauses that differ only in case, spacing and punctuation. The clause comes in
/// pieces, so that a caller can leave some of it out.
fn fingerprint(pieces: impl IntoIterator<Item = impl AsRef<str>>) -> u64 {
    let mut hasher = FxHasher::default();
    // Between two digits a sign matters, as in `3:1`. After one, case does, as in `100 Gb/s`.
    let (mut is_after_digit, mut is_in_unit, mut gap) = (false, false, None);
    for piece in pieces {
        let mut characters = piece.as_ref().chars().peekable();
        while let Some(c) = characters.next() {
            // `7.6` is not `76`, `-5%` is not `5%`, and `50+` is not `50`.
            let is_kept = match c {
                ' ' | '\t' => false,
                '+' if is_after_digit && gap.is_none() => true,
                '.' | '-' | '+' | '–' => characters.peek().is_some_and(char::is_ascii_digit),
                _ => is_letter(c) || !",:;'\"()·—，、：；。！（）「」【】“”".contains(c),
            };
            if !is_kept {
                gap = gap.filter(|&sign| sign != ' ').or(Some(c));
                continue;
            }
            let is_digit = c.is_ascii_digit();
            if let Some(sign) = gap.filter(|_| is_after_digit && is_digit) {
                hasher.write_u32(sign.into());
            }
            is_in_unit = c.is_ascii_alphabetic() && (is_after_digit || is_in_unit && gap.is_none());
            hasher.write_u32(if is_in_unit { c } else { c.to_ascii_lowercase() }.into());
            (is_after_digit, gap) = (is_digit, None);
        }
    }
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_case_spacing_and_punctuation_leave_a_clause_the_same() {
        let same = |a, b| fingerprint([a]) == fingerprint([b]);
        assert!(same("vLLM（快 29%）", "VLLM (快29%)"));
        assert!(same("79ms vs 103ms", "79 ms VS 103 ms"));
        for (a, b) in [
            ("7.6%", "76%"),
            ("+5%", "-5%"),
            ("a > b", "a < b"),
            ("更快", "更慢"),
            ("3—5×", "35×"),
            ("1:12", "11:2"),
            ("1\t25ms", "12\t5ms"),
            ("50+ QPS", "50 QPS"),
            ("100 Gb/s", "100 GB/s"),
        ] {
            assert!(!same(a, b), "{a}");
        }
    }
}
