//! Where a Latin name starts and ends, and whether it is only part of a path.

use std::ops::Range;

use crate::parse::syntax::is_cjk;

/// Each number of `1-2-3-…` looks ahead for a name, which without a limit would be quadratic.
const LONGEST_NAME_BYTES: usize = 100;

/// How far from a name the rest of a path or address is sought.
const PATH_REACH_BYTES: usize = 200;

/// Splits off the letters and digits that open `text`, with each hyphen, dot or underscore that
/// stands between two of them: `GLM-5.3-Flash`.
pub fn split_name(text: &str) -> (&str, &str) {
    let bytes = text.as_bytes();
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let is_joint = |at: usize| bytes.get(at).is_some_and(|byte| b"-._".contains(byte));
    let mut end = 0;
    while end < LONGEST_NAME_BYTES && (is_letter(end) || is_joint(end) && is_letter(end + 1)) {
        end += 1;
    }
    text.split_at(end)
}

/// `FlashAttention-3` and `Ring-FlashAttention` name other things than `FlashAttention`.
pub fn is_hyphenated(text: &str, name: &Range<usize>) -> bool {
    let is_latin = |c: char| c.is_ascii_alphanumeric();
    text[..name.start].strip_suffix('-').is_some_and(|before| before.ends_with(is_latin))
        || text[name.end..].strip_prefix('-').is_some_and(|after| after.starts_with(is_latin))
}

fn is_word_character(c: char) -> bool {
    c == '_' || !is_cjk(c) && c.is_alphanumeric() && (c.is_ascii() || !c.is_numeric())
}

/// Not the `LLM` of `vLLM`, the `GPT-5` of `GPT-5.5`, or the `C` of `C++`.
pub fn is_whole_word(text: &str, range: &Range<usize>) -> bool {
    let (before, name, after) = (&text[..range.start], &text[range.clone()], &text[range.end..]);
    let joins_left = name.starts_with(is_word_character) && before.ends_with(is_word_character);
    let joins_right = name.ends_with(is_word_character)
        && (after.starts_with(is_word_character) || after.starts_with("++"));
    let number_goes_on = name.ends_with(|c: char| c.is_ascii_digit())
        && matches!(after.as_bytes(), [b'.', b'0'..=b'9', ..]);
    !joins_left && !joins_right && !number_goes_on
}

/// Whether a name is part of an address or a file's name. `SGLang/vLLM/llama.cpp` is neither.
pub fn is_in_path(text: &str, range: &Range<usize>) -> bool {
    let is_path_byte = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-./:%?=&#~@".contains(byte);
    let bytes = text.as_bytes();
    let left = bytes[..range.start].iter().rev().take(PATH_REACH_BYTES).take_while(is_path_byte);
    let right = bytes[range.end..].iter().take(PATH_REACH_BYTES).take_while(is_path_byte);
    let head = &text[range.start - left.count()..range.start];
    let tail = &text[range.end..][..right.count()];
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
