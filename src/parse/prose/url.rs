//! Web addresses in running text: bare URLs, DOIs and IETF drafts.

use crate::base::split_digits;

/// It bounds how far a URL is followed in search of a closing bracket.
const MAX_OPEN_BRACKETS: usize = 8;

/// Splits off the address that opens `text`, as a full URL.
pub fn split(text: &str) -> Option<(String, &str)> {
    let opens = |prefix: &str| {
        text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    let (missing, length) = match text.as_bytes()[0].to_ascii_lowercase() {
        b'h' if opens("https://") || opens("http://") => ("", url_length(text)),
        b'h' if opens("huggingface.co/papers/") => ("https://", url_length(text)),
        b'w' if opens("www.") => ("https://", url_length(text)),
        b'a' | b'b' | b'e'
            if ["arxiv.org/", "alphaxiv.org/", "export.arxiv.org/", "browse.arxiv.org/"]
                .into_iter()
                .any(opens) =>
        {
            ("https://", url_length(text))
        }
        b'1' if is_doi(text) => ("https://doi.org/", url_length(text)),
        b'd' if opens("doi.org/") => ("https://", url_length(text)),
        b'd' => ("https://datatracker.ietf.org/doc/", draft_length(text)?),
        _ => return None,
    };
    let (written, rest) = text.split_at(length);
    let is_only_a_prefix = written.len() <= "www.".len()
        || written.ends_with("//") && written.len() <= "https://".len();
    (!is_only_a_prefix).then(|| (format!("{missing}{written}"), rest))
}

/// `10.1145/3749168`, but not the ratio `10.1234/5`.
fn is_doi(text: &str) -> bool {
    let Some(rest) = text.strip_prefix("10.") else { return false };
    let (digits, rest) = split_digits(rest);
    let suffix = rest.strip_prefix('/').unwrap_or_default();
    (4..=9).contains(&digits.len())
        && suffix.bytes().take_while(u8::is_ascii_graphic).nth(3).is_some()
}

/// `draft-li-cats-kv-cache-distribution-00`, but not `draft-model-based`.
fn draft_length(text: &str) -> Option<usize> {
    let name = text.strip_prefix("draft-")?;
    let length = name
        .bytes()
        .take(120)
        .take_while(|&byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
        .count();
    let name = name[..length].trim_end_matches('-');
    let has_revision = matches!(name.as_bytes(), [.., b'-', b'0'..=b'9', b'0'..=b'9']);
    (name.matches('-').count() >= 2 && (has_revision || name.starts_with("ietf-")))
        .then_some("draft-".len() + name.len())
}

/// Ends a URL where the sentence goes on, which GFM would swallow: `https://example.org/a（说明）`
/// and `https://example.org/a的说明` both end at `a`, while `…/wiki/缓存` is whole.
fn url_length(text: &str) -> usize {
    let mut open_brackets = Vec::new();
    let mut previous = '/';
    let mut end = text.len();
    for (at, c) in text.char_indices() {
        let belongs = match c {
            '(' | '[' => {
                open_brackets.push(at);
                open_brackets.len() <= MAX_OPEN_BRACKETS
            }
            ')' | ']' => open_brackets.pop().is_some(),
            '<' | '>' | '"' | '`' | '|' => false,
            _ if c.is_ascii() => c.is_ascii_graphic(),
            _ => c.is_alphanumeric() && (!previous.is_ascii() || "/=#_-".contains(previous)),
        };
        if !belongs {
            end = at;
            break;
        }
        previous = c;
    }
    let end = open_brackets.first().copied().unwrap_or(end);
    text[..end].trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*', '~']).len()
}
