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

use crate::parse::{Kind, Leaf, Style, is_cjk};

/// How far from a name the rest of a path or address is sought.
const PATH_REACH_BYTES: usize = 200;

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
        let mut taken = not_prose(leaf);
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

/// For each byte of a leaf, whether it is code, a formula or the alt text of an image.
pub(super) fn not_prose(leaf: &Leaf) -> Vec<bool> {
    let mut bytes = vec![false; leaf.text.len()];
    for mark in &leaf.marks {
        if mark.style == Style::CODE || matches!(mark.style, Style::Math | Style::Image(_)) {
            bytes[mark.range.clone()].fill(true);
        }
    }
    bytes
}

fn is_word_character(c: char) -> bool {
    c == '_' || !is_cjk(c) && c.is_alphanumeric() && (c.is_ascii() || !c.is_numeric())
}

/// Not the `LLM` of `vLLM`, the `GPT-5` of `GPT-5.5`, or the `C` of `C++`.
fn is_whole_word(text: &str, range: &Range<usize>) -> bool {
    let (before, name, after) = (&text[..range.start], &text[range.clone()], &text[range.end..]);
    let joins_left = name.starts_with(is_word_character) && before.ends_with(is_word_character);
    let joins_right = name.ends_with(is_word_character)
        && (after.starts_with(is_word_character) || after.starts_with("++"));
    let number_goes_on = name.ends_with(|c: char| c.is_ascii_digit())
        && matches!(after.as_bytes(), [b'.', b'0'..=b'9', ..]);
    !joins_left && !joins_right && !number_goes_on
}

/// Whether a name is part of an address or a file's name. `SGLang/vLLM/llama.cpp` is neither.
pub(super) fn is_in_path(text: &str, range: &Range<usize>) -> bool {
    let is_path_byte = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-./:%?=&#~@".contains(byte);
    let bytes = text.as_bytes();
    let left = bytes[..range.start].iter().rev().take(PATH_REACH_BYTES).take_while(is_path_byte);
    let right = bytes[range.end..].iter().take(PATH_REACH_BYTES).take_while(is_path_byte);
    let head = &text[range.start - left.count()..range.start];
    let (tail, rest) = text[range.end..].split_at(right.count());
    if ends_chinese_file_name(rest) {
        return true;
    }
    if !head.contains(['.', ':']) && !tail.contains('.') {
        return false;
    }
    // In `vLLM:https://…` the address only follows the name.
    let tail = tail.split(':').next().unwrap_or_default();
    let (folders, own_head) = head.rsplit_once('/').unwrap_or(("", head));
    let (own_tail, below) = tail.split_once('/').unwrap_or((tail, ""));
    // `llama.cpp`, `Node.js` and `torch.compile` are names.
    let is_file_or_host = |part: &str| {
        extension(part).is_some_and(|end| end.len() <= 5 && end != "cpp" && end != "js")
    };
    head.contains("://")
        || own_head
            .strip_suffix('.')
            .is_some_and(|word| word != "vs" && word.ends_with(char::is_lowercase))
        || extension(own_tail).is_some()
        || folders.split('/').chain(below.split('/')).any(is_file_or_host)
}

/// The `md` of `notes.md` and the `io` of `github.io`, but nothing of `v0.5` or `the end.`
fn extension(part: &str) -> Option<&str> {
    let (_, end) = part.split(['#', '?']).next()?.trim_end_matches('.').rsplit_once('.')?;
    let is_plain = end.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    (is_plain && end.starts_with(char::is_lowercase) && end.len() <= 8).then_some(end)
}

/// The `部署笔记.md` that follows `vLLM`.
fn ends_chinese_file_name(rest: &str) -> bool {
    const LONGEST_NAME: usize = 12;
    let letters = rest.chars().take(LONGEST_NAME).take_while(|&c| is_cjk(c) && c.is_alphabetic());
    let after = &rest[letters.map(char::len_utf8).sum()..];
    [".md", ".txt", ".pdf"].iter().any(|ending| after.starts_with(ending))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::Mark;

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
                ("inbox/2026-09-30-rag-vllm.md vllm/core/block.py vLLM部署笔记.md", &[]),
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
