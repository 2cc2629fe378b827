//! Where a text breaks, and how strongly.

use std::ops::Range;

const CLOSING_MARKS: [char; 9] = ['”', '’', '）', '」', '』', '】', ')', '"', '\''];
const STOPS: [char; 8] = ['。', '；', '！', '？', '.', ';', '!', '?'];

/// How far [`piece_around`] looks on each side. It keeps the work linear.
const REACH_BYTES: usize = 600;

/// From the strongest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    /// `。`, `；`, a line break, or `. ` that follows no abbreviation.
    Sentence,
    /// The edge of a cell, `①` or `——`.
    Part,
    /// ` + `, between the entries of a run-on list.
    Plus,
    /// ` · ` or ` | `, between the details of one entry.
    Dot,
    /// ` / `, between figures or names in a row.
    Slash,
    /// A comma or a bracket.
    Pause,
    /// A colon, a quotation mark, an arrow or the like, which ends a name but no clause.
    Sign,
}

/// Each break in a part of `text`, with its place.
pub fn breaks(
    text: &str,
    part: Range<usize>,
) -> impl DoubleEndedIterator<Item = (Range<usize>, Break)> {
    let signs = text[part.clone()].char_indices().filter(|&(_, c)| !is_letter(c));
    signs.filter_map(move |(offset, c)| {
        let sign = part.start + offset..part.start + offset + c.len_utf8();
        Some((sign.clone(), break_at(&text[..sign.start], c, &text[sign.end..])?))
    })
}

/// The text around `inner`, up to the nearest break on each side that is at least so strong.
pub fn piece_around(text: &str, inner: &Range<usize>, strength: Break) -> Range<usize> {
    let start = text.ceil_char_boundary(inner.start.saturating_sub(REACH_BYTES));
    let end = text.floor_char_boundary(inner.end + REACH_BYTES);
    let is_strong = |(_, found): &(_, Break)| *found <= strength;
    breaks(text, start..inner.start).rfind(is_strong).map_or(start, |(sign, _)| sign.end)
        ..breaks(text, inner.end..end).find(is_strong).map_or(end, |(sign, _)| sign.start)
}

/// The strongest break on the way through a part of `text`. A bracket that opens and closes in it is
/// passed over, and leaving one that was open counts as [`Break::Part`].
pub fn strongest_break(text: &str, part: Range<usize>) -> Option<Break> {
    // The breaks so far, each with the number of brackets open around it.
    let (mut met, mut depth) = (Vec::new(), 0_usize);
    for (sign, found) in breaks(text, part) {
        if text[sign.clone()].starts_with(is_opening) {
            depth += 1;
        } else if !text[sign].starts_with(is_closing) {
            met.push((found, depth));
        } else if let Some(outer) = depth.checked_sub(1) {
            met.retain(|&(_, at_depth)| at_depth <= outer);
            depth = outer;
        } else {
            met.push((Break::Part, 0));
        }
    }
    met.into_iter().map(|(found, _)| found).min()
}

/// Ranges that cover a text, each with its stop, without the spaces between. There is at least one.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (stop, _) in breaks(text, 0..text.len()).filter(|(_, found)| *found == Break::Sentence) {
        if stop.start < start {
            continue;
        }
        let rest = text[stop.end..]
            .trim_start_matches(|c| STOPS.contains(&c) || CLOSING_MARKS.contains(&c));
        if !rest.trim_start().is_empty() {
            found.push(start..text.len() - rest.len());
            start = text.len() - rest.trim_start().len();
        }
    }
    found.push(start..text.len());
    found
}

/// A sentence without its stop. An editor who adds a sentence may turn the `。` before it into `；`.
pub fn without_stop(sentence: &str) -> &str {
    sentence.trim_end().trim_end_matches(STOPS).trim()
}

/// Each character with its offset and the number of brackets open after it.
pub fn bracket_depths(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    text.char_indices().scan(0_usize, |depth, (offset, c)| {
        *depth = (*depth + usize::from(is_opening(c))).saturating_sub(usize::from(is_closing(c)));
        Some((offset, c, *depth))
    })
}

/// Whether a bracket is still open at the end of a text.
pub fn ends_in_bracket(text: &str) -> bool {
    bracket_depths(text).last().is_some_and(|(.., depth)| depth > 0)
}

pub fn is_opening(c: char) -> bool {
    matches!(c, '(' | '（' | '「' | '【')
}

pub fn is_closing(c: char) -> bool {
    matches!(c, ')' | '）' | '」' | '】')
}

/// A quick test for characters that are never a break: letters, digits, spaces and Han.
pub fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, ' ' | '\u{4e00}'..='\u{9fff}')
}

fn break_at(before: &str, sign: char, after: &str) -> Option<Break> {
    let is_before_space = after.starts_with(' ');
    match sign {
        '。' | '；' | '！' | '？' | '\n' => Some(Break::Sentence),
        '.' if ends_with_abbreviation(before) => None,
        '.' | ';' | '!' | '?'
            if after.strip_prefix(['"', '”']).unwrap_or(after).starts_with(' ') =>
        {
            Some(Break::Sentence)
        }
        '\t' | '①'..='⑳' => Some(Break::Part),
        '—' if before.ends_with('—') || after.starts_with('—') => Some(Break::Part),
        // Not the sign of `+29%`, nor the end of `50+` or `C++`.
        '+' if is_before_space && !before.ends_with(|c: char| c.is_ascii_graphic() && c != ')') => {
            Some(Break::Plus)
        }
        '·' | '|' if is_before_space => Some(Break::Dot),
        '，' | '、' => Some(Break::Pause),
        ',' if is_before_space => Some(Break::Pause),
        _ if is_opening(sign) || is_closing(sign) => Some(Break::Pause),
        '/' if is_before_space && before.ends_with(' ') => Some(Break::Slash),
        '：' | '“' | '”' | '"' | '·' | '|' | '=' | '→' | '✓' | '✅' | '§' => {
            Some(Break::Sign)
        }
        _ => None,
    }
}

/// `vs`, `et al`, `e.g`, or an author's initial.
fn ends_with_abbreviation(text: &str) -> bool {
    let length = text
        .bytes()
        .rev()
        .take(8)
        .take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'.')
        .count();
    let word = &text[text.len() - length..];
    ["vs", "al", "e.g", "i.e", "approx", "cf", "Fig", "No"].contains(&word)
        || matches!(word.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'.', b'A'..=b'Z'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_end_at_stops_but_not_in_numbers_or_abbreviations() {
        for expected in [
            &["吞吐翻倍；", "延迟不变。", "他说：“够了。”", "完"][..],
            &[
                "See v3.45 of W. Kwon et al. (e.g. this). ",
                "vLLM is fast! ",
                "So it is. ",
                "Is it?",
            ],
            &["https://example.org/a?b=1.2;c"],
            &[""],
        ] {
            let text = expected.concat();
            let found: Vec<_> = sentences(&text).into_iter().map(|at| &text[at]).collect();
            assert_eq!(found, expected.iter().map(|text| text.trim()).collect::<Vec<_>>());
        }
    }
}
