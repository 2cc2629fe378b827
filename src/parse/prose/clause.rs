//! The clause around a name, a figure or a reference: as much as a page quotes of it.
//!
//! A sentence that is short enough is quoted whole. A briefing's sentence may have thousands of
//! bytes, as lists within lists, so a long one is cut at ever weaker breaks until it fits:
//!
//! ```text
//! 已锚定 v3.42 LatentPort（跨模型 + 持久状态）+ … + v3.45 Mooncake 分布式 KV 持久化 + LMCache；本条…
//!                                                  └──── the clause of Mooncake ────┘
//! ```
//!
//! A break inside a bracket that the name is not in, such as the first `+` above, does not count.

use std::ops::Range;

use super::boundary::{Break, breaks, is_closing, is_opening};

/// About 80 Han characters, or 40 English words.
const MAX_CLAUSE_BYTES: usize = 240;
pub(super) const HALF_BYTES: usize = MAX_CLAUSE_BYTES / 2;

/// Where a clause could end, on one side of a name.
#[derive(Default)]
struct Edges {
    /// For each strength above a pause, the nearest break that is at least so strong.
    nearest: [Option<usize>; Break::Pause as usize],
    /// The farthest pause within `HALF_BYTES` of the name.
    pause: Option<usize>,
}

/// The clause of `text` that holds `name`.
pub fn clause_around(text: &str, name: &Range<usize>) -> Range<usize> {
    clause_within(text, name, Break::Sentence)
}

/// The same, but never more than one entry of a list such as `A + B + C`.
pub fn entry_around(text: &str, name: &Range<usize>) -> Range<usize> {
    clause_within(text, name, Break::Plus)
}

fn clause_within(text: &str, name: &Range<usize>, strongest: Break) -> Range<usize> {
    let (left, right) = (Edges::before(text, name.start), Edges::after(text, name.end));
    let pairs = left.nearest.into_iter().zip(right.nearest).skip(strongest as usize);
    let mut extents = pairs.filter_map(|(start, end)| Some(start?..end?));
    let clause = extents.find(|extent| extent.len() <= MAX_CLAUSE_BYTES).unwrap_or_else(|| {
        let start = text.ceil_char_boundary(name.start.saturating_sub(HALF_BYTES));
        let cut = whole_words(text, start..text.floor_char_boundary(name.end + HALF_BYTES), name);
        left.near(name.start).unwrap_or(cut.start)..right.near(name.end).unwrap_or(cut.end)
    });
    let start = name.start - text[clause.start..name.start].trim_start().len();
    let end = name.end + text[name.end..clause.end].trim_end().len();
    // Without its mark, a question would read as a claim.
    start..text.len() - text[end..].strip_prefix(['？', '?']).unwrap_or(&text[end..]).len()
}

/// Moves both ends of a cut towards `kept`, so that `16,200` is never quoted as `200` or `16,2`.
pub fn whole_words(text: &str, cut: Range<usize>, kept: &Range<usize>) -> Range<usize> {
    let is_in_word = |c: char| c.is_ascii_graphic();
    let (before, after) = (&text[cut.start..kept.start], &text[kept.end..cut.end]);
    let splits_start = text[..cut.start].ends_with(is_in_word);
    let splits_end = text[cut.end..].starts_with(is_in_word);
    kept.start - before.trim_start_matches(|c| splits_start && is_in_word(c)).len()
        ..kept.end + after.trim_end_matches(|c| splits_end && is_in_word(c)).len()
}

impl Edges {
    fn before(text: &str, name: usize) -> Self {
        let reach = text.ceil_char_boundary(name.saturating_sub(MAX_CLAUSE_BYTES));
        let outwards = breaks(text, reach..name).rev().map(|(sign, found)| (sign.end, sign, found));
        Self::along(text, name, outwards, (is_closing, is_opening), (reach == 0).then_some(0))
    }

    fn after(text: &str, name: usize) -> Self {
        let reach = text.floor_char_boundary(name + MAX_CLAUSE_BYTES);
        let outwards = breaks(text, name..reach).map(|(sign, found)| (sign.start, sign, found));
        let end = (reach == text.len()).then_some(reach);
        Self::along(text, name, outwards, (is_opening, is_closing), end)
    }

    /// Follows the breaks away from the name, to the end of its sentence. `outwards` gives the offset
    /// of each break's side that faces the name, its range and its strength. `end_of_text` is given
    /// if it is within reach.
    fn along(
        text: &str,
        name: usize,
        outwards: impl Iterator<Item = (usize, Range<usize>, Break)>,
        (enters_bracket, leaves_bracket): (impl Fn(char) -> bool, impl Fn(char) -> bool),
        end_of_text: Option<usize>,
    ) -> Self {
        let (mut edges, mut depth) = (Self::default(), 0_usize);
        for (edge, sign, found) in outwards {
            let (sign, was_inside) = (&text[sign], depth > 0);
            depth += usize::from(sign.starts_with(&enters_bracket));
            if sign.starts_with(&leaves_bracket) && was_inside {
                depth -= 1;
            } else if sign.starts_with(&leaves_bracket) {
                // The bracket around the name itself.
                edges.record(Break::Part, edge, name);
            } else if found != Break::Sign && (!was_inside || sign == "\n") {
                edges.record(found, edge, name);
                if found == Break::Sentence {
                    return edges;
                }
            }
        }
        end_of_text.inspect(|&end| edges.record(Break::Sentence, end, name));
        edges
    }

    fn record(&mut self, found: Break, at: usize, name: usize) {
        if found == Break::Pause && at.abs_diff(name) <= HALF_BYTES {
            self.pause = Some(at);
        }
        for edge in &mut self.nearest[found as usize..] {
            edge.get_or_insert(at);
        }
    }

    /// The best edge within half a clause of the name.
    fn near(&self, name: usize) -> Option<usize> {
        self.nearest[Break::Dot as usize]
            .filter(|at| at.abs_diff(name) <= HALF_BYTES)
            .or(self.pause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clause(text: &str) -> &str {
        let start = text.find("vLLM").unwrap();
        &text[clause_around(text, &(start..start + 4))]
    }

    #[test]
    fn a_short_sentence_is_quoted_whole() {
        for (text, expected) in [
            (
                "前句。FP8 + vLLM（见下。另说）更快，也更省；后句",
                "FP8 + vLLM（见下。另说）更快，也更省",
            ),
            ("It is old. SGLang vs. vLLM 0.5 is new. So", "SGLang vs. vLLM 0.5 is new"),
            ("引擎\tvLLM\t45ms", "引擎\tvLLM\t45ms"),
            ("vLLM is optimal. TGI takes 45ms", "vLLM is optimal"),
            ("vLLM takes approx. 45ms. So", "vLLM takes approx. 45ms"),
            ("据说 vLLM 快 3×？后句", "据说 vLLM 快 3×？"),
            ("吞吐（vLLM 未测；TGI 45ms）", "吞吐（vLLM 未测"),
        ] {
            assert_eq!(clause(text), expected);
        }
    }

    #[test]
    fn a_long_sentence_is_cut_at_its_strongest_break_that_fits() {
        let long = "很长的话".repeat(25);
        for (text, expected) in [
            (
                format!("{long}（甲 + 乙）+ vLLM 快 +29%（丙 + 丁）+ {long}"),
                "vLLM 快 +29%（丙 + 丁）",
            ),
            (format!("{long}（甲 · vLLM + 乙）{long}"), "甲 · vLLM + 乙"),
            (format!("{long}① 新的 vLLM，很快 ② {long}"), "新的 vLLM，很快"),
            (format!("{long}，vLLM 有 16,200 个，{long}"), "vLLM 有 16,200 个"),
            (format!("vLLM 很快，也很省（{long}）"), "vLLM 很快，也很省"),
        ] {
            assert_eq!(clause(&text), expected);
        }
    }

    #[test]
    fn text_with_no_break_is_cut_between_words() {
        let text = format!("{0} vLLM {0}", ["16,200"; 100].join(" "));
        let found = clause(&text);
        assert!(found.len() <= MAX_CLAUSE_BYTES + 4 && found.len() > 200);
        assert!(found.split(' ').all(|word| word == "16,200" || word == "vLLM"), "{found}");
    }
}
