//! Finds keys and tokens by their shapes.

use std::sync::LazyLock;

use regex::{Match, Regex};

static SHAPES: LazyLock<Regex> = LazyLock::new(|| {
    let shapes = [
        r"sk[-_][A-Za-z0-9_-]{12,}",
        // An editor may have escaped each `_` for Markdown.
        r"(gh[pousr]|github\\?_pat|hf|npm|gsk)\\?_([A-Za-z0-9_]|\\_){12,}",
        r"(glpat|xox[abeprs]|nvapi|pypi)-[A-Za-z0-9_-]{12,}",
        r"(AKIA|ASIA)[A-Z0-9]{12,}",
        r"AIza[A-Za-z0-9_-]{30,}",
        // A block that was pasted without its last line ends with its base64.
        r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----((?s:.*?)-----END [A-Z ]*-----|([\s>]+[A-Za-z0-9+/=]{16,})*)",
    ];
    Regex::new(&shapes.join("|")).expect("the patterns are valid")
});

pub fn find(text: &str) -> impl Iterator<Item = Match<'_>> {
    SHAPES.find_iter(text).filter(|found| {
        let is_within_word = text[..found.start()].ends_with(|c: char| c.is_ascii_alphabetic());
        // `hf_hub_download_url` and `sk-learn-compatible` are short words in lower case.
        let is_word =
            |part: &str| part.len() < 16 && part.bytes().all(|byte| byte.is_ascii_lowercase());
        !is_within_word && !found.as_str().split(['-', '_', '\\']).all(is_word)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_that_only_start_like_a_key_are_none() {
        let text = "hf_hub_download_url, sk-learn-compatible-api, task-2026-09-28-morning, 密钥sk-a1B2c3D4e5F6g7";
        let found: Vec<_> = super::find(text).map(|found| found.as_str()).collect();
        assert_eq!(found, ["sk-a1B2c3D4e5F6g7"]);
    }
}
