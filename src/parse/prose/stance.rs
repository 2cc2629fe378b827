//! Whether a text stands by what it says.
//!
//! | Text | Stance |
//! |---|---|
//! | `快 7 倍；该数字待核`; `建议并入 D6`; `已闭合？` | Doubted |
//! | `而非 7.1×`; `不建议归入 §1.(1)`; `并入 D2 不妥` | Refused |
//! | `~~900 tok/s~~` | Struck out |

use std::ops::Range;

use serde::Serialize;

use super::boundary::{Break, breaks, piece_around};
use super::clause::{HALF_BYTES, clause_around};
use crate::base::Vocabulary;
use crate::parse::syntax::Leaf;

/// A refusal that ends its clause applies to the words before it: `…不妥`, `…不建议采纳`. If more
/// characters than this follow, it applies to those: `§1.(2) 而非推理引擎`.
const MOST_CHARS_AFTER_REFUSAL: usize = 2;

/// From the firmest to the most withdrawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stance {
    Asserted,
    Doubted,
    Refused,
    Struck,
}

impl Stance {
    /// On something that is reported, such as a figure. A word of `caveats` doubts it.
    pub fn on_claim(leaf: &Leaf, claim: &Range<usize>, words: &Vocabulary) -> Self {
        Self::struck_or_refused(leaf, claim, words).unwrap_or_else(|| {
            let quoted = clause_with_doubts(&leaf.text, claim, words);
            words
                .caveats
                .find_in(&leaf.text, quoted)
                .next()
                .map_or(Self::Asserted, |_| Self::Doubted)
        })
    }

    /// On something that the writer does, such as closing a dispute. It is doubted where a question
    /// mark or a word of `hedges` ("suggest", "if", "but") leaves it undone. Words of `caveats` do not
    /// count: "the data is unverified, closed" still closes.
    pub fn on_act(leaf: &Leaf, act: &Range<usize>, words: &Vocabulary) -> Self {
        let text = leaf.text.as_str();
        let sentence = piece_around(text, act, Break::Part);
        // In "D5: fast, but untested → closed", the "but" is part of the title and hedges nothing.
        let title_end =
            text[sentence.start..act.start].rmatch_indices(['→', '✅', '（', '(']).next();
        let start = sentence.start + title_end.map_or(0, |(at, sign)| at + sign.len());
        let next_clause = text.len() - text[act.end..].trim_start_matches([' ', '，', ',']).len();
        let clause_starts = breaks(text, start..act.start).map(|(sign, _)| sign.end);
        // Offset 0 counts too: a passage that opens with "suggest" is advice throughout.
        let is_hedged = clause_starts
            .chain([0, start, next_clause])
            .any(|at| words.hedges.strip_start(text[at..].trim_start()).is_some());
        let is_asked =
            text[act.end..].trim_start_matches([' ', ')', '）']).starts_with(['？', '?']);
        let otherwise = if is_hedged || is_asked { Self::Doubted } else { Self::Asserted };
        Self::struck_or_refused(leaf, act, words).unwrap_or(otherwise)
    }

    /// Struck out, or refused within its own clause.
    fn struck_or_refused(leaf: &Leaf, subject: &Range<usize>, words: &Vocabulary) -> Option<Self> {
        if leaf.is_struck_at(subject.start) {
            return Some(Self::Struck);
        }
        let text = leaf.text.as_str();
        let mut clause = piece_around(text, subject, Break::Pause);
        // "Not filed (repeats §1)" refuses what is in the bracket. "Not under §2 (see §1)" does not,
        // since the words before the bracket name a number to refuse.
        if let Some(before) = text[..clause.start].strip_suffix(['（', '(']) {
            let start = piece_around(text, &(before.len()..before.len()), Break::Pause).start;
            if !before[start..].contains(|c: char| c.is_ascii_digit()) {
                clause.start = start;
            }
        }
        let refuses = |word: Range<usize>| {
            let after = text.get(word.end..clause.end).unwrap_or_default().trim();
            word.end <= subject.start
                || !after.contains(|c: char| c.is_ascii_digit())
                    && after.chars().count() <= MOST_CHARS_AFTER_REFUSAL
        };
        words.refusals.find_in(text, clause.clone()).any(refuses).then_some(Self::Refused)
    }
}

/// The clause around `name`, with any neighbour that takes it back or doubts it. Otherwise
/// `快 7 倍；该数字已撤回` would be quoted as a claim.
pub fn clause_with_doubts(text: &str, name: &Range<usize>, words: &Vocabulary) -> Range<usize> {
    let own = clause_around(text, name);
    let before = text.ceil_char_boundary(own.start.saturating_sub(HALF_BYTES))..own.start;
    let after = own.end..text.floor_char_boundary(own.end + HALF_BYTES);
    let neighbour = |caveat| clause_around(text, &caveat);
    let is_only = |gap: Range<usize>, signs: &str| {
        text.get(gap).unwrap_or_default().chars().all(|c| signs.contains(c))
    };
    // A caveat in the sentence before usually refers to still earlier text.
    let earlier = words.caveats.find_in(text, before).last().map(neighbour);
    let earlier = earlier.filter(|earlier| is_only(earlier.end..own.start, " ；;，,：:（("));
    let later = words.caveats.find_in(text, after).next().map(neighbour);
    let later = later.filter(|later| is_only(own.end..later.start, " 。.！!；;，,（(—"));
    earlier.map_or(own.start, |earlier| earlier.start)..later.map_or(own.end, |later| later.end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clause(text: &str) -> &str {
        let start = text.find("vLLM").unwrap();
        &text[clause_with_doubts(text, &(start..start + 4), &Vocabulary::default())]
    }

    #[test]
    fn a_caveat_right_beside_a_clause_is_quoted_with_it() {
        for (text, expected) in [
            ("vLLM 快 7 倍；该数字已撤回。后句", "vLLM 快 7 倍；该数字已撤回"),
            ("vLLM is 7× faster. This was Retracted. So", "vLLM is 7× faster. This was Retracted"),
            ("前句。已被证伪（厂商称；vLLM 快 3×；TGI 快 5×）", "已被证伪（厂商称；vLLM 快 3×"),
            ("vLLM 快 7 倍！已撤回", "vLLM 快 7 倍！已撤回"),
            ("vLLM 很稳。所有误差很小", "vLLM 很稳"),
            ("此说存疑。vLLM 快 7 倍。另一句。别的待核", "vLLM 快 7 倍"),
            ("vLLM 快 7 倍\nTGI 的待核", "vLLM 快 7 倍"),
        ] {
            assert_eq!(clause(text), expected);
        }
    }
}
