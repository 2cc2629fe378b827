//! The signs within prose that GitHub and Obsidian add to Markdown: `:warning:` and `^block-id`.

use std::borrow::Cow;
use std::ops::Range;

use crate::parse::syntax::is_cjk;

/// Replaces each `:name:` that is a word of its own. `12:30:45` and `a::b::c` hold none.
pub fn with_emoji(text: &str) -> Cow<'_, str> {
    let is_glued = |c: char| c.is_ascii_alphanumeric() || c == ':';
    let (mut replaced, mut from) = (String::new(), 0);
    let mut colons = memchr::memchr_iter(b':', text.as_bytes()).peekable();
    while let (Some(start), Some(&end)) = (colons.next(), colons.peek()) {
        let is_apart = !text[from..start].ends_with(is_glued)
            && !text[end + 1..].starts_with(|c: char| c.is_ascii_alphanumeric());
        if is_apart && let Some(emoji) = emojis::get_by_shortcode(&text[start + 1..end]) {
            replaced.extend([&text[from..start], emoji.as_str()]);
            from = end + 1;
            colons.next();
        }
    }
    if from == 0 { Cow::Borrowed(text) } else { Cow::Owned(replaced + &text[from..]) }
}

/// Splits the text that ends a paragraph into its words and its `^id`. `2 ^10` has none.
pub fn split_block_id(text: &str, is_whole_line: bool) -> Option<(&str, &str)> {
    let (words, id) = text.split_at(text.rfind('^')?);
    let is_apart = words.ends_with(|c| c == ' ' || is_cjk(c)) || words.is_empty() && is_whole_line;
    // Obsidian's own ids have six characters, which may all be digits.
    let is_name = id.contains(|c: char| c.is_ascii_alphabetic()) || id.len() > 6;
    let is_id = id[1..].chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    (is_apart && is_name && is_id).then_some((words, id))
}

/// The first `$x$` or `$$x$$` in the text of raw HTML, where comrak seeks none. `$3 到 $2` is prices.
pub fn find_formula(text: &str) -> Option<Range<usize>> {
    let is_glued = |c: char| c.is_ascii_alphanumeric() || c == '\\';
    text.match_indices('$').find_map(|(start, _)| {
        let sign = if text[start..].starts_with("$$") { "$$" } else { "$" };
        let (tex, after) = text[start + sign.len()..].split_once(sign)?;
        let is_tight = sign == "$$" || tex.trim() == tex;
        let is_formula = !tex.is_empty()
            && is_tight
            && !text[..start].ends_with(is_glued)
            && !after.starts_with(is_glued);
        is_formula.then_some(start..text.len() - after.len())
    })
}
