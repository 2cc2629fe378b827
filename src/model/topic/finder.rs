//! Finds many names at once in the prose of a leaf.
//!
//! With the spellings `LLM`, `vLLM`, `Dynamo`, `NVIDIA Dynamo` and `sglang`:
//!
//! | Text | Found |
//! |---|---|
//! | `用vLLM/SGLang部署` | `vLLM` and `SGLang`, but not `LLM`, which is only part of a word |
//! | `NVIDIA Dynamo 1.0` | `NVIDIA Dynamo` alone, as the longest |
//! | `vllm`, `sglang.py`, `github.com/sgl-project/sglang` | Nothing |

use std::cmp::Reverse;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use crate::parse::{Kind, Leaf, is_cjk, is_in_path, is_whole_word};

/// Past this many bytes of spellings, the fastest automaton would take too much memory.
const DFA_LIMIT_BYTES: usize = 40_000;

/// Models often write this in place of `-`.
const NON_BREAKING_HYPHEN: &str = "\u{2011}";

/// Spellings, each with the `T` that it names.
pub struct NameFinder<T> {
    automaton: AhoCorasick,
    patterns: Vec<Pattern<T>>,
}

struct Pattern<T> {
    text: String,
    matches_any_case: bool,
    named: T,
}

impl<T: Copy> NameFinder<T> {
    /// A spelling in lower case matches any case. Of two that match the same text, an exact one
    /// wins, and then the earlier.
    pub fn new<'a>(spellings: impl IntoIterator<Item = (&'a str, T)>) -> Self {
        let mut patterns = Vec::new();
        for (spelling, named) in spellings {
            let matches_any_case = !spelling.contains(char::is_uppercase);
            for text in forms(spelling, matches_any_case) {
                patterns.push(Pattern { text, matches_any_case, named });
            }
        }
        patterns.sort_by_key(|pattern| pattern.matches_any_case);
        let bytes: usize = patterns.iter().map(|pattern| pattern.text.len()).sum();
        let automaton = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .kind((bytes <= DFA_LIMIT_BYTES).then_some(AhoCorasickKind::DFA))
            .build(patterns.iter().map(|pattern| &pattern.text))
            .expect("an automaton holds gigabytes of names");
        Self { automaton, patterns }
    }

    /// The names in a leaf, in reading order. No two overlap.
    pub fn find(&self, leaf: &Leaf) -> Vec<(Range<usize>, T)> {
        if self.patterns.is_empty() || matches!(leaf.kind, Kind::Code { .. }) {
            return Vec::new();
        }
        let text = leaf.text.as_str();
        let mut found = Vec::new();
        for hit in self.automaton.find_overlapping_iter(text) {
            let (range, pattern) = (hit.range(), &self.patterns[hit.pattern()]);
            let has_case = pattern.matches_any_case || text[range.clone()] == pattern.text;
            if has_case && is_whole_word(text, &range) && !is_in_path(text, &range) {
                found.push((range, hit.pattern()));
            }
        }
        if found.is_empty() {
            return Vec::new();
        }
        let mut taken = leaf.code_bytes();
        found.sort_by_key(|(range, pattern)| (Reverse(range.len()), range.start, *pattern));
        found.retain(|(range, _)| {
            let is_free = !taken[range.clone()].contains(&true);
            if is_free {
                taken[range.clone()].fill(true);
            }
            is_free
        });
        found.sort_by_key(|(range, _)| range.start);
        found.into_iter().map(|(range, pattern)| (range, self.patterns[pattern].named)).collect()
    }
}

/// The ways to type one spelling. Writers of Chinese differ on the space in `KV 缓存`, and the
/// automaton folds the case of ASCII only.
fn forms(spelling: &str, matches_any_case: bool) -> Vec<String> {
    let mut forms = vec![spelling.to_owned(), respaced(spelling, ""), respaced(spelling, " ")];
    if matches_any_case && !spelling.is_ascii() {
        let (initial, rest) = spelling.split_at(spelling.ceil_char_boundary(1));
        forms.extend([spelling.to_uppercase(), initial.to_uppercase() + rest]);
    }
    if spelling.contains('-') {
        forms.push(spelling.replace('-', NON_BREAKING_HYPHEN));
    }
    forms.sort();
    forms.dedup();
    forms
}

/// Puts `gap` wherever Chinese meets another script.
fn respaced(spelling: &str, gap: &str) -> String {
    let mut out = String::new();
    for c in spelling.chars() {
        let kept = out.trim_end().len();
        if c != ' ' && out[..kept].ends_with(|last| is_cjk(last) != is_cjk(c)) {
            out.replace_range(kept.., gap);
        }
        out.push(c);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::{Mark, Style};

    fn found(spellings: &[&str], leaf: &Leaf) -> Vec<String> {
        let finder = NameFinder::new(spellings.iter().map(|&spelling| (spelling, ())));
        finder.find(leaf).into_iter().map(|(range, ())| leaf.text[range].to_owned()).collect()
    }

    fn assert_finds(spellings: &[&str], cases: &[(&str, &[&str])]) {
        for (text, expected) in cases {
            assert_eq!(found(spellings, &Leaf::plain(Kind::Paragraph, *text)), *expected, "{text}");
        }
    }

    #[test]
    fn a_name_is_a_whole_word() {
        assert_finds(
            &["LLM", "GPT-5", "C", "前缀缓存"],
            &[
                ("vLLM LLMs LLM_PATH", &[]),
                ("用LLM做前缀缓存命中①LLM", &["LLM", "前缀缓存", "LLM"]),
                ("GPT-5.5 C++", &[]),
                ("Try GPT-5. LLM-based", &["GPT-5", "LLM"]),
                ("GPT\u{2011}5", &["GPT\u{2011}5"]),
            ],
        );
    }

    #[test]
    fn the_longest_name_wins() {
        assert_finds(
            &["Dynamo", "NVIDIA Dynamo", "KV Cache", "Cache Eviction Policy"],
            &[
                ("NVIDIA Dynamo 与 Dynamo", &["NVIDIA Dynamo", "Dynamo"]),
                ("KV Cache Eviction Policy", &["Cache Eviction Policy"]),
                ("xNVIDIA Dynamo", &["Dynamo"]),
            ],
        );
    }

    #[test]
    fn only_a_spelling_in_lower_case_matches_any_case() {
        assert_finds(
            &["Mooncake", "prefix cache", "élan", "KV 缓存"],
            &[
                ("mooncake MOONCAKE", &[]),
                ("Prefix Cache, Élan", &["Prefix Cache", "Élan"]),
                ("KV缓存与 KV 缓存", &["KV缓存", "KV 缓存"]),
            ],
        );
    }

    #[test]
    fn addresses_and_file_names_hold_no_names() {
        assert_finds(
            &["vllm", "llama.cpp"],
            &[
                ("https://a.org/vllm docs.vllm.ai github.com/vllm-project/vllm", &[]),
                ("inbox/2026-09-30-rag-vllm.md vllm/core/block.py", &[]),
                ("SGLang/vLLM/llama.cpp", &["vLLM", "llama.cpp"]),
                ("1.vLLM:https://a.org 与 vLLM-0.5 与 vLLM.", &["vLLM", "vLLM", "vLLM"]),
                ("vLLM的说明见a.md", &["vLLM"]),
                ("SGLang vs.vLLM", &["vLLM"]),
                ("vLLM/torch.compile torch.compile/vLLM", &["vLLM", "vLLM"]),
            ],
        );
    }

    #[test]
    fn code_holds_no_names() {
        let marks = vec![Mark { range: 0..10, style: Style::CODE }];
        let leaf = Leaf { marks, ..Leaf::plain(Kind::Paragraph, "vllm serve vLLM") };
        assert_eq!(found(&["vllm"], &leaf), ["vLLM"]);
        assert!(
            found(&["vllm"], &Leaf::plain(Kind::Code { language: "".into() }, "vllm")).is_empty()
        );
    }
}
