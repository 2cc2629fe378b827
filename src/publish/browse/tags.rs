//! A file's tags.

use crate::parse::{CELL_BREAK, Tree};

/// The values under `tags` in the front matter, whether a list or one line with commas.
pub fn tags(tree: &Tree) -> Vec<&str> {
    let mut fields =
        tree.front_matter().iter().filter_map(|row| tree.text(row).split_once(CELL_BREAK));
    let Some((_, value)) = fields.rfind(|(key, _)| key.eq_ignore_ascii_case("tags")) else {
        return Vec::new();
    };
    let is_wrapping = |c: char| c.is_whitespace() || "[]\"'".contains(c);
    let tags = value.split([',', '，', '、', '\n']).map(|tag| tag.trim_matches(is_wrapping));
    let tags = tags
        .map(|tag| tag.trim_start_matches("- ").trim_matches(is_wrapping).trim_start_matches('#'));
    tags.filter(|tag| !tag.is_empty()).collect()
}
