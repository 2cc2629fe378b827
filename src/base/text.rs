//! Small changes to text that several phases make.

/// Text in quotes, for a TOML file. A JSON string is a TOML string too.
pub fn toml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The first `most` characters, with `…` if there were more.
pub fn ellipsized(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Lower-cases a name and drops all else, so that spacing and punctuation make no difference.
pub fn letters_and_digits(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            // Asking Unicode's tables about each Han character is slow.
            '一'..='鿿' => kept.push(c),
            _ if c.is_alphanumeric() => kept.extend(c.to_lowercase()),
            _ => {}
        }
    }
    kept
}

/// Whether one name is the other or a short form of it, as `kvcache` is of `kvcache管理`.
pub fn names_agree(a: &str, b: &str) -> bool {
    a.contains(b) || b.contains(a)
}
