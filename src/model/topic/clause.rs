//! The clause around a name.
//!
//! A sentence that is short enough is quoted whole. The briefings' run to thousands of bytes, as
//! lists within lists, so a longer one is cut at ever weaker breaks until it fits:
//!
//! ```text
//! 已锚定 v3.42 LatentPort（跨模型 + 持久状态）+ … + v3.45 Mooncake 分布式 KV 持久化 + LMCache；本条…
//!                                                  └──── the clause of Mooncake ────┘
//! ```
//!
//! A break inside a bracket that the name is not in, such as the first `+` above, does not count.

use std::ops::Range;

use crate::base::Caveats;

/// About 80 Han characters, or 40 English words.
const MAX_CLAUSE_BYTES: usize = 240;
const HALF_BYTES: usize = MAX_CLAUSE_BYTES / 2;

/// From the strongest to the weakest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Break {
    Sentence,
    /// The edge of a cell, of a `①` entry, or of a bracket around the name.
    Part,
    Plus,
    Dot,
    /// A comma, or the edge of another bracket.
    Pause,
}

/// Where a clause could end, on one side of a name.
#[derive(Default)]
struct Edges {
    /// For each strength above a pause, the nearest break that is at least so strong.
    nearest: [Option<usize>; Break::Pause as usize],
    /// The farthest pause that leaves room for as much on the other side.
    pause: Option<usize>,
}

/// The clause of `text` that holds `name`.
pub fn own_clause(text: &str, name: &Range<usize>) -> Range<usize> {
    clause_within(text, name, Break::Sentence)
}

/// The same, and any neighbour with one of the `caveats`. Else `快 7 倍；该数字已撤回` would be quoted as
/// a claim.
pub fn clause_around(text: &str, name: &Range<usize>, caveats: &Caveats) -> Range<usize> {
    let own = own_clause(text, name);
    let before = text.ceil_char_boundary(own.start.saturating_sub(HALF_BYTES))..own.start;
    let after = own.end..text.floor_char_boundary(own.end + HALF_BYTES);
    let neighbour = |caveat| own_clause(text, &caveat);
    let is_only = |gap: Range<usize>, signs: &str| {
        text.get(gap).unwrap_or_default().chars().all(|c| signs.contains(c))
    };
    // A caveat in the sentence before is mostly of what was said before that.
    let earlier = caveats.within(text, before).last().map(neighbour);
    let earlier = earlier.filter(|earlier| is_only(earlier.end..own.start, " ；;，,：:（("));
    let later = caveats.within(text, after).next().map(neighbour);
    let later = later.filter(|later| is_only(own.end..later.start, " 。.！!；;，,（(—"));
    earlier.map_or(own.start, |earlier| earlier.start)..later.map_or(own.end, |later| later.end)
}

/// The clause that holds `name`, but never more than one entry of a list such as `A + B + C`.
pub fn entry_around(text: &str, name: &Range<usize>) -> Range<usize> {
    clause_within(text, name, Break::Plus)
}

fn clause_within(text: &str, name: &Range<usize>, strongest: Break) -> Range<usize> {
    let (left, right) = (starts(text, name.start), ends(text, name.end));
    let pairs = left.nearest.into_iter().zip(right.nearest).skip(strongest as usize);
    let mut extents = pairs.filter_map(|(start, end)| Some(start?..end?));
    let clause = extents.find(|extent| extent.len() <= MAX_CLAUSE_BYTES).unwrap_or_else(|| {
        let start = text.ceil_char_boundary(name.start.saturating_sub(HALF_BYTES));
        let (start, end) =
            whole_words(text, start..text.floor_char_boundary(name.end + HALF_BYTES), name);
        left.near(name.start).unwrap_or(start)..right.near(name.end).unwrap_or(end)
    });
    let start = name.start - text[clause.start..name.start].trim_start().len();
    let end = name.end + text[name.end..clause.end].trim_end().len();
    // Without its mark, a question would read as a claim.
    start..text.len() - text[end..].strip_prefix(['？', '?']).unwrap_or(&text[end..]).len()
}

impl Edges {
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

/// Moves a cut inwards, so that `16,200` is never quoted as `200`.
fn whole_words(text: &str, cut: Range<usize>, name: &Range<usize>) -> (usize, usize) {
    let before = text[cut.start..name.start].trim_start_matches(|c: char| c.is_ascii_graphic());
    let after = text[name.end..cut.end].trim_end_matches(|c: char| c.is_ascii_graphic());
    (name.start - before.len(), name.end + after.len())
}

fn starts(text: &str, from: usize) -> Edges {
    let reach = text.ceil_char_boundary(from.saturating_sub(MAX_CLAUSE_BYTES));
    let steps = text[reach..from].char_indices().rev().map(|(at, c)| (reach + at, c));
    let mut edges = walk(text, from, steps, (is_closing, is_opening), |at, c| at + c.len_utf8());
    if reach == 0 {
        edges.record(Break::Sentence, 0, from);
    }
    edges
}

fn ends(text: &str, from: usize) -> Edges {
    let reach = text.floor_char_boundary(from + MAX_CLAUSE_BYTES);
    let steps = text[from..reach].char_indices().map(|(at, c)| (from + at, c));
    let mut edges = walk(text, from, steps, (is_opening, is_closing), |at, _| at);
    if reach == text.len() {
        edges.record(Break::Sentence, reach, from);
    }
    edges
}

/// Walks away from the name, to the end of its sentence. `edge` gives the near side of a break.
fn walk(
    text: &str,
    from: usize,
    steps: impl Iterator<Item = (usize, char)>,
    (enters, leaves): (impl Fn(char) -> bool, impl Fn(char) -> bool),
    edge: impl Fn(usize, char) -> usize,
) -> Edges {
    let mut edges = Edges::default();
    let mut depth = 0_usize;
    for (at, c) in steps.filter(|&(_, c)| !is_letter(c)) {
        if enters(c) {
            if depth == 0 {
                edges.record(Break::Pause, edge(at, c), from);
            }
            depth += 1;
        } else if leaves(c) && depth > 0 {
            depth -= 1;
        } else if leaves(c) {
            edges.record(Break::Part, edge(at, c), from);
        } else if let Some(found) = break_at(text, at, c).filter(|_| depth == 0 || c == '\n') {
            edges.record(found, edge(at, c), from);
            if found == Break::Sentence {
                break;
            }
        }
    }
    edges
}

/// A quick test that passes most characters of a text, and no break or bracket.
pub(super) fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, ' ' | '\u{4e00}'..='\u{9fff}')
}

fn is_opening(c: char) -> bool {
    matches!(c, '(' | '（' | '「' | '【')
}

fn is_closing(c: char) -> bool {
    matches!(c, ')' | '）' | '」' | '】')
}

fn break_at(text: &str, at: usize, c: char) -> Option<Break> {
    let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
    let is_before_space = after.starts_with(' ');
    match c {
        '。' | '；' | '！' | '？' | '\n' => Some(Break::Sentence),
        '.' if ends_with_abbreviation(before) => None,
        '.' | ';' | '!' | '?' if is_before_space => Some(Break::Sentence),
        '\t' | '①'..='⑳' => Some(Break::Part),
        '—' if before.ends_with('—') || after.starts_with('—') => Some(Break::Part),
        // Not the sign of `+29%`, nor the end of `50+` or `C++`.
        '+' if is_before_space && !before.ends_with(|c: char| c.is_ascii_graphic() && c != ')') => {
            Some(Break::Plus)
        }
        '·' | '|' if is_before_space => Some(Break::Dot),
        '，' | '、' => Some(Break::Pause),
        ',' if is_before_space => Some(Break::Pause),
        _ => None,
    }
}

fn ends_with_abbreviation(text: &str) -> bool {
    let before_word = text.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '.');
    ["vs", "al", "e.g", "i.e", "approx", "cf", "Fig"].contains(&&text[before_word.len()..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clause(text: &str) -> &str {
        let start = text.find("vLLM").unwrap();
        &text[clause_around(text, &(start..start + 4), &crate::base::Vocabulary::default().caveats)]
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

    #[test]
    fn text_with_no_break_is_cut_between_words() {
        let text = format!("{0} vLLM {0}", ["16,200"; 100].join(" "));
        let found = clause(&text);
        assert!(found.len() <= MAX_CLAUSE_BYTES + 4 && found.len() > 200);
        assert!(found.split(' ').all(|word| word == "16,200" || word == "vLLM"), "{found}");
    }
}
