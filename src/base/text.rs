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
