//! Quick passes over text, for the loops that every byte of a site goes through.

/// The offset of the first wanted byte. Most stretches have none, and are tested 16 bytes at once.
pub fn find_byte(text: &str, is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
    // Without an early exit, the test of one chunk is vectorised.
    let has_none =
        |chunk: &&[u8; 16]| !chunk.iter().fold(false, |any, &byte| any | is_wanted(byte));
    let skipped = 16 * text.as_bytes().as_chunks().0.iter().take_while(has_none).count();
    Some(skipped + text.as_bytes()[skipped..].iter().position(|&byte| is_wanted(byte))?)
}

/// As [`str::split`] at an ASCII character, and several times as fast.
pub fn split_at_each(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(separator as u8, text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_agree_with_the_standard_library_at_every_offset() {
        for before in 0..40 {
            let text = format!("{}<量<<", "a".repeat(before));
            assert_eq!(find_byte(&text, |byte| byte == b'<'), Some(before));
            assert_eq!(find_byte(&text, |byte| byte == b'>'), None);
            assert!(split_at_each(&text, '<').eq(text.split('<')));
        }
    }
}
